"""Training the encoder on sense-tagged text."""
