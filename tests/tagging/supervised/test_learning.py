import numpy as np
import pytest
from scipy import sparse
from scipy.special import softmax

from polyseme.features.design import DesignMatrix
from polyseme.induction.agreement import agreement
from polyseme.tagging.supervised import ridge
from polyseme.tagging.supervised.calibration import fit_temperature


@pytest.fixture
def problem():
    random = np.random.default_rng(1)
    rows = np.hstack([random.normal(size=(60, 5)), random.random((60, 8)) < 0.2]).astype(np.float32) / 3
    design = DesignMatrix(rows[:, :5], sparse.csr_array(rows[:, 5:]))
    return np.hstack([rows, np.ones((60, 1))]), design, np.eye(3)[rows[:, :3].argmax(axis=1)]


def textbook(rows, targets):
    return np.linalg.solve(rows.T @ rows + ridge.PENALTY * np.eye(rows.shape[1]), rows.T @ targets)


def test_leave_one_out_scores_are_those_of_refitting(problem):
    rows, design, targets = problem
    refitted = [rows[at] @ textbook(np.delete(rows, at, 0), np.delete(targets, at, 0)) for at in range(60)]
    np.testing.assert_allclose(ridge.fit_ridge(design, targets).held_out_scores, refitted, atol=1e-3)


def test_many_instances_are_fitted_to_the_same_weights(problem, monkeypatch):
    rows, design, targets = problem
    monkeypatch.setattr(ridge, "MOST_FOR_DUAL", 10)
    monkeypatch.setattr(ridge, "_SKETCHED", 5)
    fit = ridge.fit_ridge(design, targets)
    np.testing.assert_allclose(rows @ rows.T @ fit.coefficients, rows @ textbook(rows, targets), atol=0.05)
    without = textbook(np.delete(rows, fit.held_out, 0), np.delete(targets, fit.held_out, 0))
    np.testing.assert_allclose(fit.held_out_scores, rows[fit.held_out] @ without, atol=0.05)


def test_calibration_recovers_the_true_sharpness():
    random = np.random.default_rng(2)
    scores = random.random((4000, 3))
    truth = random.multinomial(1, softmax(scores * 3, axis=1)).astype(bool)
    assert 1 / fit_temperature(scores, truth) == pytest.approx(3, rel=0.1)


def test_agreement_worked_by_hand():
    # Of 15 pairs, 7 share a sense, 6 share a cluster, and 4 share both; 7 * 6 / 15 would by chance.
    scores = agreement(np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 1, 1]))
    assert scores.paired_f == pytest.approx(2 * 4 / (7 + 6))
    assert scores.ari == pytest.approx((4 - 2.8) / (6.5 - 2.8))
    assert scores.purity == pytest.approx(5 / 6)
    assert agreement(np.zeros(4, int), np.array([0, 0, 0, 1])).purity == 0.75
