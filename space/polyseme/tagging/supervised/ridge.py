"""Ridge regression, which also scores instances as if it had not seen them."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy

from polyseme.core.arrays import Floats, Ints
from polyseme.core.cancellation import cancellable
from polyseme.features.design import DesignMatrix

PENALTY = 0.05
MOST_FOR_DUAL = 2_000

_MOST_PENALTY = 0.2
_HELD_OUT_SHARE = 0.1
_SKETCHED = 400
# The solver holds about ten numbers for each instance and target.
_TARGETS_AT_ONCE = 32
# The preconditioner's ridge: PENALTY, plus about the diagonal residual of Nyström's approximation.
_SKETCH_RIDGE = 0.3


class RidgeSolution(NamedTuple):
    """The weights are `design.combine(coefficients)`, and the intercept is the coefficients' sum."""

    coefficients: Floats
    held_out: Ints
    held_out_scores: Floats


def penalty_for(commonest: int) -> float:
    """A few examples of each sense are best trusted less. `commonest` is the most that any sense has.

    >>> penalty_for(2), penalty_for(10), penalty_for(100)
    (0.2, 0.1, 0.05)
    """
    return min(max(1 / commonest, PENALTY), _MOST_PENALTY)


def fit_ridge(design: DesignMatrix, targets: Floats, penalty: float = PENALTY) -> RidgeSolution:
    """`penalty` is for small sets. Large ones have the usual one."""
    if len(design) > MOST_FOR_DUAL:
        return _iterative(design, targets)
    return leave_one_out(design.gram(), targets, penalty)


def leave_one_out(gram: Floats, targets: Floats, penalty: float = PENALTY) -> RidgeSolution:
    """Invert the Gram matrix, which gives every leave-one-out score for free."""
    gram = gram + 1
    gram[np.diag_indices_from(gram)] += penalty
    inverse = scipy.linalg.inv(gram, assume_a="pos", check_finite=False)
    coefficients = inverse @ targets
    return RidgeSolution(coefficients, np.arange(len(gram)), targets - coefficients / inverse.diagonal()[:, None])


def _iterative(design: DesignMatrix, targets: Floats) -> RidgeSolution:
    """Conjugate gradients through the primal weights: linear in the number of instances."""
    order = np.random.default_rng(0).permutation(len(design))
    held_out, sketch = order[: int(len(design) * _HELD_OUT_SHARE)], _sketch(design, order[-_SKETCHED:])
    partial, whole = _System(design, sketch, held_out), _System(design, sketch, held_out[:0])
    solution = RidgeSolution(np.empty(targets.shape), held_out, np.empty((len(held_out), targets.shape[1])))
    for first in cancellable(range(0, targets.shape[1], _TARGETS_AT_ONCE)):
        some = slice(first, first + _TARGETS_AT_ONCE)
        without = partial.solve(targets[:, some], np.zeros_like(targets[:, some]))
        solution.held_out_scores[:, some] = _scores(design, without)[held_out]
        solution.coefficients[:, some] = whole.solve(targets[:, some], without)
    return solution


def _scores(design: DesignMatrix, coefficients: Floats) -> Floats:
    scores: Floats = design.times(*design.combine(coefficients)) + coefficients.sum(axis=0)
    return scores


class _System:
    """The equations of all instances but those `left_out`. A sketch of the Gram matrix saves most of their steps."""

    def __init__(self, design: DesignMatrix, sketch: Floats, left_out: Ints) -> None:
        self._design, self._sketch, self._left_out = design, sketch, left_out

    def solve(self, targets: Floats, start: Floats) -> Floats:
        exact, rough = (
            scipy.sparse.linalg.LinearOperator((targets.size,) * 2, f, dtype=np.float64)
            for f in (self._product, self._nearly_inverse)
        )
        wanted = self._used(targets.copy()).ravel()
        solution: Floats = scipy.sparse.linalg.cg(exact, wanted, start.ravel(), rtol=0.02, maxiter=200, M=rough)[0]
        return solution.reshape(targets.shape)

    def _product(self, flat: Floats) -> Floats:
        coefficients = flat.reshape(len(self._design), -1)
        return (self._used(_scores(self._design, coefficients)) + PENALTY * coefficients).ravel()

    def _nearly_inverse(self, flat: Floats) -> Floats:
        """By Woodbury's identity. The residuals of the instances that are left out are always 0."""
        residuals = flat.reshape(len(self._design), -1)
        solved: Floats = residuals - self._used(self._sketch @ (self._core @ (self._sketch.T @ residuals)))
        return solved.ravel()

    @cached_property
    def _core(self) -> Floats:
        sketch, unused = self._sketch, self._sketch[self._left_out]
        products = sketch.T @ sketch - unused.T @ unused + _SKETCH_RIDGE * np.eye(sketch.shape[1])
        core: Floats = scipy.linalg.inv(products, assume_a="pos")
        return core

    def _used(self, rows: Floats) -> Floats:
        rows[self._left_out] = 0
        return rows


def _sketch(design: DesignMatrix, chosen: Ints) -> Floats:
    """Nyström's: a few columns whose products are near the Gram matrix's in its strongest directions."""
    columns = design.products(design[chosen])
    columns += 1
    factor = scipy.linalg.cholesky(columns[chosen] + PENALTY * np.eye(len(chosen)), lower=True)
    sketch: Floats = scipy.linalg.solve_triangular(
        factor, columns.T, lower=True, overwrite_b=True, check_finite=False
    ).T
    return sketch
