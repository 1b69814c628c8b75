import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import shortest_path

from polyseme.text.paths import Tree
from samples import STRIKE, VARIED


@pytest.mark.parametrize(
    ("text", "target", "clue", "path"),
    [
        (STRIKE, "strike", "began", "<dobj"),
        (STRIKE, "strike", "Workers", "<dobj >nsubj"),
        (STRIKE, "strike", "mines", "<dobj >nsubj >prep_at"),
        (STRIKE, "strike", "at", None),
        (STRIKE, "strike", ".", None),
        ("The law was passed by the senate.", "passed", "senate", ">agent"),
        ("She bought apples, pears and figs.", "apples", "pears", ">conj_and"),
        ("She bought apples, pears and figs.", "apples", "figs", ">conj_and"),
        ("She bought apples, pears and figs.", "apples", "and", None),
        ("The bank is steep.", "bank", "steep", "<nsubj"),
        ("The bank is steep.", "bank", "is", "<nsubj >cop"),
        ("He left after eating lunch.", "left", "eating", ">prep_after"),
        ("He ran out of the house.", "ran", "house", ">prep_out_of"),
        ("He left because of the fire.", "left", "fire", ">prep_because_of"),
        ("Cats live in barns and on roofs.", "live", "roofs", ">prep_on"),
    ],
)
def test_collapsed_paths(polyseme, text, target, clue, path):
    clues = polyseme.token_vector(text, word=target, clues={"max_path": 4})[0].clues
    assert {found.word: found.path for found in clues}.get(clue) == path
    assert all(found.length == len(found.path.split()) for found in clues)


@given(st.lists(st.sampled_from(" ".join(VARIED).split()), min_size=1, max_size=30), st.integers(1, 4))
def test_the_search_finds_the_shortest_paths_of_a_forest(parser, words, longest):
    parse = parser.parse(parser.tokenize([" ".join(words)]))
    tree, tokens = Tree(parse), np.arange(len(parse.tokens))
    roots = tree.heads
    for _ in range(8):
        roots = roots[roots]
    assert (tree.heads[roots] == roots).all()

    edges = coo_array((np.ones(len(tokens)), (tokens, tree.heads)), (len(tokens),) * 2)
    distances = shortest_path(edges.toarray(), directed=False)
    paths = tree.paths(tokens, tokens + 1, longest)
    expected = [(a, b, distances[a, b]) for a in tokens for b in tokens if 0 < distances[a, b] <= longest]
    assert sorted(zip(paths.target, paths.token, paths.length, strict=True)) == expected
