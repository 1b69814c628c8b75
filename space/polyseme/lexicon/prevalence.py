"""Predominant senses with no tagged text (McCarthy, Koeling, Weeds and Carroll 2007)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import entr

from polyseme.core.arrays import Floats, Ints
from polyseme.lexicon.neighbours import Corpora
from polyseme.schema.options import Measure

NEIGHBOURS = 50

Relatedness = Callable[[Ints, Sequence[str], str, Measure], Floats]
"""For some senses of a dictionary and some neighbours of one part of speech, a score for each pair."""


class Ranking(NamedTuple):
    """`votes` has a row for each sense and a column for each neighbour. A sense's prevalence is its row's sum."""

    neighbours: list[str]
    votes: Floats

    def shares(self, weights: Floats | float = 1) -> Floats:
        """Prevalence as a distribution, even if nothing votes. `weights` reweigh the neighbours."""
        prevalence = (self.votes * weights).sum(axis=1) + 1e-9
        shares: Floats = prevalence / prevalence.sum()
        return shares

    def entropy(self) -> float:
        """In bits."""
        return float(entr(self.shares()).sum() / np.log(2))


def votes(similarities: Floats, relatedness: Floats) -> Floats:
    """Each neighbour shares its similarity out among the senses, by how related it is to each."""
    shared: Floats = similarities * relatedness / np.maximum(relatedness.sum(axis=0), 1e-30)
    return shared


def rank(
    corpora: Corpora, relatedness: Relatedness, lemma: str, letter: str, senses: Ints, measure: Measure
) -> Ranking:
    neighbours = corpora.neighbours(lemma, letter, corpora.best_contexts(lemma, letter), NEIGHBOURS)
    words = list(neighbours)
    return Ranking(words, votes(np.array(list(neighbours.values())), relatedness(senses, words, letter, measure)))
