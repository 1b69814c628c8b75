"""Array types, and the few array idioms that every layer uses."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from polyseme.core.kernels import kernel

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Array = NDArray[Any]


def bounds_of(sizes: Ints | list[int]) -> Ints:
    """Where each of some consecutive groups begins, followed by where the last one ends."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.add.accumulate(sizes, dtype=np.int64, out=bounds[1:])
    return bounds


def group_bounds(groups: Ints, count: int) -> Ints:
    """The bounds of `count` groups, given each item's group."""
    return bounds_of(np.bincount(groups, minlength=count))


def owners(bounds: Ints) -> Ints:
    """The group of each item, given the groups' bounds."""
    return np.arange(len(bounds) - 1).repeat(bounds[1:] - bounds[:-1])


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Join `range(start, end)` for each pair. Gives each number's pair, and the numbers."""
    sizes = ends - starts
    owner = np.arange(len(sizes)).repeat(sizes)
    return owner, np.arange(len(owner)) + (starts - bounds_of(sizes)[:-1])[owner]


def lengths(rows: Floats) -> Floats:
    """The length of each row, or 1 for a zero row, so that it is safe to divide by."""
    norms: Floats = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    norms[norms == 0] = 1
    return norms


def unit(rows: Floats) -> Floats:
    """Scale each row to length 1. A zero row stays zero."""
    return rows / lengths(rows)[:, None]


def sigmoid(log_odds: Floats | float) -> Floats:
    """SciPy's `expit`, whose import would slow every command."""
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def rounded(values: Floats) -> Floats:
    """So that they print short."""
    return values.astype(np.float64).round(6)


@kernel
def insert_ranked(items: Ints, values: Floats, item: int, value: float) -> None:
    """Put an item into a list that is ranked by value, pushing the last one out. Earlier ones win ties."""
    place = len(items) - 1
    while place and values[place - 1] < value:
        items[place], values[place] = items[place - 1], values[place - 1]
        place -= 1
    items[place], values[place] = item, value


@kernel
def strongest(rows: Floats, count: int) -> tuple[Ints, Floats]:
    """The columns and values of each row's largest positive entries, largest first, padded with -1 and 0."""
    columns, values = np.full((len(rows), count), -1), np.zeros((len(rows), count), np.float32)
    for row in range(len(rows) if count else 0):
        weakest = np.float32(0)
        for column in range(rows.shape[1]):
            if rows[row, column] > weakest:
                insert_ranked(columns[row], values[row], column, rows[row, column])
                weakest = values[row, -1]
    return columns, values


@kernel
def best_within(values: Floats, groups: Ints) -> Ints:
    """For each entry, where the first largest value of its run of equal `groups` is."""
    best, first = np.empty(len(values), np.int64), 0
    while first < len(values):
        top = end = first
        while end < len(values) and groups[end] == groups[first]:
            top = end if values[end] > values[top] else top
            end += 1
        best[first:end], first = top, end
    return best


@kernel
def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """Where each different key first occurs, and each key's place among those. Unlike `np.unique`, it does not sort.

    >>> [own.tolist() for own in distinct(np.array([7, 3, 7]))]
    [[0, 1], [0, 1, 0]]
    """
    places: dict[Any, int] = {}
    firsts, inverse, count = np.empty(len(keys), np.int64), np.empty(len(keys), np.int64), 0
    for at in range(len(keys)):
        if keys[at] not in places:
            places[keys[at]], firsts[count] = count, at
            count += 1
        inverse[at] = places[keys[at]]
    return firsts[:count], inverse


def softmax_within(scores: Floats, groups: Ints) -> Floats:
    """A softmax over each run of equal `groups`, which are sorted."""
    raised = np.exp(scores - scores[best_within(scores, groups)])
    return (raised / np.bincount(groups, raised)[groups]).astype(np.float32)


def find_keys(vocabulary: Array, keys: Array) -> tuple[Ints, Mask]:
    """Where each key stands in a sorted vocabulary, and whether it is there at all."""
    if not len(vocabulary):
        return np.zeros(len(keys), np.int64), np.zeros(len(keys), np.bool_)
    places = np.minimum(vocabulary.searchsorted(keys), len(vocabulary) - 1)
    return places, vocabulary[places] == keys
