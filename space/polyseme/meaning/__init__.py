"""Comparing meanings in context: compact vectors, similarity and substitutes."""
