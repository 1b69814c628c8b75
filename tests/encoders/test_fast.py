import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polyseme import Polyseme, PolysemeError
from polyseme.encoders.fast.sentences import SentenceStates
from polyseme.encoders.precise import loading
from polyseme.text.word_shapes import word_shapes
from samples import MONEY, SHORE, VARIED

TEXTS = [*VARIED, " ".join(SHORE), "the cat sat on a mat and " * 12]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(TEXTS), min_size=2, max_size=12))
def test_numbers_do_not_depend_on_the_batch(polyseme, texts):
    together, alone = polyseme.disambiguate(texts), [row for text in texts for row in polyseme.disambiguate(text)]
    for one, other in zip(together, alone, strict=True):
        assert [s.probability for s in one.senses] == pytest.approx([s.probability for s in other.senses], abs=1e-4)
        assert [c.weight for c in one.clues] == pytest.approx([c.weight for c in other.clues], abs=1e-4)


def test_shares_worked_by_hand(parser):
    """One layer and one head over three tokens, whose values are 1, 2 and 6 along the direction."""
    attention = np.tile(np.array([0.5, 0.25, 0.25], np.float32), (1, 1, 1, 3, 1))
    values, to_right, to_left = (np.array(own, np.float32)[None, :, None] for own in ([1, 2, 6], [10] * 3, [100] * 3))
    sent, states = [attention, values[None], to_right, to_left], np.zeros((3, 1), np.float32)
    read = SentenceStates(parser.tokenize(["a b c"]), np.zeros(2, int), states, states, np.array([0, 3]), [sent])
    # The mean value under the attention is 2.5.
    shares = read.attribute(np.array([1]), np.ones((1, 1), np.float32)).weight
    assert shares.tolist() == [0.5 * (1 - 2.5) + 10, 0.25 * (2 - 2.5), 0.25 * (6 - 2.5) + 100]


def test_word_shapes(parser):
    tokens = parser.tokenize(['"Ask Ann about it at NASA', "Banks Raise Rates", "ask ann"])
    assert word_shapes(tokens).tolist() == [0, 2, 1, 0, 0, 0, 4, 3, 3, 3, 5, 5]


@pytest.mark.parametrize("model", ["wordnet", "ranking", "bank"])
def test_without_explain_the_senses_are_the_same(polyseme, model):
    full, bare = (polyseme.disambiguate(MONEY[:3], model=model, explain=explain) for explain in (True, False))
    assert any(row.clues for row in full)
    for one, other in zip(full, bare, strict=True):
        assert [(s.label, s.probability) for s in one.senses] == [(s.label, s.probability) for s in other.senses]
        assert (other.clues, [s for s in other.senses if hasattr(s, "definition")]) == ([], [])


@pytest.mark.parametrize("representation", ["token", "type", "compact"])
def test_without_explain_the_vectors_are_the_same(polyseme, representation):
    full, bare = (polyseme.token_vector(MONEY[0], representation=representation, explain=e)[0] for e in (True, False))
    assert np.array_equal(full.vector, bare.vector)
    assert (bool(full.dimensions), bare.dimensions, bare.clues, bare.fallback) == (True, [], [], full.fallback)


def test_without_the_extra_the_error_says_how_to_install_it(home, monkeypatch):
    monkeypatch.setattr(loading, "find_spec", lambda _: None)
    for encoder in ("precise", "auto"):
        with pytest.raises(PolysemeError, match=r"pip install '\.\[precise\]'"):
            Polyseme(home=home).disambiguate(MONEY[0], encoder=encoder)


def test_an_encoder_that_would_be_ignored_is_refused(polyseme):
    for model in ("ranking", "bank"):
        with pytest.raises(PolysemeError, match="Leave out encoder"):
            polyseme.disambiguate(MONEY[0], model=model, encoder="precise")
    with pytest.raises(PolysemeError, match="Only compact vectors"):
        polyseme.token_vector(MONEY[0], encoder="precise")
