"""Measuring accuracy on public evaluation sets."""
