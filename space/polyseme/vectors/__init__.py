"""Clue filters, composition and context features."""
