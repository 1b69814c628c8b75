"""Turning scores into probabilities that mean what they say."""

import numpy as np
from scipy.special import softmax

from polyseme.arrays import Floats, Mask

# A few instances that are all told apart would otherwise claim certainty.
_USUAL_SHARPNESS = 6.0
_SPREAD = 0.35
_CANDIDATES = np.linspace(-2.5, 1.5, 81)


def fit_sharpness(held_out_scores: Floats, is_right: Mask) -> float:
    """The factor on scores, before the softmax, that best explains the held-out instances."""
    evidence = [
        np.log(
            (softmax(held_out_scores * _USUAL_SHARPNESS * np.exp(step), axis=1) * is_right).sum(1) + 1e-9
        ).sum()
        for step in _CANDIDATES
    ]
    best = np.argmax(evidence - (_CANDIDATES / _SPREAD) ** 2 / 2)
    return float(_USUAL_SHARPNESS * np.exp(_CANDIDATES[best]))


def log_odds_direction(probabilities: Floats) -> Floats:
    """The gradient, by the scores, of the log-odds of each row's likeliest class."""
    rows, best = np.arange(len(probabilities)), probabilities.argmax(axis=1)
    rivals = probabilities.copy()
    rivals[rows, best] = 0
    total = rivals.sum(axis=1, keepdims=True)
    direction: Floats = -rivals / np.maximum(total, 1e-30)
    direction[rows, best] = total[:, 0] > 0
    return direction
