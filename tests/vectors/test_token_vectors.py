import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from polyseme import PolysemeError
from polyseme.core.arrays import lengths, strongest, unit
from polyseme.core.tables import Table
from polyseme.core.terms import Terms, pool, removal
from polyseme.vectors.filters import maxzero
from samples import STRIKE, VARIED

BOTH = "They click and catch the mouse."


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Click the mouse.", {}, (506, 0, 306, 0)),
        ("Catch the mouse.", {}, (0, 16, 0, 143)),
        ("Click the mouse.", {"composition": "add"}, (45, 8, 35, 13)),
        ("Catch the mouse.", {"composition": "add"}, (22, 10, 17, 24)),
        ("Catch the mouse.", {"representation": "type"}, (22, 8, 17, 13)),
        ("Catch the mouse.", {"normalize": True}, np.array([0, 16, 0, 143]) / np.hypot(16, 143)),
        (BOTH, {"clues": {"max_path": 1}}, (0, 16, 0, 143)),
        (BOTH, {"clues": {"max_path": 4, "filter": "content"}}, (253, 8, 153, 71.5)),
        (BOTH, {"clues": {"max_path": 4, "filter": "nostop"}}, (253, 8, 153, 71.5)),
        (BOTH, {"clues": {"max_path": 4, "filter": "none"}}, (528 / 3, 24 / 3, 323 / 3, 156 / 3)),
        # catch and click score 1, and they 0. The nearer wins the tie: 6, 3 and 2 elevenths.
        (BOTH, {"clues": {"max_path": 4, "filter": "maxzero", "top": 1}}, (0, 16, 0, 143)),
        (BOTH, {"clues": {"max_path": 4, "filter": "maxzero", "top": 2}}, (253, 8, 153, 71.5)),
        (
            BOTH,
            {"clues": {"max_path": 4, "filter": "maxzero", "top": "weighted"}},
            (1562 / 11, 112 / 11, 952 / 11, 884 / 11),
        ),
    ],
)
def test_worked_values(toy, text, options, expected):
    (row,) = toy.token_vector(text, word="mouse", **options)
    np.testing.assert_allclose(row.vector, expected, rtol=1e-5)
    assert row.fallback is None


def test_clues_and_dimensions_are_shown(toy):
    (row,) = toy.token_vector(BOTH, word="mouse", clues={"filter": "maxzero", "top": 2}, dimensions=2)
    assert [(c.word, c.start, c.score, c.weight) for c in row.clues] == [
        ("catch", 15, 1, 0.5),
        ("click", 5, 1, 0.5),
    ]
    assert [(d.lemma, d.value) for d in row.dimensions] == [("computer", 253), ("button", 153)]


@pytest.mark.parametrize(
    ("text", "word", "expected", "fallback"),
    [
        ("Cats click.", "click", (23, 0, 18, 0), "zero_product"),
        ("The mouse squeaked.", "mouse", (22, 8, 17, 13), "no_clues"),
        ("Cats catch flurbexes.", "flurbex", (0, 1, 0, 20.5), "unknown_word"),
        ("The mouse click was heard.", "mouse click", (22.5, 4, 17.5, 6.5), "no_clues"),
    ],
)
def test_fallbacks(toy, text, word, expected, fallback):
    (row,) = toy.token_vector(text, word=word)
    assert (row.vector.tolist(), row.fallback) == (list(expected), fallback)


def test_top_needs_a_filter_that_scores(toy):
    with pytest.raises(PolysemeError, match="content gives no scores"):
        toy.token_vector(BOTH, clues={"filter": "content", "top": 1})


@given(arrays(np.uint8, (6, 9), elements=st.integers(0, 2)))
def test_maxzero_is_the_papers_formula(matrix):
    target, clues = matrix[0].astype(np.float32), matrix[1:]
    expected = [((target * c == 0).sum() - (target == 0).sum()) / max((c == 0).sum(), 1) for c in clues]
    np.testing.assert_allclose(maxzero(target[None], np.zeros(5, int), clues, np.arange(5)), expected, rtol=1e-6)


@given(arrays(np.float32, (3, 12), elements=st.integers(0, 5)), st.integers(0, 14))
def test_strongest_is_a_stable_sort(rows, count):
    for row, columns in zip(rows, strongest(rows, count)[0], strict=True):
        assert [c for c in columns if c >= 0] == [c for c in np.argsort(-row, kind="stable")[:count] if row[c]]


def test_a_sentence_gets_the_same_vectors_alone_and_in_a_batch(polyseme):
    together = polyseme.token_vector(VARIED)
    alone = [row for text in VARIED for row in polyseme.token_vector(text)]
    assert [row.clues for row in together] == [row.clues for row in alone]
    np.testing.assert_allclose([row.vector for row in together], [row.vector for row in alone], atol=1e-4)


def test_the_bundled_space_tells_senses_apart(polyseme):
    def top(text):
        return {d.lemma for d in polyseme.token_vector(text, word="strike")[0].dimensions}

    assert top(STRIKE) & {"worker", "union", "labor"}
    assert top("Bombers flew an air strike against enemy ships.") & {"aircraft", "attack", "air", "bomb"}
    space = polyseme.info().space
    assert space.rows >= 50_000
    assert space.columns == 2_000


@given(arrays(np.int8, (3, 5), elements=st.integers(-3, 3)))
def test_the_effect_of_a_term_is_that_of_removing_it(codes):
    terms, table = Terms(np.array([0, 0, 1]), np.arange(3), np.float32([1, 0.5, 2])), Table(codes, 0.1)
    gradient, sums = np.float32([[1, -2, 0, 3, 1], [2, 0, 1, -1, 1]]), pool(terms, None, table, 2)
    without = (pool(terms.where(np.arange(3) != term), None, table, 2) for term in range(3))
    expected = [((unit(sums) - unit(less)) * gradient).sum() for less in without]
    np.testing.assert_allclose(removal(terms, None, table, unit(sums), lengths(sums), gradient), expected, atol=2e-3)
