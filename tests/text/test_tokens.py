from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme.text import chunks
from polyseme.text.markup import visible
from polyseme.text.sentences import LONGEST_SENTENCE


def sentences(tokens):
    return [" ".join(tokens.words[start:end]) for start, end in pairwise(tokens.sentence_bounds)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It fell. Dr. Lee saw it.", ["It fell .", "Dr. Lee saw it ."]),
        ('He said "Stop." Then he left.', ['He said " Stop . "', "Then he left ."]),
        ('"Why?" she asked.', ['" Why ? " she asked .']),
        ("A heading\n\nA line\nthat wraps.", ["A heading", "A line that wraps ."]),
        ("A heading\r\n\r\nMore.", ["A heading", "More ."]),
        ("I DON'T KNOW. NASA knows.", ["I do n't know .", "NASA knows ."]),
        ("the ﬁrst cafe\u0301 ba\u00adnk", ["the first café bank"]),
        ("They wed, and lost the id.", ["They wed , and lost the id ."]),
    ],
)
def test_sentences_and_words(parser, text, expected):
    assert sentences(parser.tokenize([text])) == expected


def test_text_tokenised_before_is_spaced_like_plain_text(parser):
    plain, spread = (parser.tokenize([text]) for text in ("It isn't (so), Jo's.", "It is n't ( so ) , Jo 's ."))
    assert (plain.words, plain.spaced.tolist()) == (spread.words, spread.spaced.tolist())


def test_a_long_sentence_is_cut_at_a_comma(parser):
    tokens = parser.tokenize(["word " * 150 + ", " + "word " * 400])
    assert tokens.sentence_bounds.tolist() == [0, 151, 151 + LONGEST_SENTENCE, 551]


@given(st.lists(st.text(st.characters() | st.sampled_from(" \n.'-aB<>|[]@"), max_size=120), max_size=4))
def test_tokens_lie_in_order_and_cover_every_letter(parser, texts):
    tokens = parser.tokenize(texts)
    for number, text in enumerate(texts):
        spans = [(tokens.starts[at], tokens.ends[at]) for at in tokens.of_text(number)]
        assert spans == sorted(spans)
        assert all(0 <= start < end <= len(text) for start, end in spans)
        covered = {at for start, end in spans for at in range(start, end)}
        if not visible(text):
            assert {at for at, char in enumerate(text) if char.isalpha() or char.isdecimal()} <= covered
        assert parser.tokenize([text]).words == [tokens.words[at] for at in tokens.of_text(number)]


@given(
    st.from_regex(chunks._PLAIN, fullmatch=True).filter(lambda chunk: len(chunk) < 80)
    | st.sampled_from(["Mrs.", "cannot", '(Calif."', "cos,", "dont.", "let's", "ex-Gov.", "Lee's),"])
)
def test_the_quick_path_for_plain_words_splits_as_spacy_does(parser, chunk):
    tokens = parser.tokenize([chunk])
    assert list(zip(tokens.words, tokens.norms, strict=True)) == [
        (t.text, t.norm_) for t in parser._nlp.tokenizer(chunk)
    ]
