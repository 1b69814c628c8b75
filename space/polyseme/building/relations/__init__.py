"""From parsed text to dependency triples, phrases and Brown classes."""
