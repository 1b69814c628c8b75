"""Grouping feature vectors by average linkage, and laying them out in two dimensions."""

from typing import Literal, NamedTuple

import numpy as np
from scipy import linalg
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import silhouette_score

from polyseme.arrays import Floats, Ints
from polyseme.senses.design import Design

SAMPLE = 1_500
"""Linkage is quadratic. Of more instances, this many are clustered and the rest join the nearest cluster."""

_MOST_AUTOMATIC = 10
_LEAST_SILHOUETTE = 0.03
_NOISE = 1e-5


class Grouping(NamedTuple):
    """Clusters are numbered from the largest. `typicality` is each item's mean similarity to its cluster."""

    labels: Ints
    typicality: Floats
    points: Floats


def group(design: Design, k: int | Literal["auto"]) -> Grouping:
    size = len(design)
    chosen = np.sort(np.random.default_rng(0).permutation(size)[: max(SAMPLE, 0 if k == "auto" else k)])
    sample = design[chosen]
    gram = sample.gram()
    norms = np.sqrt(np.maximum(gram.diagonal(), _NOISE**2))
    distances = 1 - gram / norms / norms[:, None]
    # Equal vectors must tie exactly, even when they are zero.
    distances[gram.diagonal() + gram.diagonal()[:, None] - 2 * gram < _NOISE] = 0
    found = _cut(np.maximum(distances, 0), k)

    members = np.eye(found.max() + 1)[found]
    similarity = design.times(*sample.combine(members / members.sum(axis=0) / norms[:, None]))
    labels = similarity.argmax(axis=1)
    labels[chosen] = found
    points = design.times(*sample.combine(_principal_axes(gram)))
    return Grouping(_by_size(labels), similarity[np.arange(size), labels], points - points.mean(axis=0))


def _cut(distances: Floats, k: int | Literal["auto"]) -> Ints:
    one = np.zeros(len(distances), np.int64)
    if not distances.any():
        return one
    tree = linkage(squareform(distances, checks=False), "average")
    if k != "auto":
        labels: Ints = fcluster(tree, k, "maxclust") - 1
        return labels
    cuts = [fcluster(tree, n, "maxclust") - 1 for n in range(2, min(_MOST_AUTOMATIC, len(one) // 2) + 1)]
    scored = [(silhouette_score(distances, cut, metric="precomputed"), cut) for cut in cuts if cut.any()]
    return max([(_LEAST_SILHOUETTE, one), *scored], key=lambda pair: pair[0])[1]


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
