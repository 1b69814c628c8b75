"""The weights behind `same_sense`, substitutes and idiom scores."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from polyseme.core.arrays import Floats, bounds_of, owners, softmax_within
from polyseme.lexicon.compositionality.literalness import predictors, rating_regression
from polyseme.store.fitted import Weights

_SUBSTITUTES_PENALTY = 1.0


def fit_same_sense(cosines: Sequence[Mapping[str, float]], same: Sequence[bool]) -> Weights:
    """A logistic regression, with the two answers equally likely beforehand."""
    model = LogisticRegression(C=1.0, class_weight="balanced").fit([list(own.values()) for own in cosines], same)
    return _rounded([*cosines[0], "constant"], [*model.coef_[0], *model.intercept_])


def best_threshold(cosines: Floats, same: Sequence[bool]) -> tuple[float, float]:
    """The cosine that best parts the pairs with one sense from the others, and the mean log likelihood of that."""
    model = LogisticRegression(C=100, class_weight="balanced").fit(cosines[:, None], same)
    chances = np.where(same, *model.predict_proba(cosines[:, None]).T[::-1])
    return round(float(-model.intercept_[0] / model.coef_[0, 0]), 2), float(np.log(chances).mean())


def fit_substitutes(names: Sequence[str], tables: Sequence[Floats], counts: Sequence[Floats]) -> Weights:
    """A softmax regression. Each instance has a row of features for each candidate, and how many people gave it."""
    features, groups = np.concatenate(tables), owners(bounds_of(list(map(len, tables))))
    wanted = np.concatenate([own / own.sum() for own in counts])

    def loss(weights: Floats) -> tuple[float, Floats]:
        shares = softmax_within(features @ weights, groups).astype(np.float64)
        value = -wanted @ np.log(shares + 1e-12) + _SUBSTITUTES_PENALTY * weights @ weights
        return float(value), (shares - wanted) @ features + 2 * _SUBSTITUTES_PENALTY * weights

    return _rounded(names, minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x)


def fit_idioms(measures: Sequence[Mapping[str, float]], ratings: Floats) -> Weights:
    """`measures` is empty for a phrase that the corpus lacks."""
    values = [predictors(own) for own in measures if own]
    scaled = ((ratings - ratings.min()) / np.ptp(ratings))[[bool(own) for own in measures]]
    scaler, ridge = rating_regression().fit([list(own.values()) for own in values], scaled)
    weights = ridge.coef_ / scaler.scale_
    return _rounded(["constant", *values[0]], [ridge.intercept_ - weights @ scaler.mean_, *weights])


def _rounded(names: Sequence[str], values: Sequence[float]) -> Weights:
    return {name: float(f"{value:.3g}") for name, value in zip(names, values, strict=True)}
