"""Temperature scaling: turning a classifier's scores into calibrated probabilities."""

import numpy as np
from scipy.special import softmax

from polyseme.core.arrays import Floats, Mask

# A log-normal prior on the temperature keeps a small, separable set from being overconfident.
_USUAL_TEMPERATURE = 1 / 6
_SPREAD = 0.35
_CANDIDATES = np.linspace(-2.5, 1.5, 81)


def fit_temperature(held_out_scores: Floats, is_right: Mask) -> float:
    """The temperature of the softmax that best explains the held-out instances."""
    evidence = [
        np.log((softmax(held_out_scores / _USUAL_TEMPERATURE * np.exp(step), axis=1) * is_right).sum(1) + 1e-9).sum()
        for step in _CANDIDATES
    ]
    best = np.argmax(evidence - (_CANDIDATES / _SPREAD) ** 2 / 2)
    return float(_USUAL_TEMPERATURE / np.exp(_CANDIDATES[best]))
