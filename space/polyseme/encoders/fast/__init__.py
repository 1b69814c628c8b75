"""The fast encoder: a small network over the semantic space."""
