"""Weighted sums of word vectors, one for each target, and each word's part in them.

A *term* of such a sum is a target, a token and a weight. Context vectors are made by listing terms and
pooling them, and attributions to tokens are terms too.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints, Mask
from polyseme.core.kernels import kernel
from polyseme.core.tables import AnyTable


class Terms(NamedTuple):
    """Three arrays with an entry for each term."""

    target: Ints
    token: Ints
    weight: Floats

    def where(self, kept: Mask | Ints) -> "Terms":
        return Terms(self.target[kept], self.token[kept], self.weight[kept])

    def times(self, factors: Floats | Mask) -> "Terms":
        return Terms(self.target, self.token, self.weight * factors)

    def averaged(self) -> "Terms":
        """The same terms, with each target's weights summing to 1."""
        totals = np.bincount(self.target, self.weight)[self.target].astype(np.float32)
        return Terms(self.target, self.token, (self.weight * (1 / totals)).astype(np.float32))


def plain_terms(target: Ints, token: Ints) -> Terms:
    return Terms(target, token, np.ones(len(token), np.float32))


def joined(parts: Sequence[Terms]) -> Terms:
    return Terms(*map(np.concatenate, zip(*parts, strict=True)))


def pool(terms: Terms, rows: Ints | None, table: AnyTable, targets: int) -> Floats:
    """For each target, the weighted sum of its tokens' rows. A token with no row adds nothing.

    Without `rows`, tokens are themselves rows of the table.
    """
    sums = np.zeros((targets, table.width), np.float32)
    codes, places = _gathered(terms, rows, table)
    _pool(terms.target, places, terms.weight, float(table.step), codes, sums)
    return sums


def project(terms: Terms, rows: Ints | None, table: AnyTable, directions: Floats) -> Floats:
    """How far each term moves its target's sum along that target's direction."""
    codes, places = _gathered(terms, rows, table)
    products = _project(terms.target, places, codes, np.ascontiguousarray(directions))
    return products * terms.weight * np.float32(table.step)


def removal(
    terms: Terms, rows: Ints | None, table: AnyTable, units: Floats, lengths: Floats, gradient: Floats
) -> Floats:
    """How much `units` · `gradient` falls when each term leaves its sum, which is `units` × `lengths`.

    The sum is scaled to length 1 again. A first-order estimate would give nothing to a term that fills it.
    """
    arrays = (np.ascontiguousarray(array, np.float32) for array in (units, lengths.ravel(), gradient))
    codes, places = _gathered(terms, rows, table)
    return _removal(terms.target, places, terms.weight * np.float32(table.step), codes, *arrays)


def _gathered(terms: Terms, rows: Ints | None, table: AnyTable) -> tuple[Array, Ints]:
    return table.gathered((terms.token if rows is None else rows[terms.token]).astype(np.int64, copy=False))


@kernel
def _pool(targets: Ints, rows: Ints, weights: Floats, step: float, codes: Array, sums: Floats) -> None:
    """Up to four terms of a target at a time, which spares most of the stores."""
    chosen, factors, term = np.zeros(4, np.int64), np.zeros(4, np.float32), 0
    while term < len(rows):
        target, count = targets[term], 0
        while term < len(rows) and targets[term] == target and count < 4:
            if rows[term] >= 0:
                chosen[count], factors[count] = rows[term], weights[term] * np.float32(step)
                count += 1
            term += 1
        if count:
            for unused in range(count, 4):
                chosen[unused], factors[unused] = chosen[0], 0
            total, (a, b, c, d) = sums[target], factors
            of_a, of_b, of_c, of_d = codes[chosen[0]], codes[chosen[1]], codes[chosen[2]], codes[chosen[3]]
            for at in range(len(total)):
                pair = a * np.float32(of_a[at]) + b * np.float32(of_b[at])
                total[at] += pair + c * np.float32(of_c[at]) + d * np.float32(of_d[at])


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


@kernel
def _removal(
    targets: Ints, rows: Ints, weights: Floats, codes: Array, units: Floats, lengths: Floats, gradient: Floats
) -> Floats:
    effects, whole = np.zeros(len(rows), np.float32), np.zeros(len(units), np.float32)
    for target in range(len(units)):
        total = np.float32(0)
        for at in range(units.shape[1]):
            total += units[target, at] * gradient[target, at]
        whole[target] = total
    for term in range(len(rows)):
        if rows[term] >= 0:
            target, vector = targets[term], codes[rows[term]]
            unit, direction = units[target], gradient[target]
            along = moved = square = np.float32(0)
            for at in range(len(unit)):
                value = np.float32(vector[at])
                along, moved, square = along + unit[at] * value, moved + direction[at] * value, square + value * value
            share = weights[term] / lengths[target]
            left = 1 - 2 * share * along + share * share * square
            effects[term] = whole[target] - ((whole[target] - share * moved) / np.sqrt(left) if left > 1e-4 else 0)
    return effects
