"""Selectional preferences whose classes are synsets, chosen by noun types (McCarthy, Venkatapathy and Joshi 2007)."""

from scipy import sparse

from polyseme.core.arrays import Ints
from polyseme.lexicon.preferences.classes import NounClasses
from polyseme.lexicon.preferences.type_cover import by_types
from polyseme.wordnet.hierarchy import Hierarchy

# Any two nouns share some hypernym, so a class may lie at most this many steps above its nouns.
_MOST_STEPS_UP = 2


def wordnet_type_classes(hierarchy: Hierarchy, synsets: sparse.csr_array, counts: Ints) -> NounClasses:
    """`synsets` has a row for each noun that the verb takes, and `counts` how often it does."""
    return by_types(*hierarchy.subsumers(synsets, _MOST_STEPS_UP), counts)
