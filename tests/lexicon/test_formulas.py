"""Each published formula against values worked by hand or in its paper."""

import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from polyseme.core.headwords import Headword, HeadwordList
from polyseme.core.tables import Table, stored_table, with_sparse
from polyseme.lexicon.compositionality.association import association
from polyseme.lexicon.compositionality.phrasal_verbs import phrasal_measures
from polyseme.lexicon.preferences.tree_cut import tree_cut
from polyseme.lexicon.preferences.type_cover import by_types
from polyseme.lexicon.prevalence import Ranking, votes
from polyseme.lexicon.proximity import Proximity
from polyseme.lexicon.relations import RELATIONS, Triples, pack
from polyseme.lexicon.thesaurus import Thesaurus
from polyseme.lexicon.triple_index import index_triples
from polyseme.vectors.discsubs import divergence_from_uniform
from polyseme.wordnet.pagerank import DAMPING, PageRank, Seeds
from polyseme.wordnet.relatedness import jcn, lesk


def lin(weights):
    """With weights M and their pattern B: (M Bᵀ + B Mᵀ) over the sums of both rows."""
    shared = weights @ (weights > 0).T
    similarities = (shared + shared.T) / np.maximum(weights.sum(axis=1)[:, None] + weights.sum(axis=1), 1e-9)
    np.fill_diagonal(similarities, 0)
    return similarities


@given(st.integers(0, 10_000))
def test_lins_measure_over_relations(seed):
    counts = np.random.default_rng(seed).poisson(1.5, (5, 2, 5))
    margins = np.zeros((5, len(RELATIONS), 2), np.int64)
    margins[:, :2] = np.stack([counts.sum(axis=2), counts.sum(axis=0).T], axis=2)
    nouns = HeadwordList.of(Headword("n", lemma) for lemma in "abcde")
    triples = Triples(nouns, np.full(5, 99), 5, pack(*counts.nonzero()), counts[counts > 0], margins)
    expected = counts.sum(axis=2, keepdims=True) * counts.sum(axis=0) / np.maximum(counts.sum(axis=(0, 2)), 1)[:, None]
    information = np.log(np.maximum(counts / np.maximum(expected, 1e-9), 1))
    # Whether a feature with no information at all is shared is a matter of rounding.
    assume(not np.isclose(counts, expected)[counts > 0].any())
    weights = np.hstack([information.reshape(5, -1), information.T.reshape(5, -1)])
    thesaurus = Thesaurus(index_triples(triples))
    np.testing.assert_allclose([thesaurus.similarities(word) for word in range(5)], lin(weights), atol=1e-3)


@given(arrays(np.uint8, (4, 6), elements=st.sampled_from([0, 0, 1, 7, 255])), st.booleans())
def test_lins_measure_over_proximity(codes, is_sparse):
    # The first row fills the long gap that the others must bridge.
    codes = np.hstack([codes[:, :3], np.eye(4, 1, dtype=np.uint8).repeat(600, axis=1), codes[:, 3:]])
    table = stored_table(with_sparse("ppmi", {"ppmi": codes}), "ppmi", 1) if is_sparse else Table(codes, 1)
    numbers, scores = Proximity(list("abcd"), [], table).neighbours(0, np.arange(4), 4)
    expected = lin(codes.astype(float))[0]
    np.testing.assert_allclose(scores, np.sort(expected[expected > 0])[::-1], rtol=1e-5)
    np.testing.assert_allclose(scores, expected[numbers], rtol=1e-5)


def test_prevalence_of_the_senses_of_star():
    by_neighbour = [(0.42, 0.01, 0, 0.03), (0.53, 0.01, 0, 0.03), (0.02, 0.68, 0.02, 0.21), (0.01, 0.10, 0.78, 0.01)]
    shared = votes(np.array([0.22, 0.12, 0.08, 0.03]), np.array(by_neighbour).T)
    np.testing.assert_allclose(shared.sum(axis=1), [0.3145, 0.0687, 0.0277, 0.0391], atol=1e-4)
    assert Ranking(["a"], np.array([[2.0], [1.0], [1.0]])).entropy() == pytest.approx(1.5)


def test_jcn_and_lesk():
    # A root (0) above an animal (1) above a cat (2) and a dog (3), and a stone (4) under the root.
    information = np.array([0, 2, 5, 4, 3.0])
    above = sparse.csr_array([[1, 1, 1, 0, 0], [1, 1, 0, 1, 0], [1, 0, 0, 0, 1]])
    scores = jcn(information, above[[0]], above, information[[2]], information[2:])
    np.testing.assert_allclose(scores, [[2, 1 / (5 + 4 - 2 * 2), 1 / (5 + 3)]])
    assert lesk(above[[0]], above[[1]]) == pytest.approx(2 / 3)


