"""One linear classifier over the senses of a word."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from polyseme.core.arrays import Array, Floats, find_keys
from polyseme.features.design import DesignMatrix
from polyseme.features.matrix import Features
from polyseme.tagging.supervised.calibration import fit_sharpness, log_odds_direction
from polyseme.tagging.supervised.ridge import MOST_FOR_DUAL, fit_ridge


@dataclass(frozen=True)
class Classifier:
    """Weights have a column for each label, and their scores go straight into a softmax."""

    labels: list[str]
    dense: Floats
    keys: Array
    named: Floats
    bias: Floats

    def probabilities(self, features: Features) -> Floats:
        if len(self.labels) == 1:
            return np.ones((len(features), 1), np.float32)
        scores = DesignMatrix(features.dense, features.named(self.keys)).times(self.dense, self.named) + self.bias
        probabilities: Floats = softmax(scores, axis=1)
        return probabilities

    def gradients(self, features: Features, probabilities: Floats) -> tuple[Floats, Floats]:
        """How each dense and each named feature moves the log-odds of its row's best label."""
        targets = np.repeat(np.arange(len(features)), len(self.labels))
        direction = log_odds_direction(probabilities.ravel(), targets).reshape(probabilities.shape)
        places, known = find_keys(self.keys, features.keys)
        rows = features.entries(np.arange(len(features)))[0]
        named = np.zeros(len(places), np.float32)
        named[known] = np.einsum("ij,ij->i", self.named[places[known]], direction[rows[known]])
        return direction @ self.dense.T if len(self.dense) else np.zeros_like(features.dense), named


def train_classifier(features: Features, senses: Sequence[Sequence[str]]) -> tuple[Classifier, Floats]:
    """Also gives each instance's held-out result: 1 if right, 0 if wrong, NaN if it could not be tried.

    `features` are centred in place, since they can take gigabytes.
    """
    labels = sorted({label for given in senses for label in given})
    results = np.full(len(senses), np.nan)
    if len(labels) == 1:
        no_weights = np.zeros((0, 1), np.float32)
        return Classifier(labels, no_weights, np.zeros(0, np.int64), no_weights, np.zeros(1, np.float32)), results
    is_right = np.array([[label in given for label in labels] for given in senses])
    targets = is_right.astype(np.float64)

    keys, counts = np.unique(features.keys, return_counts=True)
    if len(features) > MOST_FOR_DUAL:
        keys = keys[counts > 1]
    centre = features.dense.mean(axis=0)
    design = DesignMatrix(np.subtract(features.dense, centre, out=features.dense), features.named(keys))
    fit = fit_ridge(design, targets)

    # An instance that alone shows its sense cannot be got right when it is held out.
    fair = (is_right & (is_right.sum(axis=0) > 1)).any(axis=1)[fit.held_out]
    tried, scores = fit.held_out[fair], fit.held_out_scores[fair]
    results[tried] = is_right[tried, scores.argmax(axis=1)]
    coefficients = fit.coefficients * fit_sharpness(scores, is_right[tried])
    dense, named = design.combine(coefficients)
    bias = (coefficients.sum(axis=0) - centre @ dense).astype(np.float32)
    return Classifier(labels, dense, keys, named, bias), results
