"""How strongly two words attract each other."""

import math

import numpy as np
from scipy.special import xlogy


def pmi(both: float, first: float, second: float, total: float) -> float:
    return math.log2(both * total / (max(first, both) * max(second, both)))


def association(both: float, first: float, second: float, total: float) -> dict[str, float]:
    """From how often they occur together, how often each occurs, and how many pairs there are in all."""
    first, second = float(max(first, both)), float(max(second, both))
    total = max(total, first + second - both)
    observed = np.array([[both, first - both], [second - both, total - first - second + both]])
    expected = np.maximum(np.outer(observed.sum(axis=1), observed.sum(axis=0)) / total, 1e-30)
    return {
        "pmi": pmi(both, first, second, total),
        "chi_squared": float(((observed - expected) ** 2 / expected).sum()),
        "log_likelihood": float(2 * xlogy(observed, observed / expected).sum()),
    }
