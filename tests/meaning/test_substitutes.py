import csv
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import PolysemeError


def marked(sentence, **fields):
    text = re.sub(r"[][]", "", sentence)
    return {"text": text, "start": sentence.index("["), "end": sentence.index("]") - 1, **fields}


def words(row):
    return [one.word for one in row.substitutes]


def pasted(text, row, substitute):
    before = text[: row.start]
    if substitute.article:
        before = re.sub(r"\w+ $", f"{substitute.article} ", before)
    return before + substitute.form + text[row.end :]


def test_substitutes_follow_the_context(polyseme):
    texts = ["She is a bright student.", "The bright light hurt her eyes."]
    ranked = polyseme.substitutes(
        [{"text": text, "candidates": ["shining", "clever", "flurbex"]} for text in texts], word="bright"
    )
    assert [row.substitutes[0].word for row in ranked] == ["clever", "shining"]
    assert sum(one.score for one in ranked[0].substitutes) == pytest.approx(1, abs=1e-4)
    offered = words(polyseme.substitutes("The company will run the hotel.", word="run")[0])
    assert (offered[0], "run" in offered) == ("operate", False)


@pytest.mark.parametrize(
    ("sentence", "candidate", "expected"),
    [
        ("She [purchased] a car.", "buy", "She bought a car."),
        ("She has [purchased] a car.", "take", "She has taken a car."),
        ("She [purchased] a car.", "take", "She took a car."),
        ("She [purchased] a car.", "acquired", "She acquired a car."),
        ("Yesterday he [put] the book down.", "lay", "Yesterday he laid the book down."),
        ("He [quits] every job.", "give up", "He gives up every job."),
        ("They are [ending] the talks.", "stop", "They are stopping the talks."),
        ("They [seemed] happy.", "be", "They were happy."),
        ("I [seem] happy.", "be", "I am happy."),
        ("The [kids] played.", "child", "The children played."),
        ("Our [opinions] differ.", "point of view", "Our points of view differ."),
        ("The [sheep] were grazing.", "animal", "The animals were grazing."),
        ("The [news] is good.", "report", "The report is good."),
        ("She is [brighter] than me.", "intelligent", "She is more intelligent than me."),
        ("She is [brighter] than me.", "good", "She is better than me."),
        ("It is the [largest] city.", "big", "It is the biggest city."),
        ("[Cars] are dear.", "automobile", "Automobiles are dear."),
        ("STOCK MARKETS [FELL] AGAIN", "sink", "STOCK MARKETS SANK AGAIN"),
        ("We watched [TV] all night.", "television", "We watched television all night."),
        ("She is a [bright] student.", "intelligent", "She is an intelligent student."),
        ("An [odd] thing happened.", "unique", "A unique thing happened."),
    ],
)
def test_a_form_can_be_pasted_in(polyseme, sentence, candidate, expected):
    instance = marked(sentence, candidates=[candidate])
    (row,) = polyseme.substitutes([instance])
    assert (words(row), pasted(instance["text"], row, row.substitutes[0])) == ([candidate], expected)


@pytest.mark.quality
@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("He [gave] it up last year.", "He abandoned it last year."),
        ("The meeting [took] place on Monday.", "The meeting occurred on Monday."),
        ("The [children] were playing.", "The kids were playing."),
        ("We need a [bigger] table.", "We need a larger table."),
        ("He [rarely] visits.", "He seldom visits."),
        ("They moved to a [smaller] flat.", "They moved to a tinier flat."),
        ("Her [tweet] went viral.", "Her message went viral."),
        ("She [texted] me at noon.", "She messaged me at noon."),
    ],
)
def test_a_row_covers_all_that_is_replaced(polyseme, sentence, expected):
    (row,) = polyseme.substitutes([instance := marked(sentence)], top=3)
    assert expected in [pasted(instance["text"], row, one) for one in row.substitutes]


@pytest.mark.quality
def test_a_multiword_has_one_row(polyseme):
    rows = polyseme.substitutes("The meeting took place on Monday.")
    assert [row.word for row in rows] == ["meeting", "took place", "Monday"]


