"""Selectional preferences whose classes come from the thesaurus (McCarthy, Venkatapathy and Joshi 2007)."""

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Ints, bounds_of, find_keys
from polyseme.core.headwords import HeadwordList
from polyseme.lexicon.preferences.classes import NounClasses
from polyseme.lexicon.preferences.type_cover import by_types
from polyseme.lexicon.relations import Relations

CLASS_NEIGHBOURS = 50


def distributional_classes(general: Relations, words: HeadwordList, nouns: Ints, counts: Ints) -> NounClasses:
    """Each noun is a candidate class, holding itself and those of the others that are its neighbours."""
    numbers = words.numbers_in(general.words, nouns.tolist())
    rows, listed = find_keys(general.arrays.get("listed_nouns", numbers[:0]), numbers)
    if not listed.any():
        return by_types(nouns[:0], sparse.csr_array((0, len(nouns))), counts)
    # Two spare places keep unknown nouns (-2) apart from the padding of the lists of neighbours (-1).
    place = np.full(len(general.words) + 2, -1)
    place[np.where(numbers < 0, -2, numbers)] = np.arange(len(nouns))
    members = np.column_stack([np.flatnonzero(listed), place[general.arrays["noun_neighbours"][rows[listed]]]])
    held = members[members >= 0]
    holds = sparse.csr_array(
        (np.ones(len(held)), held, bounds_of((members >= 0).sum(axis=1))), (len(members), len(nouns))
    )
    return by_types(nouns[listed], holds, counts)
