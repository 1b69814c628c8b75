"""Word sketches, and what every lookup tells of the text that answered."""

import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from in_process import run_main
from polyseme.errors import NotFoundError
from polyseme.lexicon.collocations import Partner, log_dice, partners, sketches_of_partners
from polyseme.lexicon.relation_wording import as_phrase
from polyseme.lexicon.relations import RELATIONS
from polyseme.schema.requests import InstancesRequest
from polyseme_app.client import Client


def by_relation(relations):
    return {own.relation: [one.lemma for one in own.collocates] for own in relations}


@given(st.integers(1, 999), st.integers(0, 999), st.integers(0, 999), st.integers(2, 99))
def test_log_dice_is_at_most_14_whatever_the_corpus_size(together, more, others, times):
    counts = np.array([[together], [together + more], [together + others]])
    assert log_dice(*counts * times) == pytest.approx(log_dice(*counts))
    assert log_dice(*counts) <= 14


def test_a_sketch_lists_partners_under_plain_headings(polyseme):
    sketch = polyseme.collocations("banks", top=8)
    found = by_relation(sketch.relations)
    assert (sketch.lemma, sketch.pos, sketch.domain) == ("bank", "NOUN", "general")
    for relation, partner in {"object of": "rob", "modified by": "central", "~ of …": "river"}.items():
        assert partner in found[relation]
    assert len(found) == len(sketch.relations)
    for own in sketch.relations:
        scores = [one.log_dice for one in own.collocates]
        assert scores == sorted(scores, reverse=True)
        assert len(set(found[own.relation])) == len(scores) <= 8


def test_a_score_follows_from_the_stored_counts(polyseme):
    objects = polyseme.collocations("eat").relations[0]
    best, relations = objects.collocates[0], polyseme._engine.resources.lexicon.general.relations
    anywhere = relations.triples().margins[relations.words.number(best.lemma, "n")].sum()
    assert objects.relation == "objects"
    assert best.log_dice == round(14 + math.log2(2 * best.count / (objects.count + anywhere)), 2)


def test_groups_of_uses_get_sketches_from_their_parse(polyseme):
    texts = ["They robbed the old bank.", "Thieves robbed a bank.", "We walked along the old bank of the river."]
    request = InstancesRequest(instances=texts, word="bank")
    (batch,) = polyseme._engine.resources.reader.stream(request).batches()
    found = partners(batch.contexts)
    assert Partner(2, "~ of …", "river", "NOUN") in found
    money, shore, empty = sketches_of_partners(found, np.array([0, 0, 1]), 3, top=5)
    assert by_relation(money) == {"object of": ["rob"], "modified by": ["old"]}
    # "old" is the only modifier here, and has two uses in all: 14 + log2(2 / 3).
    assert [own.collocates[0].log_dice for own in money] == [14, 13.42]
    assert (by_relation(shore)["~ of …"], empty) == (["river"], [])


@pytest.mark.parametrize("relation", RELATIONS)
def test_no_phrase_shows_a_label(relation):
    for is_head in (True, False):
        phrase = as_phrase(relation, is_head, "n", "word", "n")
        assert (phrase.count("~"), phrase.count("word"), "_" in phrase, "prep" in phrase) == (1, 1, False, False)


@pytest.mark.parametrize("lookup", ["collocations", "thesaurus", "senses"])
def test_an_answer_names_the_text_that_it_came_from(polyseme, lookup):
    ask = getattr(polyseme, lookup)
    assert [ask(word, domain="Sport").domain for word in ("tie", "enzyme")] == ["sport", "general"]


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [("bank.", "bank"), ('"Banks,"', "banks"), ("bank's", "bank"), ("give-up", "give up"), ("(U.S.)", "u.s.")],
)
def test_punctuation_is_no_obstacle(polyseme, typed, lemma):
    assert {ask(typed).lemma for ask in (polyseme.collocations, polyseme.thesaurus, polyseme.senses)} == {lemma}


def test_other_words_to_try_come_as_data(server):
    with Client(server.url) as client:
        for typed, options, first in [("definately", {}, ["definitely"]), ("drank", {"pos": "NOUN"}, ["drink"])]:
            with pytest.raises(NotFoundError) as raised:
                client.collocations(typed, **options)
            assert raised.value.suggestions[:1] == first
        for typed in ("..", "?!", "-"):
            with pytest.raises(NotFoundError, match="no letters"):
                client.senses(typed)


def test_the_command_prints_a_table_or_json(polyseme, tmp_path):
    table = run_main(polyseme, tmp_path, "collocations", "enzyme", "--domain", "sport")
    assert "enzyme in …" in table.stdout
    assert "general text is answering" in table.stderr
    lines = run_main(polyseme, tmp_path, "collocations", "eat", "--top", 2, "--json").stdout.splitlines()
    assert {len(json.loads(line)["collocates"]) for line in lines} <= {1, 2}
