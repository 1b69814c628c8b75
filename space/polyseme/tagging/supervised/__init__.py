"""Users' own models: a classifier for each word, trained on labelled instances."""
