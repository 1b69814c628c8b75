"""Association measures for a pair of words: pointwise mutual information (PMI), chi-squared and log-likelihood."""

import math

import numpy as np
import scipy


def pmi(both: float, first: float, second: float, total: float) -> float:
    """log2 P(first, second) / (P(first) P(second)), from counts.

    >>> pmi(both=10, first=20, second=50, total=400)
    2.0
    """
    return math.log2(both * total / (max(first, both) * max(second, both)))


def association(both: float, first: float, second: float, total: float) -> dict[str, float]:
    """All three, from how often the words occur together, how often each occurs, and how many pairs there are.

    >>> {name: round(value, 2) for name, value in association(20, 30, 40, 100).items()}
    {'pmi': 0.74, 'chi_squared': 12.7, 'log_likelihood': 12.65}
    """
    first, second = float(max(first, both)), float(max(second, both))
    total = max(total, first + second - both)
    observed = np.array([[both, first - both], [second - both, total - first - second + both]])
    expected = np.maximum(np.outer(observed.sum(axis=1), observed.sum(axis=0)) / total, 1e-30)
    return {
        "pmi": pmi(both, first, second, total),
        "chi_squared": float(((observed - expected) ** 2 / expected).sum()),
        "log_likelihood": float(2 * scipy.special.xlogy(observed, observed / expected).sum()),
    }
