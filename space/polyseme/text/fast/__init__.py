"""Faster arithmetic under the weights of spaCy's `en_core_web_sm`."""
