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
"""A side is 2 × a relation for its head, and one more for its dependent."""


class Neighbours(NamedTuple):
    numbers: Ints
    scores: Floats


class Features(NamedTuple):
    """Some of a word's features: the words at their other ends, their counts, and their information."""

    others: Ints
    counts: Ints
    weights: Floats


def index_triples(triples: Triples) -> dict[str, Array]:
    """I(w, r, x) = log n(w,r,x) n(*,r,*) / (n(w,r,*) n(*,r,x)) for each word's features, and the reverse index."""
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

    # The rarest phrasal verbs have neighbours, but are nobody's.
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
        "letters": np.array([ord(word[0]) for word in triples.words], np.uint8),
    }


class Thesaurus:
    def __init__(self, index: Mapping[str, Array]) -> None:
        self._index = index
        self._size = len(index["totals"])

    def similarities(self, word: int) -> Floats:
        """With every word. Itself, and words of other parts of speech, get 0."""
        index, own = self._index, self._own(word)
        holders = (index["holder_bounds"], index["holders"], index["holder_weights"])
        return _lin(word, index["features"][own], index["weights"][own], *holders, index["totals"], index["letters"])

    def neighbours(self, word: int, count: int) -> Neighbours:
        return nearest(self.similarities(word), count)

    def features(self, word: int, side: int) -> Features:
        index, own = self._index, self._own(word)
        start, end = own.start + index["features"][own].searchsorted([side * self._size, (side + 1) * self._size])
        return Features(
            index["features"][start:end] % self._size, index["counts"][start:end], index["weights"][start:end]
        )

    def shared(self, word: int, other: int, count: int) -> list[tuple[int, int]]:
        """The sides and words of the features that add most to two words' similarity."""
        features, weights = self._index["features"], self._index["weights"]
        ours, theirs = self._own(word), self._own(other)
        places = np.minimum(features[theirs].searchsorted(features[ours]), theirs.stop - theirs.start - 1)
        both = (features[theirs][places] == features[ours]) * np.minimum(weights[ours], weights[theirs][places])
        # A feature seen once has the most information and the least behind it.
        seen = np.minimum(self._index["counts"][ours], self._index["counts"][theirs][places])
        best = nearest((both * np.log1p(seen)).astype(np.float32), count).numbers
        return [divmod(feature, self._size) for feature in features[ours][best].tolist()]

    def strongest_fillers(self, count: int) -> tuple[Ints, Ints]:
        """For each word × SIDES + side, the bounds of its `count` most telling other words; and those words."""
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
    shared = np.zeros(len(totals), np.float32)
    for at in range(len(features)):
        if weights[at] > 0:
            for entry in range(bounds[features[at]], bounds[features[at] + 1]):
                shared[holders[entry]] += weights[at] + holder_weights[entry]
    for other in range(len(shared)):
        shared[other] *= (letters[other] == letters[word]) / max(totals[word] + totals[other], np.float32(1e-9))
    shared[word] = 0
    return shared
