"""The blocks of features that classifiers and clustering read, behind one extractor."""
