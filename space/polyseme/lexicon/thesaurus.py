"""Lin's (1998) similarity over grammatical relations.

A word's features are the relations that it stands in, each with the word at the other end. Neighbours
are found on demand, through an index from features to words, so no list of them is stored.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints, bounds_of, owners, strongest
from polyseme.core.kernels import kernel
from polyseme.lexicon.relations import LEAST_FOR_A_WORD, RELATIONS, Triples, unpack

SIDES = 2 * len(RELATIONS)
"""A side is one end of a relation: 2 × the relation's number for its head, and one more for its dependent."""


class Neighbours(NamedTuple):
    """Words by number, nearest first, with their similarities."""

    numbers: Ints
    scores: Floats


class Fillers(NamedTuple):
    """The words at the other end of one of a word's relations, such as the objects of "eat".

    They are in rising order of number, and `weights` is the mutual information of each triple.
    """

    words: Ints
    counts: Ints
    weights: Floats


def index_triples(triples: Triples) -> dict[str, Array]:
    """Each word's features with their weights, and the inverted index from a feature to the words that hold it.

    The weight is Lin's I(w, r, x) = log n(w,r,x) n(*,r,*) / (n(w,r,*) n(*,r,x)), or 0 if that is negative.
    """
    size, margins = len(triples.words), triples.margins.reshape(-1, SIDES)
    heads, relations, dependents = (part.astype(np.int32) for part in unpack(triples.keys))
    owner, other = np.concatenate([heads, dependents]), np.concatenate([dependents, heads])
    side, counts = np.concatenate([2 * relations, 2 * relations + 1]), np.tile(triples.counts.astype(np.int32), 2)
    feature = side * size + other
    order = np.flatnonzero(other < triples.simple_words)
    order = order[np.argsort(owner[order].astype(np.int64) * (SIDES * size) + feature[order])]
    owner, other, side, counts, feature = (column[order] for column in (owner, other, side, counts, feature))
    totals = margins[: triples.simple_words].sum(axis=0).astype(np.float32)
    expected = margins[owner, side] / totals[side] * margins[other, side ^ 1]
    weights = np.maximum(np.log(counts / expected), 0).astype(np.float32)

    # The rarest phrasal verbs have neighbours, but are too rare to be another word's neighbour.
    reverse = np.flatnonzero((weights > 0) & (triples.word_counts >= LEAST_FOR_A_WORD)[owner])
    reverse = reverse[np.argsort(feature[reverse], kind="stable")]
    return {
        "bounds": bounds_of(np.bincount(owner, minlength=size)),
        "features": feature,
        "counts": counts,
        "weights": weights,
        "totals": np.bincount(owner, weights, minlength=size).astype(np.float32),
        "holder_bounds": bounds_of(np.bincount(feature[reverse], minlength=SIDES * size)).astype(np.int32),
        "holders": owner[reverse],
        "holder_weights": weights[reverse],
        "letters": triples.words.letters.astype("S1").view(np.uint8),
    }


class Thesaurus:
    """Similarities and fillers, read from the arrays of `index_triples`. Words are known by their numbers."""

    def __init__(self, index: Mapping[str, Array]) -> None:
        self._index = index
        self._size = len(index["totals"])

    def similarities(self, word: int) -> Floats:
        """A word's similarity to every word. Itself, and words of other parts of speech, get 0."""
        index, own = self._index, self._own(word)
        holders = (index["holder_bounds"], index["holders"], index["holder_weights"])
        return _lin(word, index["features"][own], index["weights"][own], *holders, index["totals"], index["letters"])

    def neighbours(self, word: int, count: int) -> Neighbours:
        return nearest(self.similarities(word), count)

    def fillers(self, word: int, side: int) -> Fillers:
        """The words that a word is related to when it stands on this side of a relation."""
        index, own = self._index, self._own(word)
        start, end = own.start + index["features"][own].searchsorted([side * self._size, (side + 1) * self._size])
        return Fillers(
            index["features"][start:end] % self._size, index["counts"][start:end], index["weights"][start:end]
        )

    def shared(self, word: int, other: int, count: int) -> list[tuple[int, int]]:
        """The sides and words of the features that add most to two words' similarity."""
        features, weights = self._index["features"], self._index["weights"]
        ours, theirs = self._own(word), self._own(other)
        places = np.minimum(features[theirs].searchsorted(features[ours]), theirs.stop - theirs.start - 1)
        both = (features[theirs][places] == features[ours]) * np.minimum(weights[ours], weights[theirs][places])
        # A feature seen once has the highest mutual information and the least evidence.
        seen = np.minimum(self._index["counts"][ours], self._index["counts"][theirs][places])
        best = nearest((both * np.log1p(seen)).astype(np.float32), count).numbers
        return [divmod(feature, self._size) for feature in features[ours][best].tolist()]

    def strongest_fillers(self, count: int) -> tuple[Ints, Ints]:
        """The `count` strongest fillers of every word and side: their bounds, by word × SIDES + side, and the words."""
        index = self._index
        owner = owners(index["bounds"])
        side, other = np.divmod(index["features"], self._size)
        group = owner * SIDES + side
        order = np.lexsort((-index["weights"] * np.log1p(index["counts"]), group))
        order = order[np.arange(len(order)) - bounds_of(np.bincount(group))[group] < count]
        return bounds_of(np.bincount(group[order], minlength=self._size * SIDES)).astype(np.int32), other[order]

    def _own(self, word: int) -> slice:
        return slice(*self._index["bounds"][word : word + 2].tolist())


def nearest(similarities: Floats, count: int) -> Neighbours:
    """The places of the largest positive similarities, `count` at most."""
    numbers, scores = strongest(similarities[None], count)
    return Neighbours(numbers[numbers >= 0], scores[numbers >= 0])


@kernel
def _lin(
    word: int,
    features: Ints,
    weights: Floats,
    bounds: Ints,
    holders: Ints,
    holder_weights: Floats,
    totals: Floats,
    letters: Ints,
) -> Floats:
    """For every other word: both words' weights on the features that they share, over all their weights."""
    shared = np.zeros(len(totals), np.float32)
    for at in range(len(features)):
        if weights[at] > 0:
            for entry in range(bounds[features[at]], bounds[features[at] + 1]):
                shared[holders[entry]] += weights[at] + holder_weights[entry]
    for other in range(len(shared)):
        shared[other] *= (letters[other] == letters[word]) / max(totals[word] + totals[other], np.float32(1e-9))
    shared[word] = 0
    return shared
