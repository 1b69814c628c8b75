"""From counts of words in windows to a semantic space."""
