"""Turning scores into probabilities that mean what they say."""

import numpy as np
from scipy.special import softmax

from polyseme.core.arrays import Floats, Ints, Mask, best_within

# A few instances that are all told apart would otherwise claim certainty.
_USUAL_SHARPNESS = 6.0
_SPREAD = 0.35
_CANDIDATES = np.linspace(-2.5, 1.5, 81)


def fit_sharpness(held_out_scores: Floats, is_right: Mask) -> float:
    """The factor on scores, before the softmax, that best explains the held-out instances."""
    evidence = [
        np.log((softmax(held_out_scores * _USUAL_SHARPNESS * np.exp(step), axis=1) * is_right).sum(1) + 1e-9).sum()
        for step in _CANDIDATES
    ]
    best = np.argmax(evidence - (_CANDIDATES / _SPREAD) ** 2 / 2)
    return float(_USUAL_SHARPNESS * np.exp(_CANDIDATES[best]))


def log_odds_direction(probabilities: Floats, targets: Ints) -> Floats:
    """Weights on the scores that give the log-odds of each target's likeliest sense against its rivals.

    Rivals count by the cube root of their probability. Otherwise a sense that the context has
    ruled out would count for nothing, and the word that ruled it out would be no clue.
    """
    is_best = best_within(probabilities, targets) == np.arange(len(targets))
    weights = np.cbrt(probabilities) * ~is_best
    rivals = np.bincount(targets, weights)[targets]
    return np.where(is_best, rivals > 0, -weights / np.maximum(rivals, 1e-30)).astype(np.float32)
