"""Terms: which tokens count towards which target, and how much. Every vector here is a sum of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polyseme.arrays import Array, Floats, Ints, Mask, kernel, ranges
from polyseme.store.space import Table
from polyseme.vectors.context import Contexts


class Terms(NamedTuple):
    target: Ints
    token: Ints
    weight: Floats

    def where(self, kept: Mask | Ints) -> "Terms":
        return Terms(self.target[kept], self.token[kept], self.weight[kept])

    def times(self, factors: Floats | Mask) -> "Terms":
        return Terms(self.target, self.token, self.weight * factors)

    def averaged(self) -> "Terms":
        """The same terms, with each target's weights summing to 1."""
        return self.times(1 / np.bincount(self.target, self.weight)[self.target].astype(np.float32))


def plain_terms(target: Ints, token: Ints) -> Terms:
    return Terms(target, token, np.ones(len(token), np.float32))


def joined(parts: Sequence[Terms]) -> Terms:
    return Terms(*map(np.concatenate, zip(*parts, strict=True)))


def own_tokens(contexts: Contexts) -> Terms:
    return plain_terms(*ranges(contexts.first, contexts.end))


def window(
    contexts: Contexts, left: int, right: int, *, last_weight: float = 1, in_sentence: bool = False
) -> Terms:
    """The tokens around each target, their weight falling in a line from 1 to `last_weight`."""
    low, high = contexts.sentence_limits if in_sentence else contexts.text_limits
    first, end = contexts.first, contexts.end
    starts = np.stack([np.maximum(first - left, low), end], axis=1).ravel()
    stops = np.stack([first, np.minimum(end + right, high)], axis=1).ravel()
    side, token = ranges(starts, stops)
    target = side >> 1
    steps = np.maximum(first[target] - 1 - token, token - end[target]).astype(np.float32)
    return Terms(target, token, 1 - steps * np.float32((1 - last_weight) / max(left, right, 2)))


def pool(terms: Terms, rows: Ints, table: Table, targets: int) -> Floats:
    """For each target, the weighted sum of its tokens' rows. A token with no row adds nothing."""
    sums = np.zeros((targets, table.width), np.float32)
    _pool(terms.target, rows[terms.token], terms.weight * np.float32(table.step), table.codes, sums)
    return sums


def project(terms: Terms, rows: Ints, table: Table, directions: Floats) -> Floats:
    """How far each term moves its target's sum along that target's direction."""
    products = _project(terms.target, rows[terms.token], table.codes, np.ascontiguousarray(directions))
    return products * terms.weight * np.float32(table.step)


@kernel
def _pool(targets: Ints, rows: Ints, weights: Floats, codes: Array, sums: Floats) -> None:
    for term in range(len(rows)):
        if rows[term] >= 0:
            total, vector, weight = sums[targets[term]], codes[rows[term]], weights[term]
            for at in range(len(total)):
                total[at] += weight * np.float32(vector[at])


@kernel
def _project(targets: Ints, rows: Ints, codes: Array, directions: Floats) -> Floats:
    products = np.zeros(len(rows), np.float32)
    for term in range(len(rows)):
        if rows[term] >= 0:
            direction, vector, total = directions[targets[term]], codes[rows[term]], np.float32(0)
            for at in range(len(direction)):
                total += direction[at] * np.float32(vector[at])
            products[term] = total
    return products
