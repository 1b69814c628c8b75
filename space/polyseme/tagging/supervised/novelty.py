"""Novelty detection, by the distance to the nearest prototype: a sense's centroid, or an example far from them all.

Distance is one minus the product of a use's features with a prototype of length 1. How far is too far is judged from
the examples themselves, each measured as if it had been left out of its centroid.
"""

from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Floats, Ints, Mask
from polyseme.features.design import DesignMatrix

UNFAMILIAR = 0.5
"""The novelty of a use that is just at the radius."""

# The radius is this many standard deviations above the examples' mean distance, and more if that is in doubt.
_DEVIATIONS = 1.3
# A few examples say little of their spread, so it is drawn towards the usual one, which counts as this many.
_USUAL_SPREAD, _PRIOR_EXAMPLES = 0.06, 5
_RADIUS_OF_LONE_EXAMPLES = 0.6
_MOST_OUTLIERS, _OUTLIERS_COMPARED = 32, 500
_STEEPNESS = 4


class Prototypes(NamedTuple):
    """A column of `dense` and of `sparse` for each. A use further than `radius` from them all is unfamiliar."""

    dense: Floats
    sparse: Floats
    radius: float


def novelty(similarities: Floats, radius: float) -> Floats:
    """From each use's products with the prototypes: 0 at a prototype, 0.5 at the radius, and towards 1 beyond.

    >>> novelty(np.array([[1.0, 0.2], [0.1, 0.75], [0.5, 0.0]]), radius=0.25).round(2).tolist()
    [0.0, 0.5, 0.94]
    """
    odds: Floats = (np.maximum(1 - similarities.max(axis=1), 0) / radius) ** _STEEPNESS
    return odds / (1 + odds)


def fit_prototypes(design: DesignMatrix, is_right: Mask) -> Prototypes:
    """`is_right` has a row for each example and a column for each sense."""
    members, squares = is_right.astype(np.float32), design.squared_lengths()[:, None]
    products = design.times(*design.combine(members))
    totals = np.maximum(products.sum(axis=0, dtype=np.float64, where=is_right), 1e-9)
    cosines = products / np.sqrt(totals)
    distances = 1 - cosines.max(axis=1)
    # An example's cosines with its own centroids, as they would be without it.
    rows, senses = np.nonzero(is_right)
    own, square = products[rows, senses].astype(np.float64), squares[rows, 0]
    cosines[rows, senses] = (own - square) / np.sqrt(np.maximum(totals[senses] - 2 * own + square, 1e-3))
    radius = _radius(1 - cosines.max(axis=1)[(is_right & (is_right.sum(axis=0) > 1)).any(axis=1)])
    del cosines
    outliers = _covering(design, np.flatnonzero(distances > radius), radius)
    alone = np.arange(len(design))[:, None] == outliers
    return Prototypes(*design.combine(np.hstack([members / np.sqrt(totals), alone / np.sqrt(squares + 1e-9)])), radius)


def _radius(distances: Floats) -> float:
    if not (count := len(distances)):
        return _RADIUS_OF_LONE_EXAMPLES
    variance = (count * distances.var() + _PRIOR_EXAMPLES * _USUAL_SPREAD**2) / (count + _PRIOR_EXAMPLES)
    return float(distances.mean() + _DEVIATIONS * np.sqrt(variance * (1 + _PRIOR_EXAMPLES / count)))


def _covering(design: DesignMatrix, outliers: Ints, radius: float) -> Ints:
    """A few of the outliers that have the rest within the radius, by greedy set cover.

    The latest come first, so that an unfamiliar use is familiar once it has been labelled and added.
    """
    if not len(outliers := outliers[::-1][:_OUTLIERS_COMPARED]):
        return outliers
    covers, chosen = (1 - design[outliers].gram() <= radius) | np.eye(len(outliers), dtype=np.bool_), list[int]()
    while covers.any() and len(chosen) < _MOST_OUTLIERS:
        chosen.append(int(covers.sum(axis=1).argmax()))
        covers &= ~covers[chosen[-1]]
    return outliers[chosen]
