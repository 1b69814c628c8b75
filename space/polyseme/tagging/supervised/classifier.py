"""One linear classifier over the senses of a word."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from polyseme.core.arrays import Floats, Mask, lengths
from polyseme.features.design import DesignMatrix
from polyseme.features.matrix import Features
from polyseme.features.quantisation import QuantisedRows
from polyseme.tagging.supervised.calibration import fit_temperature
from polyseme.tagging.supervised.label_prior import trust
from polyseme.tagging.supervised.novelty import fit_prototypes, novelty
from polyseme.tagging.supervised.ridge import MOST_FOR_DUAL, PENALTY, fit_ridge, penalty_for
from polyseme.tagging.supervised.weights import Weights


@dataclass(frozen=True)
class Classifier:
    """`weights` give the log-odds of each label but the first against the first, and then each prototype's product."""

    labels: list[str]
    weights: Weights
    bias: Floats
    temperature: float
    """The one that the log-odds have been calibrated with."""
    radius: float

    def predict(self, features: Features) -> tuple[Floats, Floats]:
        """Each row's probability for each label, and its novelty."""
        values, scores = self.weights.apply(features), np.zeros((len(features), len(self.labels)), np.float32)
        scores[:, 1:] = values[:, : len(self.bias)] + self.bias
        return scipy.special.softmax(scores, axis=1), novelty(values[:, len(self.bias) :], self.radius)

    def feature_weights(self, features: Features, direction: Floats) -> tuple[Floats, Floats]:
        """The weight of each feature in its row's sum of `direction` × the labels' scores. Directions sum to 0."""
        return self.weights.gradient(features, direction[:, 1:])


def train_classifier(
    features: Features, senses: Sequence[Sequence[str]], topics_of: Callable[[list[str]], Floats] | None = None
) -> tuple[Classifier, Floats]:
    """Also gives each instance's held-out result: 1 if right, 0 if wrong, NaN if it could not be tried.

    `features` that are not quantised are centred in place. `topics_of` gives each label's topical vector, for
    features that begin with the context's.
    """
    labels = sorted({label for given in senses for label in given})
    is_right, columns = np.zeros((len(senses), len(labels)), np.bool_), {label: at for at, label in enumerate(labels)}
    for row, given in enumerate(senses):
        is_right[row, [columns[label] for label in given]] = True
    keys, counts = np.unique(features.keys, return_counts=True)
    rows = QuantisedRows(features.dense) if features.is_quantised else features.dense
    if len(features) > MOST_FOR_DUAL:
        design = DesignMatrix(rows, features.sparse_columns(keys := keys[counts > 1]))
    else:
        design = DesignMatrix(rows[:], features.sparse_columns(keys))
    prototypes = fit_prototypes(design, is_right)
    prior: Floats = np.zeros((len(prototypes.dense), len(labels)), np.float32)
    if topics_of and len(labels) > 1 and len(design) <= MOST_FOR_DUAL:
        topics = topics_of(labels).T
        # The block has been scaled by its weight in the blend, which the length of its rows shows.
        prior[: len(topics)] = topics / lengths(design.dense[:][:, : len(topics)]).min()
    design, centre = design.centred()
    coefficients, prior, temperature, results = _fit_scores(design, is_right, prior)
    coefficients, prior = ((scores[:, 1:] - scores[:, :1]) / temperature for scores in (coefficients, prior))
    dense, sparse = design.combine(coefficients)
    dense += prior
    bias = (coefficients.sum(axis=0) - centre @ dense).astype(np.float32)
    weights = Weights.quantised(np.hstack([dense, prototypes.dense]), keys, np.hstack([sparse, prototypes.sparse]))
    return Classifier(labels, weights, bias, temperature, prototypes.radius), results


def _fit_scores(design: DesignMatrix, is_right: Mask, prior: Floats) -> tuple[Floats, Floats, float, Floats]:
    """Each label's score, as the instances' coefficients and a multiple of `prior`; its temperature; the results."""
    targets, results = is_right.astype(np.float64), np.full(len(design), np.nan)
    if is_right.shape[1] == 1:
        return targets, prior, 1, results
    penalty = penalty_for(int(is_right.sum(axis=0).max()))
    if prior.any():
        # The instances explain what the prior leaves over. Ridge regression is linear, so one fit serves any weight.
        cosines = design.dense[:] @ prior
        both, held_out, both_scores = fit_ridge(design, np.hstack([targets, cosines]), penalty)
        (coefficients, for_cosines), (scores, cosine_scores) = np.hsplit(both, 2), np.hsplit(both_scores, 2)
        weight = trust(targets, cosines, coefficients, for_cosines)
        coefficients, prior = coefficients - weight * for_cosines, weight * prior
        scores = scores + weight * (cosines[held_out] - cosine_scores)
    else:
        coefficients, held_out, scores = fit_ridge(design, targets, penalty)
    # An instance that alone shows its sense cannot be got right when it is held out.
    fair = (is_right & (is_right.sum(axis=0) > 1)).any(axis=1)[held_out]
    tried, scores = held_out[fair], scores[fair]
    results[tried] = is_right[tried, scores.argmax(axis=1)]
    # A larger penalty shrinks the scores by about this much, which the prior on the temperature must allow for.
    shrinkage = (PENALTY / penalty) ** 0.25
    return coefficients, prior, shrinkage * fit_temperature(scores / shrinkage, is_right[tried]), results
