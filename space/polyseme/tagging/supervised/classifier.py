"""One linear classifier over the senses of a word."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from polyseme.core.arrays import Array, Floats, find_keys
from polyseme.features.design import DesignMatrix
from polyseme.features.matrix import Features
from polyseme.tagging.supervised.calibration import fit_temperature
from polyseme.tagging.supervised.ridge import MOST_FOR_DUAL, fit_ridge


@dataclass(frozen=True)
class Classifier:
    """Weights have a column for each label, and their scores go straight into a softmax."""

    labels: list[str]
    dense: Floats
    keys: Array
    sparse: Floats
    bias: Floats

    def probabilities(self, features: Features) -> Floats:
        scores = (
            DesignMatrix(features.dense, features.sparse_columns(self.keys)).times(self.dense, self.sparse) + self.bias
        )
        probabilities: Floats = softmax(scores, axis=1)
        return probabilities

    def feature_weights(self, features: Features, direction: Floats) -> tuple[Floats, Floats]:
        """The weight of each dense and each sparse feature in its row's sum of `direction` × the labels' scores."""
        places, known = find_keys(self.keys, features.keys)
        rows = features.entries(np.arange(len(features)))[0]
        sparse = np.zeros(len(places), np.float32)
        sparse[known] = np.einsum("ij,ij->i", self.sparse[places[known]], direction[rows[known]])
        return direction @ self.dense.T, sparse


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
    design = DesignMatrix(np.subtract(features.dense, centre, out=features.dense), features.sparse_columns(keys))
    solution = fit_ridge(design, targets)

    # An instance that alone shows its sense cannot be got right when it is held out.
    fair = (is_right & (is_right.sum(axis=0) > 1)).any(axis=1)[solution.held_out]
    tried, scores = solution.held_out[fair], solution.held_out_scores[fair]
    results[tried] = is_right[tried, scores.argmax(axis=1)]
    coefficients = solution.coefficients / fit_temperature(scores, is_right[tried])
    dense, sparse = design.combine(coefficients)
    bias = (coefficients.sum(axis=0) - centre @ dense).astype(np.float32)
    return Classifier(labels, dense, keys, sparse, bias), results
