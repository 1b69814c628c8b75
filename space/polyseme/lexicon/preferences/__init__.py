"""Selectional preferences: the classes of noun that a verb takes in one relation, with a module for each model."""
