"""Lin's (1998) similarity over grammatical relations.

A word's features are the relations that it stands in, each with the word at the other end. Neighbours
are found through the index of triples.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints, owners, ranges
from polyseme.core.kernels import kernel
from polyseme.lexicon.triple_index import (
    SIDES,
    WEIGHT_BITS,
    WEIGHT_MASK,
    TripleIndex,
    look_up,
    margins_of,
    simple_span_of,
    simple_spans_of,
    span_of,
)

_SAMPLE = 64


class Neighbours(NamedTuple):
    """Words by number, nearest first, with their similarities."""

    numbers: Ints
    scores: Floats


class Fillers(NamedTuple):
    """The words at the other end of one of a word's relations, such as the objects of "eat".

    `weights` is the mutual information of each triple.
    """

    words: Ints
    counts: Ints
    weights: Floats


class Thesaurus:
    """Similarities and fillers, read from the arrays of `index_triples`. Words are known by their numbers."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.index = TripleIndex.of(arrays)
        self._by_word = arrays["totals"], arrays["letters"], arrays["letters_as_neighbours"]
        self._size = len(arrays["totals"])
        # A word is compared with each of its neighbours in turn.
        self._features = lru_cache(1)(self._fillers_by_side)

    def similarities(self, word: int) -> Floats:
        """A word's similarity to every word. Itself, and words of other parts of speech, get 0."""
        return _lin(self.index, word, *self._by_word)

    def neighbours(self, word: int, count: int) -> Neighbours:
        return nearest(self.similarities(word), count)

    def neighbour_lists(self, words: Sequence[int], count: int) -> tuple[Ints, Floats]:
        """A row of numbers and a row of similarities for each word, padded with -1 and 0."""
        numbers, scores = np.full((len(words), count), -1, np.int32), np.zeros((len(words), count), np.float32)
        for row, word in enumerate(words):
            found = self.neighbours(word, count)
            numbers[row, : len(found.numbers)], scores[row, : len(found.numbers)] = found
        return numbers, scores

    def fillers(self, word: int, side: int) -> Fillers:
        """The words that a word is related to when it stands on this side of a relation, by rising number."""
        own = slice(*simple_span_of(self.index, word, side))
        packed = self.index.fillers[own]
        order = packed.argsort()
        return self._unpacked(packed[order], self.index.counts[own][order])

    def strongest_fillers(self, groups: Ints, count: int) -> tuple[Ints, Fillers]:
        """The `count` strongest fillers of each row of `groups`, which is a word and a side; and each one's row."""
        starts, ends = simple_spans_of(self.index, groups)
        group, places = ranges(starts, np.minimum(ends, starts + count))
        return group, self._unpacked(self.index.fillers[places], self.index.counts[places])

    def as_fillers(self, groups: Ints, bounds: Ints, words: Ints) -> tuple[Floats, Ints]:
        """The weight and count of each of `words` as a filler, or 0.

        `groups` has a word and a side in each row, and `bounds` says which of `words` are tried with each.
        """
        return look_up(self.index, groups, bounds, words, self._places)

    def margins(self, words: Ints) -> Ints:
        """How often each word stands on each side. A word of -1 stands on none."""
        return margins_of(self.index, words, 0, SIDES)

    def margins_on(self, side: int) -> Ints:
        """How often every word stands on one side."""
        return margins_of(self.index, np.arange(self._size), side, 1)[:, 0]

    @cached_property
    def triples_of_word(self) -> Ints:
        """How many triples each word is in, at either end."""
        return np.bincount(owners(self.index.first_groups), self.index.margins, self._size).astype(np.int64)

    def shared(self, word: int, other: int, count: int) -> list[tuple[int, int]]:
        """The sides and words of the features that add most to two words' similarity."""
        sides, bounds, ours = self._features(word)
        weights, counts = self.as_fillers(np.column_stack([np.full(len(sides), other), sides]), bounds, ours.words)
        # A feature seen once has the highest mutual information and the least evidence.
        seen = np.log1p(np.minimum(ours.counts, counts), dtype=np.float32)
        best = nearest(np.minimum(ours.weights, weights) * seen, count).numbers
        return list(zip(sides[bounds.searchsorted(best, "right") - 1].tolist(), ours.words[best].tolist(), strict=True))

    def _fillers_by_side(self, word: int) -> tuple[Ints, Ints, Fillers]:
        """The sides that a word stands on, the bounds of each one's fillers, and those."""
        sides = np.flatnonzero(self.margins(np.array([word]))[0])
        group, found = self.strongest_fillers(np.column_stack([np.full(len(sides), word), sides]), self._size)
        order = np.lexsort((found.words, group))
        in_order = Fillers(found.words[order].astype(np.int64), found.counts[order], found.weights[order])
        return sides, group.searchsorted(np.arange(len(sides) + 1)), in_order

    def _unpacked(self, packed: Ints, counts: Ints) -> Fillers:
        weights = (packed & WEIGHT_MASK).astype(np.float32) * np.float32(self.index.step)
        return Fillers((packed >> WEIGHT_BITS).astype(np.int32), counts.astype(np.int32), weights)

    @cached_property
    def _places(self) -> Ints:
        return np.full(self._size + 1, -1, np.int32)


def nearest(similarities: Floats, count: int) -> Neighbours:
    """The places of the largest positive similarities, `count` at most. Earlier ones win ties."""
    # Words are numbered from the commonest, so the first few give a bound that rules out most of the rest.
    first = similarities[: _SAMPLE * count]
    least = np.partition(first, -count)[-count] if 0 < count < len(first) else 0
    places = np.flatnonzero(similarities >= least if least > 0 else similarities > 0)
    if 0 < count < len(places):
        places = places[similarities[places] >= np.partition(similarities[places], -count)[-count]]
    places = places[np.argsort(-similarities[places], kind="stable")[:count]]
    return Neighbours(places, similarities[places])


@kernel
def _lin(index: TripleIndex, word: int, totals: Floats, letters: Ints, letters_as_neighbours: Ints) -> Floats:
    """For every other word: both words' weights on the features that they share, over all their weights."""
    shared, fillers = np.zeros(len(totals), np.float32), index.fillers
    for side in range(SIDES):
        first, last = simple_span_of(index, word, side)
        for feature in fillers[first:last]:
            ours = np.int32(feature & WEIGHT_MASK)
            if ours:
                start, end = span_of(index, int(feature >> WEIGHT_BITS), side ^ 1)
                for holder in fillers[start:end]:
                    theirs = np.int32(holder & WEIGHT_MASK)
                    shared[np.uint64(holder >> WEIGHT_BITS)] += np.float32(np.int32((ours + theirs) * (theirs != 0)))
    similarities, total, letter = np.empty(len(totals), np.float32), max(totals[word], np.float32(1)), letters[word]
    for other in range(len(shared)):
        kept = shared[other] if letters_as_neighbours[other] == letter else np.float32(0)
        similarities[other] = kept / (total + totals[other])
    similarities[word] = 0
    return similarities
