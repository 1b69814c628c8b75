"""How well a clustering matches given senses. Purity alone misleads, so baselines stand beside it."""

from collections.abc import Sequence
from dataclasses import astuple

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn import metrics

from polyseme.core.arrays import Ints
from polyseme.schema.results import Agreement, ClusterScores

_RANDOM_RUNS = 5


def agreement(senses: Ints, clusters: Ints) -> Agreement:
    table = metrics.cluster.contingency_matrix(senses, clusters)
    (_, merged), (split, together) = metrics.pair_confusion_matrix(senses, clusters)
    pairs = 2 * together + merged + split
    return Agreement(
        ari=float(metrics.adjusted_rand_score(senses, clusters)),
        v_measure=float(metrics.v_measure_score(senses, clusters)),
        paired_f=float(2 * together / pairs) if pairs else 1.0,
        # As in Akkaya et al. (2012), this is the accuracy of the best one-to-one mapping.
        purity=float(table[linear_sum_assignment(table, maximize=True)].sum() / len(senses)),
    )


def cluster_scores(labels: Sequence[str], clusters: Ints) -> ClusterScores:
    senses = np.unique(labels, return_inverse=True)[1]
    draws = np.random.default_rng(0).integers(clusters.max() + 1, size=(_RANDOM_RUNS, len(senses)))
    by_chance = np.mean([astuple(agreement(senses, draw)) for draw in draws], axis=0)
    baselines = {
        "one_cluster": agreement(senses, np.zeros_like(senses)),
        "random": Agreement(*by_chance.tolist()),
    }
    return ClusterScores(*astuple(agreement(senses, clusters)), baselines)  # type: ignore[call-arg]
