"""Active learning: choosing the uses whose labels would teach a classifier most.

Ridge regression is a Gaussian process, so what a label would explain of every other use is known before the label is.
Uses are chosen greedily by that reduction in variance (Cohn, Ghahramani and Jordan 1996), weighted by the model's
doubt. A use like many doubtful ones comes first. It is then taken to have its likeliest label, as by the "kriging
believer", so that those like it are no longer in doubt.
"""

from collections.abc import Callable, Iterator

import numpy as np
import scipy

from polyseme.core.arrays import Floats

_NOISE = 0.2
# Doubt is judged more broadly than probabilities are: the very closest calls are often beyond any label's help.
_TEMPERATURE = 1 / 3
_LEAST_PROBABILITY = 1e-6


def scores_of(probabilities: Floats, temperature: Floats | float) -> Floats:
    """The scores before calibration, which sum to 1. A label that a use's word lacks is NaN, and stays so."""
    scores: Floats = np.log(np.maximum(probabilities, _LEAST_PROBABILITY)) * temperature
    scores += (1 - np.nansum(scores, axis=1, keepdims=True)) / np.isfinite(scores).sum(axis=1, keepdims=True)
    return scores


def doubt(scores: Floats, novelties: Floats) -> Floats:
    """Above 0, and up to 1: high if the two likeliest senses are close, or if neither may be right."""
    ranked = np.sort(scipy.special.softmax(np.nan_to_num(scores / _TEMPERATURE, nan=-np.inf), axis=1), axis=1)
    margins = ranked[:, -1] - ranked[:, -2:-1].sum(axis=1)
    doubts: Floats = np.maximum(1 - margins, novelties**2 + _LEAST_PROBABILITY)
    return doubts


def most_informative(gram: Floats, scores: Floats, novelties: Floats, accept: Callable[[int], bool]) -> Iterator[int]:
    """The unlabelled uses, best first, without those that `accept` turns down when their turn comes.

    `gram` has the products of the unlabelled uses, which have `scores`, and after them of the labelled ones.
    """
    size = len(scores)
    factor = scipy.linalg.cholesky(gram[size:, size:] + _NOISE * np.eye(len(gram) - size), lower=True)
    explained = scipy.linalg.solve_triangular(factor, gram[size:, :size], lower=True)
    covariance, is_left = (gram[:size, :size] - explained.T @ explained).astype(np.float32), np.ones(size, np.bool_)
    while True:
        doubts, variances = doubt(scores, novelties).astype(np.float32), covariance.diagonal() + _NOISE
        for best in np.argsort(-doubts * (doubts @ covariance**2) / variances, kind="stable").tolist():
            was_left, is_left[best] = is_left[best], False
            if was_left and accept(best):
                break
        else:
            return
        yield best
        believed, gain = np.arange(scores.shape[1]) == np.nanargmax(scores[best]), covariance[best] / variances[best]
        scores = scores + np.outer(gain, np.nan_to_num(believed - scores[best]))
        covariance -= np.outer(gain, covariance[best])
