"""From features to senses: clustering and classifiers."""
