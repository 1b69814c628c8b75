"""Corpus in, HDF5 out. Never imported while serving."""
