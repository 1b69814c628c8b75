"""Selectional preferences by Resnik's selectional association, over WordNet's synsets."""

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Floats, Ints
from polyseme.lexicon.preferences.classes import NounClasses
from polyseme.wordnet.hierarchy import Hierarchy


def selectional_association(given_verb: Floats, prior: Floats) -> Floats:
    """Each class's share of the divergence of P(class | verb) from P(class), or 0 where the verb avoids it.

    >>> selectional_association(np.array([0.5, 0.25, 0.25]), np.array([0.125, 0.125, 0.75])).round(2).tolist()
    [0.8, 0.2, 0.0]
    """
    divergence = np.maximum(given_verb * np.log(given_verb / np.maximum(prior, 1e-12)), 0)
    shares: Floats = divergence / max(divergence.sum(), 1e-30)
    return shares


def resnik_classes(hierarchy: Hierarchy, synsets: sparse.csr_array, counts: Ints, prior: Floats) -> NounClasses:
    """Every class that is likelier with this verb than `prior` has it."""
    names, class_counts = hierarchy.class_counts(synsets, counts)
    association = selectional_association(class_counts / max(class_counts.sum(), 1e-30), prior[names])
    preferred = np.flatnonzero(association > 0)
    holds = hierarchy.subsumers(synsets)[1][preferred]
    return NounClasses(names[preferred], association[preferred], holds, holds)


def class_prior(hierarchy: Hierarchy, synsets: sparse.csr_array, counts: Ints) -> Floats:
    """P(class) for every synset, from how often each noun fills the relation with any verb."""
    names, class_counts = hierarchy.class_counts(synsets, counts)
    prior = np.zeros(len(hierarchy.parents))
    prior[names] = class_counts / max(class_counts.sum(), 1)
    return prior
