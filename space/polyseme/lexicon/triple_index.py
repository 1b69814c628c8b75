"""A corpus's triples, indexed from both ends: for each word and each side of a relation, the words at the other end.

A word and a side make a *group*, and the words at the other end are its *fillers*. A triple's weight is the same
from either end, so this one index gives both a word's features and the words that hold a feature.
"""

from collections.abc import Mapping
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints, bounds_of
from polyseme.core.kernels import kernel
from polyseme.lexicon.relations import LEAST_FOR_A_WORD, RELATIONS, Triples, unpack

SIDES = 2 * len(RELATIONS)
"""A side is one end of a relation: 2 × the relation's number for its head, and one more for its dependent."""

WEIGHT_BITS = 14
WEIGHT_MASK = (1 << WEIGHT_BITS) - 1


class TripleIndex(NamedTuple):
    """Arrays by word, by group and by filler. A group's fillers come strongest first, and noun compounds last.

    A filler's strength is its weight times the log of 1 + its count: one that was seen once has the highest mutual
    information and the least evidence.
    """

    # By word: a bit for each side on which it has a group, and the number of its first group.
    sides: Array
    first_groups: Ints
    # By group: how often the word stands on the side, and the bounds of its fillers.
    margins: Ints
    bounds: Ints
    # By filler: its word's number above WEIGHT_BITS of its weight, in units of `step`; and its count.
    fillers: Ints
    counts: Ints
    step: float
    simple_words: int
    """Words from this number on are noun compounds, which have features but are none."""

    @classmethod
    def of(cls, arrays: Mapping[str, Array]) -> "TripleIndex":
        fields: dict[str, Any] = {name: arrays[name] for name in cls._fields}
        return cls(**fields | {name: arrays[name].item() for name in ("step", "simple_words")})


def index_triples(triples: Triples) -> dict[str, Array]:
    """The arrays of a `TripleIndex`, and what Lin's similarity needs of each word."""
    size, margins, simple = len(triples.words), triples.margins.reshape(-1, SIDES), triples.simple_words
    heads, relations, dependents = (part.astype(np.int32) for part in unpack(triples.keys))
    codes, step, weakness = _weights(triples, heads, relations, dependents)
    counts = triples.counts.astype(np.uint16 if triples.counts.max(initial=0) < 1 << 16 else np.uint32)
    # Each triple is a filler twice: first in its head's group, and then in its dependent's.
    groups = np.concatenate([heads * SIDES + 2 * relations, dependents * SIDES + 2 * relations + 1])
    others: Ints = np.concatenate([dependents, heads]).astype(
        np.uint32 if size <= 1 << (32 - WEIGHT_BITS) else np.int64
    )
    has_group, letters = margins > 0, triples.words.letters.astype("S1").view(np.uint8)
    bounds = bounds_of(np.bincount(groups, minlength=margins.size)[has_group.ravel()]).astype(np.int32)
    order = np.argsort((groups.astype(np.int64) << 1 | (others >= simple)) << 31 | np.tile(weakness, 2), kind="stable")
    totals = [np.bincount(own, codes * (other < simple), size) for own, other in permutations([heads, dependents])]
    return {
        "sides": np.packbits(np.pad(has_group, ((0, 0), (0, 64 - SIDES))), axis=1, bitorder="little").view("<i8")[:, 0],
        "first_groups": bounds_of(has_group.sum(axis=1)).astype(np.int32),
        "margins": margins[has_group].astype(np.uint32),
        "bounds": bounds,
        "fillers": (others << WEIGHT_BITS | np.tile(codes, 2))[order],
        "counts": np.tile(counts, 2)[order],
        "step": np.array([step]),
        "simple_words": np.array([simple]),
        "totals": np.add(*totals).astype(np.float32),
        "letters": letters,
        # The rarest phrasal verbs have neighbours, but are too rare to be another word's neighbour.
        "letters_as_neighbours": letters * (triples.word_counts >= LEAST_FOR_A_WORD),
    }


