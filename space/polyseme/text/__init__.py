"""Text in, plain arrays out: tokens, parses, targets and paths. No spaCy object leaves here."""
