"""Temperature scaling: turning a classifier's scores into calibrated probabilities."""

from collections.abc import Sequence

import numpy as np
import scipy

from polyseme.core.arrays import Floats, Mask

# A log-normal prior on the temperature keeps a small, separable set from being overconfident.
_USUAL_TEMPERATURE = 1 / 6
_SPREAD = 0.35
_CANDIDATES = np.linspace(-2.5, 1.5, 81)
_BINS = 10


def fit_temperature(held_out_scores: Floats, is_right: Mask) -> float:
    """The temperature of the softmax that best explains the held-out instances."""
    fits = (scipy.special.softmax(held_out_scores / _USUAL_TEMPERATURE * np.exp(step), axis=1) for step in _CANDIDATES)
    evidence = [np.log((probabilities * is_right).sum(1) + 1e-9).sum() for probabilities in fits]
    best = np.argmax(evidence - (_CANDIDATES / _SPREAD) ** 2 / 2)
    return float(_USUAL_TEMPERATURE / np.exp(_CANDIDATES[best]))


def calibration_error(confidences: Sequence[float], correct: Sequence[bool]) -> float:
    """Expected calibration error: the mean gap between confidence and accuracy, over equal-width bins.

    >>> calibration_error([0.9, 0.9, 0.5, 0.5], [True, False, True, False])
    0.2
    """
    bins = np.minimum((np.array(confidences) * _BINS).astype(int), _BINS - 1)
    gaps = np.bincount(bins, np.array(confidences) - np.array(correct))
    return round(float(np.abs(gaps).sum() / len(bins)), 3)