def _weights(triples: Triples, heads: Ints, relations: Ints, dependents: Ints) -> tuple[Ints, float, Ints]:
    """Each triple's weight in steps, the step, and a number of 31 bits that is least for the strongest triple.

    The weight is Lin's I(w, r, x) = log n(w,r,x) n(*,r,*) / (n(w,r,*) n(*,r,x)), or 0 if that is negative.
    """
    # The totals of a relation's two ends differ only by the words that were too rare to keep.
    margins, totals = triples.margins, triples.margins[: triples.simple_words].sum(axis=0).mean(axis=1)
    expected = margins[heads, relations, 0] / totals[relations] * margins[dependents, relations, 1]
    weights = np.maximum(np.log(triples.counts / expected), 0).astype(np.float32)
    step = max(float(weights.max(initial=0)), 1) / WEIGHT_MASK
    # The bits of positive floats sort as their values do.
    weakness = np.iinfo(np.int32).max - (weights * np.log1p(triples.counts, dtype=np.float32)).view(np.int32)
    return np.maximum(np.rint(weights / step), weights > 0).astype(np.uint16), step, weakness


@kernel
def group_of(index: TripleIndex, word: int, side: int) -> int:
    """Its number, or -1 if the word is unknown or never stands on that side."""
    if word < 0 or not index.sides[word] >> side & 1:
        return -1
    group, earlier = np.int64(index.first_groups[word]), index.sides[word] & ((1 << side) - 1)
    while earlier:
        earlier &= earlier - 1
        group += 1
    return int(group)


@kernel
def span_of(index: TripleIndex, word: int, side: int) -> tuple[int, int]:
    """Where a group's fillers start and end, compounds included."""
    group = group_of(index, word, side)
    return (0, 0) if group < 0 else (int(index.bounds[group]), int(index.bounds[group + 1]))


@kernel
def simple_span_of(index: TripleIndex, word: int, side: int) -> tuple[int, int]:
    """The same without compounds."""
    start, end = span_of(index, word, side)
    low = start
    while low < end:
        middle = (low + end) >> 1
        if index.fillers[middle] >> WEIGHT_BITS < index.simple_words:
            low = middle + 1
        else:
            end = middle
    return start, end


@kernel
def simple_spans_of(index: TripleIndex, groups: Ints) -> Ints:
    """The starts, and then the ends, for each row of `groups`, which is a word and a side."""
    spans = np.empty((2, len(groups)), np.int64)
    for at in range(len(groups)):
        spans[0, at], spans[1, at] = simple_span_of(index, groups[at, 0], groups[at, 1])
    return spans


@kernel
def margins_of(index: TripleIndex, words: Ints, first_side: int, sides: int) -> Ints:
    """How often each word stands on each of some consecutive sides. A word of -1 stands on none."""
    margins = np.zeros((len(words), sides), np.int64)
    for at in range(len(words)):
        for side in range(sides):
            group = group_of(index, words[at], first_side + side)
            if group >= 0:
                margins[at, side] = index.margins[group]
    return margins


@kernel
def look_up(index: TripleIndex, groups: Ints, bounds: Ints, wanted: Ints, places: Ints) -> tuple[Floats, Ints]:
    """The weight and count of each `wanted` word as a filler, or 0. They are listed by `groups`, within `bounds`.

    `groups` has a word and a side in each row. `places` is working memory, -1 for each word and for the word -1.
    """
    weights, counts = np.zeros(len(wanted), np.float32), np.zeros(len(wanted), np.int32)
    for group in range(len(groups)):
        own = range(bounds[group], bounds[group + 1])
        for at in own:
            places[wanted[at]] = at
        start, end = simple_span_of(index, groups[group, 0], groups[group, 1])
        for filler in range(start, end):
            place = places[index.fillers[filler] >> WEIGHT_BITS]
            if place >= 0:
                weights[place], counts[place] = (index.fillers[filler] & WEIGHT_MASK) * index.step, index.counts[filler]
        # A word may be wanted twice.
        for at in own:
            weights[at], counts[at] = weights[places[wanted[at]]], counts[places[wanted[at]]]
        for at in own:
            places[wanted[at]] = -1
    return weights, counts
