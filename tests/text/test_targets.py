import pytest

from polyseme import PolysemeError


@pytest.mark.parametrize(
    ("instance", "expected"),
    [
        ({"text": "The bank by the bank was shut.", "word": "bank", "occurrence": 2}, [("bank", 16, "bank")]),
        ({"tokens": ["She", "sat", "on", "the", "bank"], "index": 4}, [("bank", 15, "bank")]),
        ({"text": "It took place at noon.", "word": "take place"}, [("took place", 3, "take place")]),
        ({"text": "The rat checked the rates.", "word": "rat"}, [("rat", 4, "rat")]),
        ({"text": "Two flurbexes hummed.", "word": "flurbex"}, [("flurbexes", 4, "flurbex")]),
        ({"text": "It lay on the ground.", "words": ["grind", "sea"]}, []),
        (
            {"text": "Mice eat cheese.", "words": ["cheese", "mouse"]},
            [("Mice", 0, "mouse"), ("cheese", 9, "cheese")],
        ),
        ({"text": "I met Ann."}, [("met", 2, "meet"), ("Ann", 6, "Ann")]),
        ({"text": "A bank.", "word": "bank", "lemma": "shore", "colour": "red"}, [("bank", 2, "shore")]),
        ({"text": "A bank here.", "start": 1, "end": 7}, [("bank", 2, "bank")]),
    ],
)
def test_targets(polyseme, instance, expected):
    assert [(row.word, row.start, row.lemma) for row in polyseme.token_vector(instance)] == expected


def test_a_top_level_word_serves_instances_that_name_none(polyseme):
    instances = ["A bank.", {"text": "A bank, a bat.", "word": "bat", "id": 7, "pos": "verb"}]
    rows = polyseme.token_vector(instances, word="bank")
    assert [(r.instance, r.id, r.word, r.pos) for r in rows] == [
        (0, None, "bank", "NOUN"),
        (1, 7, "bat", "VERB"),
    ]


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        ({"text": "A river.", "word": "bank"}, '"bank" is not in the text'),
        ({"text": "A bank.", "word": "bank", "occurrence": 2}, "occurrence is 2, but the text has 1"),
        ({"text": "A bank.", "occurrence": 1}, "Give word as well"),
        ({"text": "A bank.", "start": 2}, "both start and end"),
        ({"tokens": ["A", "bank"], "index": 2}, "index is 2, but there are 2 tokens"),
        ({"text": "A bank.", "index": 1}, "Give index with tokens"),
        ({"text": "A bank.", "word": "bank", "words": ["a"]}, "Give words alone"),
        ({"text": "A bank.", "pos": "thing"}, 'pos is "thing"'),
        ({"word": "bank"}, "either text or tokens"),
        ({"text": 5}, "text is 5"),
        ({"text": "a \ud800 b"}, "text is"),
        (5, "Expected an object"),
    ],
)
def test_a_bad_instance_is_named_with_its_cause(polyseme, instance, message):
    with pytest.raises(PolysemeError, match=f"^Instance 1: .*{message}") as caught:
        polyseme.token_vector(["Fine.", instance])
    assert (caught.value.status, caught.value.position) == (422, 1)


def test_a_text_with_nothing_to_tag_is_not_parsed(polyseme, monkeypatch):
    def refuse(*_):
        raise AssertionError("parsed")

    refuse.width = 96
    monkeypatch.setattr(polyseme._engine._reader.parser, "_pipeline", refuse)
    assert polyseme.disambiguate(["Nothing of note.", "Nor here."], model="bank").results == []
    with pytest.raises(AssertionError, match="parsed"):
        polyseme.disambiguate("Two banks.", model="bank")
