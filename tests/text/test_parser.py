from operator import eq

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from numpy.lib.stride_tricks import sliding_window_view

from polyseme import Polyseme, PolysemeError
from polyseme.store.default_parser import default_parser
from polyseme.store.folders import cache_folder
from polyseme.text import chunks
from polyseme.text.fast import embedding, tok2vec, transitions
from polyseme.text.fast.int8 import Int8Product
from polyseme.text.parser import Parser
from samples import MONEY, SHORE, STRIKE, VARIED


@pytest.fixture(scope="module")
def shipped():
    return spacy.load(default_parser(cache_folder()), exclude=["ner"])


@pytest.fixture(scope="module")
def stock():
    return Parser(str(default_parser(cache_folder())), cache_folder())


def exact_product(weights, variance, path, neighbours=0):
    def multiply(rows):
        windows = sliding_window_view(rows, (2 * neighbours + 1, rows.shape[1]))
        return windows.reshape(len(windows), -1) @ weights

    return multiply


@pytest.fixture(scope="module")
def unrounded():
    """The default parser, with its products in 32 bits."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (tok2vec, transitions):
            patch.setattr(module, "Int8Product", exact_product)
        parser = Parser(None, cache_folder())
        parser.parse(parser.tokenize(["This makes the layers."]))
    return parser


def annotations(parse):
    return list(zip(parse.tokens.words, parse.tags, parse.pos, parse.lemmas, parse.deps, parse.heads, strict=True))


@pytest.mark.parametrize("which", ["unrounded", "stock"])
def test_tags_lemmas_and_parses_are_spacys_own(which, shipped, request):
    parser = request.getfixturevalue(which)
    parse = parser.parse(parser.tokenize(VARIED))
    docs = list(shipped.pipe(VARIED))
    expected = [
        (token.text, token.tag_, token.pos_, token.lemma_, token.dep_, first + token.head.i)
        for doc, first in zip(docs, parse.tokens.text_bounds, strict=False)
        for token in doc
    ]
    assert annotations(parse) == expected


@given(st.lists(st.sampled_from(" ".join(VARIED).split()), min_size=1, max_size=25))
def test_the_fast_path_agrees_with_spacy_on_any_order_of_words(unrounded, stock, words):
    tokens = unrounded.tokenize([" ".join(words)])
    assert annotations(unrounded.parse(tokens)) == annotations(stock.parse(tokens))


def test_eight_bits_seldom_change_a_token(parser, stock):
    tokens = parser.tokenize([*VARIED, *MONEY, *SHORE])
    assert np.mean(list(map(eq, annotations(parser.parse(tokens)), annotations(stock.parse(tokens))))) > 0.98


@given(st.lists(st.sampled_from(VARIED), min_size=2, max_size=60))
def test_a_parse_does_not_depend_on_its_batch(parser, texts):
    together, alone = (parser.parse(parser.tokenize(own)) for own in (texts, texts[:1]))
    assert annotations(together)[: len(alone.tags)] == annotations(alone)


def test_an_8_bit_product_worked_by_hand(tmp_path):
    """Inputs are rounded to tenths and clipped at 12.7, and this column's weights to whole numbers."""
    weights = np.array([[63], [-1.2], [10]], np.float32)
    multiply = Int8Product(weights, (12.8 / 5.5) ** 2, tmp_path / "product.h5", neighbours=1)
    products = multiply(np.array([[1], [2.04], [-0.3], [99]], np.float32))
    assert products.ravel() == pytest.approx([63 - 2 - 3, 126 + 0.3 + 127], rel=1e-5)


def test_only_the_sentences_asked_for_are_parsed(parser):
    tokens = parser.tokenize(["It rained. We stayed in. Nobody called."])
    parse = parser.parse(tokens, np.array([1]))
    assert [word for word, tag in zip(tokens.words, parse.tags, strict=True) if tag] == [
        "We",
        "stayed",
        "in",
        ".",
    ]


def test_ever_new_words_leave_every_cache_bounded(monkeypatch):
    monkeypatch.setattr(chunks, "_CAPACITY", 500)
    monkeypatch.setattr(embedding, "_CAPACITY", 500)
    parser = Parser(None, cache_folder())
    before = annotations(parser.parse(parser.tokenize([STRIKE])))
    vocabulary = len(set(parser._nlp.vocab)), len(parser._nlp.vocab.strings)
    for batch in range(30):
        parser.parse(parser.tokenize([" ".join(f"zq{batch}x{n}s" for n in range(150))]))
    assert len(parser.split_chunks._known) <= 650
    assert len(parser._pipeline._encode._embedding._row_of) <= 500
    assert len(parser._nlp.get_pipe("lemmatizer").cache) <= 1
    assert len(set(parser._nlp.vocab)) == vocabulary[0]
    assert len(parser._nlp.vocab.strings) <= vocabulary[1] + 50
    assert annotations(parser.parse(parser.tokenize([STRIKE]))) == before


def test_another_pipeline_serves(polyseme, tmp_path):
    other = Polyseme(parser=default_parser(cache_folder()), home=tmp_path)
    assert other.token_vector(STRIKE, word="strike")[0].clues == polyseme.token_vector(STRIKE, word="strike")[0].clues


def test_a_pipeline_that_cannot_serve_is_named(tmp_path):
    with pytest.raises(PolysemeError, match="no_such_pipeline cannot be loaded"):
        Polyseme(parser="no_such_pipeline")
    spacy.blank("de").to_disk(tmp_path)
    with pytest.raises(PolysemeError, match="language en, and the parser de_"):
        Polyseme(parser=tmp_path)


def test_an_arc_that_crosses_another_is_spacys_own(parser, stock):
    tokens = parser.tokenize(["It rained.", "What did you want to eat?", "Which shop did she buy it from?", "It did."])
    parse = parser.parse(tokens)
    assert annotations(parse) == annotations(stock.parse(tokens))
    assert tokens.words[parse.heads[tokens.words.index("What")]] == "eat"


def test_a_full_cache_keeps_the_words_that_came_first(monkeypatch):
    monkeypatch.setattr(chunks, "_CAPACITY", 10)
    parser = Parser(None, cache_folder())
    for word in ["the", *(f"w{n}" for n in range(40))]:
        parser.tokenize([word])
    assert {"the", "w39"} <= parser.split_chunks._known.keys()
    assert "w20" not in parser.split_chunks._known
