"""Word sense disambiguation: one protocol for every kind of tagger, and one builder of their rows."""
