"""Choosing how many clusters there are, for `k: "auto"`."""

from collections.abc import Callable

import numpy as np
from scipy import linalg
from sklearn.metrics import silhouette_score

from polyseme.core.arrays import Floats, Ints

CutRule = Callable[[Floats, Floats, Callable[[int], Ints]], Ints]
"""Takes the Gram matrix, the distances, and a way to cut the tree into so many clusters. Gives labels."""

_MOST_BY_SILHOUETTE = 10
_LEAST_SILHOUETTE = 0.03

# Chosen on Senseval's training data.
_SHRINKAGE_COUNT = 10
_GAP_SHRINKAGE_COUNT = 2
_MOST_BY_SPREAD = 6
_MOST_USES_FOR_SINGLETONS = 10


def centred(gram: Floats) -> Floats:
    """The Gram matrix of the same vectors, less their mean."""
    result: Floats = gram - gram.mean(axis=0) - gram.mean(axis=1, keepdims=True) + gram.mean()
    return result


def spread(gram: Floats) -> float:
    """The variance along the first principal axis, shrunk for a small sample."""
    size = len(gram)
    return float(linalg.eigvalsh(centred(gram), subset_by_index=[size - 1, size - 1])[0] / (size + _SHRINKAGE_COUNT))


def by_spread(least_spread: float, least_gap: float, gram: Floats, _: Floats, cut: Callable[[int], Ints]) -> Ints:
    """For the blend with the encoder's blocks, whose scale means the same for every word.

    Uses of one sense scatter evenly, and several senses stretch one direction. If they do,
    cut finely and merge the clusters whose true centres are close.
    """
    size = len(gram)
    if spread(gram) < least_spread:
        return np.zeros(size, np.int64)
    labels = cut(min(_MOST_BY_SPREAD, max(size // 2, 2)))
    while labels.max() > 0:
        members = np.eye(labels.max() + 1)[labels]
        sizes, sums = members.sum(axis=0), members.T @ gram @ members
        # Leaving out the diagonal gives an unbiased estimate of each centroid's squared norm.
        own = (sums.diagonal() - members.T @ gram.diagonal()) / np.maximum(sizes * (sizes - 1), 1)
        gaps = own[:, None] + own - 2 * sums / np.outer(sizes, sizes)
        # A few uses were joined for being close, which makes their gap from the rest look wider than it is.
        smaller = np.minimum.outer(sizes, sizes)
        gaps *= smaller / (smaller + _GAP_SHRINKAGE_COUNT)
        # One use alone is no sense: it joins the cluster that it is nearest to.
        if (alone := sizes == 1).any() and size > _MOST_USES_FOR_SINGLETONS:
            gaps = np.where(alone[:, None], gaps - gaps.max(), np.inf)
        np.fill_diagonal(gaps, np.inf)
        kept, merged = np.unravel_index(gaps.argmin(), gaps.shape)
        if gaps[kept, merged] > least_gap:
            break
        labels = np.unique(np.where(labels == merged, kept, labels), return_inverse=True)[1]
    return labels


def by_silhouette(_: Floats, distances: Floats, cut: Callable[[int], Ints]) -> Ints:
    """For any other vectors."""
    cuts = map(cut, range(2, min(_MOST_BY_SILHOUETTE, len(distances) // 2) + 1))
    scored = [(silhouette_score(distances, labels, metric="precomputed"), labels) for labels in cuts if labels.any()]
    return max([(_LEAST_SILHOUETTE, np.zeros(len(distances), np.int64)), *scored], key=lambda pair: pair[0])[1]
