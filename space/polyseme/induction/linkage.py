"""Grouping feature vectors by average linkage, and laying them out in two dimensions."""

from typing import NamedTuple

import numpy as np
from scipy import linalg
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from polyseme.core.arrays import Floats, Ints
from polyseme.features.design import DesignMatrix
from polyseme.induction.choosing_k import CutRule, centred

SAMPLE = 1_500
"""Linkage is quadratic. Of more instances, this many are clustered and the rest join the nearest cluster."""

_NOISE = 1e-5


class Grouping(NamedTuple):
    """Clusters are numbered from the largest. `typicality` is each item's mean similarity to its cluster."""

    labels: Ints
    typicality: Floats
    points: Floats


def group(design: DesignMatrix, k: int | CutRule) -> Grouping:
    size = len(design)
    chosen = np.sort(np.random.default_rng(0).permutation(size)[:SAMPLE])
    sample = design[chosen]
    gram = sample.gram()
    found, norms = average_linkage(gram, k), _norms(gram)

    members = np.eye(found.max() + 1)[found]
    similarity = design.times(*sample.combine(members / members.sum(axis=0) / norms[:, None]))
    labels = similarity.argmax(axis=1)
    labels[chosen] = found
    points = design.times(*sample.combine(_principal_axes(gram)))
    return Grouping(_by_size(labels), similarity[np.arange(size), labels], points - points.mean(axis=0))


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
    variances, vectors = linalg.eigh(centred(gram), subset_by_index=[max(size - 2, 0), size - 1])
    axes = np.zeros((size, 2))
    for axis, (variance, vector) in enumerate(zip(variances[::-1], vectors.T[::-1], strict=True)):
        if variance > _NOISE * size:
            axes[:, axis] = vector * np.sign(vector[np.abs(vector).argmax()]) / np.sqrt(variance)
    return axes


def _by_size(labels: Ints) -> Ints:
    _, firsts, inverse, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    return np.argsort(np.lexsort((firsts, -sizes)))[inverse]
