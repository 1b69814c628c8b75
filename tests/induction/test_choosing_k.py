import numpy as np
from scipy.spatial.distance import cdist

from polyseme.induction.choosing_k import by_silhouette

# Three tight pairs on a line.
POINTS = np.array([[0.0], [0.1], [5], [5.1], [10], [10.1]])
CUTS = {2: np.array([0, 0, 1, 1, 1, 1]), 3: np.array([0, 0, 1, 1, 2, 2])}


def test_silhouette_takes_the_best_cut():
    assert by_silhouette(POINTS @ POINTS.T, cdist(POINTS, POINTS), CUTS.get).tolist() == CUTS[3].tolist()


def test_silhouette_leaves_evenly_spread_points_whole():
    assert not by_silhouette(np.eye(6), 1 - np.eye(6), CUTS.get).any()