def test_the_tree_cut_of_li_and_abe():
    # Seven leaves, then BIRD, INSECT and ANIMAL. Costs here count one class more than the paper's.
    parents, counts = np.array([7, 7, 7, 7, 8, 8, 8, 9, 9, -1]), np.array([0, 2, 2, 4, 0, 2, 0, 0, 0, 0.0])
    leaves, branches = np.array([1] * 7 + [4, 3, 7]), np.array([1] * 7 + [4, 3, 2])
    whole, costs = tree_cut(parents, counts, leaves, branches)
    one_class = math.log2(10) / 2
    assert whole[7:].tolist() == [True, True, False]
    assert costs[-1] - one_class == pytest.approx(28.05, abs=0.005)
    assert costs[:7].sum() - one_class == pytest.approx(29.19, abs=0.005)
    assert tree_cut(np.array([-1]), np.array([10.0]), np.array([7]), np.array([99]))[1][0] - one_class == pytest.approx(
        28.07, abs=0.005
    )


def test_a_class_needs_two_types_however_common_one_is():
    # Of hat, bread, cake, pie and soup: one class holds only hat, one three foods, one two of which one is taken.
    holds = sparse.csr_array([[1, 0, 0, 0, 0], [0, 1, 1, 1, 0], [0, 0, 0, 1, 1.0]])
    classes = by_types(np.arange(3), holds, np.array([50, 10, 10, 20, 10]))
    assert (classes.names.tolist(), classes.probabilities.tolist()) == ([1], [0.4])


def test_the_measures_of_a_phrasal_verb():
    of_phrasal = {"gobble up": 0.3, "eat": 0.2, "devour": 0.1, "use up": 0.05}
    measures = phrasal_measures("eat", "up", of_phrasal, {"devour": 0.4, "gobble": 0.3, "drink up": 0.1})
    assert {name: value for name, value in measures.items() if not name.endswith(("50", "00"))} == {
        "overlap_30": 1,
        "overlap_s_30": 2,
        "sameparticle": 2,
        "sameparticle_minus_simplex": 1,
        "simplex_as_neighbour": 1,
        "rank_of_simplex": 2,
        "score_of_simplex": 0.2,
    }


def test_association():
    # The table is 20, 10, 20, 50, where 12, 18, 28, 42 are expected.
    cells = [(20, 12), (10, 18), (20, 28), (50, 42)]
    assert association(20, 30, 40, 100) == pytest.approx(
        {
            "pmi": math.log2(20 / 12),
            "chi_squared": sum(64 / expected for _, expected in cells),
            "log_likelihood": 2 * sum(seen * math.log(seen / expected) for seen, expected in cells),
        }
    )


def test_the_divergence_of_a_substitute():
    # At depth 8, distances of 1 and 7 are similarities of log 8 and log 2: three quarters and a quarter.
    assert divergence_from_uniform(np.array([1, 7]), 8) == pytest.approx(0.75 * math.log(1.5) + 0.25 * math.log(0.5))
    assert divergence_from_uniform(np.array([3, 3, 3]), 8) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("remembered", [1, 1_000])
def test_pushing_gives_personalised_pagerank(remembered):
    links = np.triu(np.random.default_rng(0).random((12, 12)) < 0.3, 1) | np.eye(12, k=1, dtype=bool)
    graph = (links | links.T).astype(float)
    exact = (1 - DAMPING) * np.linalg.inv(np.eye(12) - DAMPING * graph / graph.sum(axis=0))
    links = sparse.csr_array(graph)
    pagerank = PageRank(links.indptr.astype(np.int32), links.indices.astype(np.uint32), 2e-5, remembered)
    # Twelve sets of one seed, then one of two, and an empty one.
    seeds = Seeds(
        np.array([*range(13), 14, 14]), np.array([*range(12), 0, 5], np.int32), np.array([1] * 12 + [0.25, 0.75])
    )
    expected = np.column_stack([exact, 0.25 * exact[:, 0] + 0.75 * exact[:, 5], np.zeros(12)])
    for nodes in np.array([[3, 7, 3], [7, 0, 3]], np.int32):
        ranks = pagerank.ranks(nodes, 14 * np.arange(4), np.tile(np.arange(14), 3), seeds)
        np.testing.assert_allclose(ranks.reshape(3, 14), expected[nodes], atol=3e-4)
    np.testing.assert_allclose(pagerank.stationary(np.arange(12)), graph.sum(axis=0) / graph.sum())
