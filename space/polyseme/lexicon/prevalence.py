"""Predominant senses with no tagged text (McCarthy, Koeling, Weeds and Carroll 2007)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import scipy

from polyseme.core.arrays import Floats, Ints
from polyseme.lexicon.neighbours import Corpora
from polyseme.schema.options import Measure

NEIGHBOURS = 50
LEAST_PREVALENCE = 1e-9

Relatedness = Callable[[Ints, Sequence[str], str, Measure], Floats]
"""For some senses of a dictionary and some neighbours of one part of speech, a score for each pair."""


class Ranking(NamedTuple):
    """`votes` has a row for each sense and a column for each neighbour. A sense's prevalence is its row's sum."""

    neighbours: list[str]
    votes: Floats

    def shares(self, weights: Floats | float = 1) -> Floats:
        """Prevalence as a distribution, which is uniform if no neighbour votes. `weights` reweigh the neighbours."""
        prevalence = (self.votes * weights).sum(axis=1) + LEAST_PREVALENCE
        shares: Floats = prevalence / prevalence.sum()
        return shares

    def entropy(self) -> float:
        """Of the distribution of senses, in bits.

        >>> round(Ranking(["shore"], np.array([[2.0], [1.0], [1.0]])).entropy(), 2)
        1.5
        """
        return entropy(self.shares())


def entropy(shares: Floats) -> float:
    """In bits."""
    return float(scipy.special.entr(shares).sum() / np.log(2))


def votes(similarities: Floats, relatedness: Floats) -> Floats:
    """Each neighbour shares its similarity out among the senses, by how related it is to each.

    >>> votes(np.array([0.4, 0.2]), np.array([[3.0, 0.0], [1.0, 1.0]])).round(2).tolist()
    [[0.3, 0.0], [0.1, 0.2]]
    """
    shared: Floats = similarities * relatedness / np.maximum(relatedness.sum(axis=0), 1e-30)
    return shared


def rank(
    corpora: Corpora, relatedness: Relatedness, lemma: str, letter: str, senses: Ints, measure: Measure
) -> Ranking:
    """Rank a word's senses by the votes of its nearest neighbours."""
    neighbours = corpora.neighbours(lemma, letter, corpora.best_contexts(lemma, letter), NEIGHBOURS)
    words = list(neighbours)
    return Ranking(words, votes(np.array(list(neighbours.values())), relatedness(senses, words, letter, measure)))
