import pytest

PLAIN = "The crane lifted the steel."


def words(parser, text):
    tokens = parser.tokenize([text])
    return [word for word, is_word in zip(tokens.words, tokens.is_word, strict=True) if is_word]


@pytest.mark.parametrize(
    "text",
    [
        "The <b>crane</b> lifted the <i>steel</i>.",
        '<P class="a crane" hidden>The <a href="/crane?a=1&amp;b">crane</a> lifted<br/>the steel.</P>',
        "The <head>crane</head> lifted the steel.",
        "<!-- a crane --><style>.crane {}</style>The crane <script>if (a<b) crane()</script>lifted the steel.",
        'The [crane](https://example.org/Crane_(machine) "A crane") lifted the steel.',
        "The ![crane](crane.png) lifted the [b]steel[/b].",
        "The crane[1] lifted[^note] the steel.[2][3, 4][citation needed]",
        "The crane¹ lifted the steel.²³",
        "The&nbsp;crane&#32;lifted the st&#x65;el.",
    ],
)
def test_markup_changes_nothing_but_offsets(polyseme, text):
    rows, expected = polyseme.disambiguate(["Before it.", text]), polyseme.disambiguate(["Before it.", PLAIN])
    assert [(row.lemma, row.sense) for row in rows] == [(row.lemma, row.sense) for row in expected]
    (row,) = polyseme.disambiguate(text, word="crane")
    assert text[row.start : row.end] == row.word == "crane"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("|crane|bird|", "crane bird"),
        ("[[crane|bird]] ~~crane~~ **crane** crane†", "crane bird crane crane crane"),
        ("<b>c</b>rane<b>s</b> <a>Home</a><a>News</a>", "cranes Home News"),
        ("caf&eacute; don&#39;t", "café do n't"),
        ("@amazon's #amazon#prime", "amazon 's amazon prime"),
        ("amazon.com (www.amazon.co.uk) https://aws.amazon.com/s3?x=y", "amazon amazon aws amazon"),
        ("jeff@amazon.com", "jeff amazon"),
    ],
)
def test_words_among_marks(parser, text, expected):
    assert words(parser, text) == expected.split()


@pytest.mark.parametrize(
    "text", ["AT&T and R&D; 3 < 4 > 2", "He [sic] has a Ph.D., e.g. in the U.S. [1]", "5 km² at 3.14 a.m. :| <3"]
)
def test_prose_is_split_as_spacy_splits_it(parser, text):
    assert parser.tokenize([text]).words == [token.text for token in parser._nlp.tokenizer(text)]


def test_comparisons_are_no_tag(parser):
    assert words(parser, "if a<b and c>d") == ["if", "a", "b", "and", "c", "d"]


def test_a_block_ends_a_sentence(parser):
    assert parser.tokenize(["<h1>Cranes</h1><td>a bird</td><td>tall</td>"]).sentence_bounds.tolist() == [0, 1, 3, 4]


@pytest.mark.parametrize(
    ("text", "word", "found"),
    [
        ("Ask @amazon now.", "amazon", "amazon"),
        ("Try Amazon.com now.", "amazon", "Amazon"),
        ("Try Amazon.com now.", "amazon.com", "Amazon.com"),
        ("A caf&eacute; shut.", "café", "caf&eacute;"),
        ("I ate <b>ice</b> cream.", "ice cream", "ice</b> cream"),
    ],
)
def test_offsets_are_into_the_text_as_sent(polyseme, text, word, found):
    (row,) = polyseme.token_vector(text, word=word)
    assert text[row.start : row.end] == row.word == found


def test_a_line_of_tags_alone_has_no_rows_and_is_no_error(polyseme):
    assert [row.instance for row in polyseme.disambiguate(["<div>", "A crane.", "</div>"])] == [1]


@pytest.mark.parametrize("opening", ["<!--", "<script>", '<a b="', "[", "](", "](a() ", "&a", "<a b "])
def test_markup_that_never_closes_hides_nothing(parser, opening):
    assert parser.tokenize([opening * 5_000 + " crane"]).words[-1] == "crane"
