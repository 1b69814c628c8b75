"""One score from a phrase's measures. Higher is more literal."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

_LOGARITHMIC = ("frequency", "rank_of_simplex", "chi_squared", "log_likelihood")
_ROOTED = ("distributional", "wordnet_types", "tree_cut", "resnik")


def predictors(measures: Mapping[str, float]) -> dict[str, float]:
    """The measures as the regression reads them: the skewed ones by their logarithm or square root."""
    return {
        name: math.log1p(max(value, 0)) if name in _LOGARITHMIC else math.sqrt(value) if name in _ROOTED else value
        for name, value in measures.items()
    }


def literalness(weights: Mapping[str, float], measures: Mapping[str, float]) -> float:
    """`weights` are a ridge regression on people's ratings, scaled to run from 0 to 1.

    >>> literalness({"constant": 0.25, "resnik": 1.0}, {"resnik": 0.25})
    0.75
    """
    values = predictors(measures) | {"constant": 1}
    return sum(weight * values.get(name, 0) for name, weight in weights.items())


def rating_regression() -> Any:
    """The unfitted regression from predictors to ratings, as a scikit-learn pipeline."""
    # Here, since scikit-learn is slow to import and serving has no need of it.
    from sklearn.linear_model import RidgeCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    return make_pipeline(StandardScaler(), RidgeCV(np.logspace(0, 3, 13)))