@pytest.mark.parametrize("part", ["dev", "test"])
def test_no_opposite_is_offered(polyseme, part):
    with Path(__file__).with_name(f"opposites-{part}.tsv").open() as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    rows = polyseme.substitutes([marked(case["sentence"]) for case in cases], top=5)
    offered = {c["sentence"]: set(c["opposites"].split()) & set(words(r)) for c, r in zip(cases, rows, strict=True)}
    assert {sentence: found for sentence, found in offered.items() if found} == {}
    assert sum(bool(row.substitutes) for row in rows) >= 0.95 * len(cases)


def test_an_opposite_that_is_given_comes_last(polyseme):
    (row,) = polyseme.substitutes([marked("I am [happy].", candidates=["unhappy", "sad", "flurbex", "glad"])])
    assert words(row)[:2] == ["glad", "flurbex"]


@pytest.mark.parametrize(
    ("sentence", "alternatives"),
    [
        ("She is a [bright] student.", "black white"),
        ("He wore a [red] shirt.", "blue green yellow"),
        ("I have a [dog].", "cat horse poodle"),
        ("It is a [weekly] paper.", "daily monthly annual"),
        ("My [brother] teaches.", "sister father"),
        ("I [trust] my doctor.", "rely"),
    ],
)
def test_no_alternative_is_offered(polyseme, sentence, alternatives):
    (row,) = polyseme.substitutes([marked(sentence)], top=100)
    assert set(words(row)) & set(alternatives.split()) == set()
    assert row.substitutes or row.fallback == "no_substitutes"


@pytest.mark.parametrize(
    ("sentence", "fallback"),
    [
        ("We met [Mary] there.", "name"),
        ("We flew to [Paris].", "name"),
        ("Tim [Cook] spoke first.", "name"),
        ("[Apple] released a new phone.", "name"),
        ("I have [two] dogs.", "function_word"),
        ("It is on [the] hill.", "function_word"),
        ("The [flurbex] hummed.", "unknown_word"),
    ],
)
def test_some_words_have_no_substitutes(polyseme, sentence, fallback):
    (row,) = polyseme.substitutes([marked(sentence)])
    assert (row.substitutes, row.fallback) == ([], fallback)


@pytest.mark.quality
def test_a_domain_chooses_the_sense(polyseme):
    instance = marked("The [fan] was there.")
    assert "enthusiast" in words(polyseme.substitutes([instance], domain="sport")[0])
    assert "enthusiast" not in words(polyseme.substitutes([instance])[0])
    with pytest.raises(PolysemeError, match="There is no domain"):
        polyseme.substitutes([instance], domain="cookery")


@given(st.lists(st.text(min_size=1, max_size=8).map(str.strip).filter(bool), min_size=1, max_size=4, unique=True))
def test_any_candidates_come_back_once_each(polyseme, candidates):
    sentences = ["She [bought] it.", "They are [brighter].", "A [dog] barked.", "Two [dogs] barked."]
    for row in polyseme.substitutes([marked(sentence, candidates=candidates) for sentence in sentences]):
        assert sorted(words(row)) == sorted(candidates)


def test_a_row_does_not_depend_on_its_batch(polyseme):
    instances = [
        marked("She [bought] it."),
        marked("We met [Mary]."),
        marked("A [big] dog.", candidates=["large", "a"]),
    ]
    alone = [words(polyseme.substitutes([instance])[0]) for instance in instances]
    assert list(map(words, polyseme.substitutes(instances))) == alone


@pytest.mark.quality
@pytest.mark.parametrize(("word", "wanted"), [("major", "significant"), ("issue", "question")])
def test_neighbours_of_a_like_sense_serve_where_wordnet_links_nothing(polyseme, word, wanted):
    (row,) = polyseme.substitutes("This is a major issue for us.", word=word)
    assert wanted in [one.word for one in row.substitutes]


@pytest.mark.parametrize("instance", ["Click it with the mouse xqzt.", {"text": "They xqzt it.", "word": "xqzt"}])
def test_a_word_with_no_sense_is_answered_in_a_domain_too(polyseme, instance):
    rows = polyseme.substitutes([instance], domain="finance")
    assert (rows[-1].word, rows[-1].substitutes) == ("xqzt", [])
