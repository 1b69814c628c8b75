"""Grouping feature vectors by average linkage, and laying them out in two dimensions."""

from typing import NamedTuple

import numpy as np
from scipy import linalg
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from polyseme.core.arrays import Floats, Ints
from polyseme.features.design import DesignMatrix
from polyseme.induction.choosing_k import CutRule

SAMPLE = 1_500
"""Linkage is quadratic. Of more instances, this many are clustered and each of the rest joins the nearest one."""

_NOISE = 1e-5
# A centre has a number for every sparse feature, of which there may be hundreds of thousands.
_CENTRES_AT_ONCE = 64


class Grouping(NamedTuple):
    """Clusters are numbered from the largest. `typicality` is each item's mean similarity to its cluster."""

    labels: Ints
    typicality: Floats
    points: Floats


def sample_of(size: int) -> Ints:
    """The rows that a `CutRule` sees."""
    return np.sort(np.random.default_rng(0).permutation(size)[:SAMPLE])


def group(design: DesignMatrix, k: int | CutRule | Ints) -> Grouping:
    """`k` is how many clusters to make, or a rule for that, or each row's cluster if they are known."""
    size = len(design)
    sample = design[chosen := sample_of(size)]
    gram = sample.gram()
    if isinstance(k, np.ndarray):
        labels = k
    else:
        labels, rest = np.zeros(size, np.int64), np.setdiff1d(np.arange(size), chosen)
        labels[chosen] = found = average_linkage(gram, k)
        # By the nearest use, not centre: one sense can be several clumps, such as "court" and "Supreme Court".
        for first in range(0, len(rest), SAMPLE):
            rows = rest[first : first + SAMPLE]
            labels[rows] = found[(design[rows].products(sample) / _norms(gram)).argmax(axis=1)]
    points = design.times(*sample.combine(_principal_axes(gram)))
    return Grouping(_by_size(labels), _typicality(design, labels), points - points.mean(axis=0))


def _typicality(design: DesignMatrix, labels: Ints) -> Floats:
    typicality, clusters = np.empty(len(labels), np.float32), np.arange(labels.max() + 1)
    for first in range(0, len(clusters), _CENTRES_AT_ONCE):
        members = labels[:, None] == clusters[first : first + _CENTRES_AT_ONCE]
        typicality[members.any(axis=1)] = design.times(*design.combine(members / members.sum(axis=0)))[members]
    return typicality


def _norms(gram: Floats) -> Floats:
    norms: Floats = np.sqrt(np.maximum(gram.diagonal(), _NOISE**2))
    return norms


def average_linkage(gram: Floats, k: int | CutRule) -> Ints:
    """Each item's cluster, by cosine distance."""
    distances = np.maximum(1 - gram / _norms(gram) / _norms(gram)[:, None], 0)
    # Equal vectors must tie exactly, even when they are zero.
    distances[gram.diagonal() + gram.diagonal()[:, None] - 2 * gram < _NOISE] = 0
    if not distances.any():
        return np.zeros(len(distances), np.int64)
    tree = linkage(squareform(distances, checks=False), "average")

    def cut(count: int) -> Ints:
        labels: Ints = fcluster(tree, count, "maxclust") - 1
        return labels

    return cut(k) if isinstance(k, int) else k(gram, distances, cut)


def _principal_axes(gram: Floats) -> Floats:
    """The first two, as coefficients on the rows."""
    size = len(gram)
    centred = gram - gram.mean(axis=0) - gram.mean(axis=1, keepdims=True) + gram.mean()
    variances, vectors = linalg.eigh(centred, subset_by_index=[max(size - 2, 0), size - 1])
    axes = np.zeros((size, 2))
    for axis, (variance, vector) in enumerate(zip(variances[::-1], vectors.T[::-1], strict=True)):
        if variance > _NOISE * size:
            axes[:, axis] = vector * np.sign(vector[np.abs(vector).argmax()]) / np.sqrt(variance)
    return axes


def _by_size(labels: Ints) -> Ints:
    _, firsts, inverse, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    return np.argsort(np.lexsort((firsts, -sizes)))[inverse]
