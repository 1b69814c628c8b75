import unicodedata

import pytest

from polyseme import PolysemeError
from samples import APPLES, BANKS, MONEY

BOTH = "The bank lent money to fix the bank of the canal."


def numbered(instances):
    return [instance | {"id": number} for number, instance in enumerate(instances, 1)]


def test_an_id_alone_replaces_nothing(polyseme):
    polyseme.train("ids", numbered(BANKS[4:12]))
    for more in (APPLES, BANKS[:4]):
        card = polyseme.add_instances("ids", numbered(more))
        assert (card.added, card.replaced) == (len(more), 0)
    assert card.instances == 18


def test_one_of_two_uses_in_a_row_is_corrected(polyseme):
    uses = [{"id": 1, "text": BOTH, "word": "bank", "occurrence": n, "label": "money"} for n in (1, 2)]
    polyseme.train("row", uses)
    card = polyseme.add_instances("row", [uses[1] | {"label": "shore"}])
    assert (card.added, card.replaced) == (0, 1)
    assert [(i.start, i.labels) for i in polyseme.instances("row").instances] == [(4, ["money"]), (31, ["shore"])]


def test_a_repeated_use_counts_once(polyseme):
    # Labels that say nothing of the sense can be got right only from a twin.
    noise = [{"text": i["text"], "word": "bank", "label": "ab"[n % 2]} for n, i in enumerate(BANKS)]
    respaced = [i | {"text": f" {i['text'].replace(' ', '  ')}"} for i in noise]
    once = polyseme.train("noise", noise)
    assert once.accuracy < 0.8
    again = polyseme.add_instances("noise", respaced)
    assert (again.added, again.replaced, again.words) == (0, 16, once.words)
    thrice = polyseme.train("noise", noise + noise + respaced)
    assert (thrice.words, len(polyseme.instances("noise").instances)) == (once.words, 16)
    assert "left out: 32" in thrice.notes[-1]


def test_a_use_with_two_labels_keeps_both(polyseme):
    card = polyseme.train("disputed", [*BANKS, BANKS[0] | {"label": "shore"}])
    assert polyseme.instances("disputed").instances[0].labels == ["money", "shore"]
    assert '"money" and "shore"' in card.notes[-1]
    assert "interest" not in str(card)


@pytest.mark.parametrize("spelling", [unicodedata.normalize("NFD", "café bar"), "Café Bar", "café bar.", "café  bar"])
def test_spellings_of_a_label_are_one_sense(polyseme, spelling):
    labelled = [i | {"label": "café bar"} for i in BANKS[:3]] + BANKS[8:10]
    card = polyseme.train("spelt", [BANKS[3] | {"label": spelling}, *labelled])
    assert card.words[0].senses == {"café bar": 4, "shore": 2}
    assert card.notes == [f'The label "{spelling}" was read as "café bar".']
    card = polyseme.add_instances("spelt", [i | {"label": spelling} for i in BANKS[4:8] + BANKS[12:]])
    assert card.words[0].senses == {"café bar": 12, "shore": 2}


def test_the_word_in_two_cases_is_not_guessed_at(polyseme):
    cased = [i | {"label": "Apple" if i["label"] == "company" else "apple"} for i in APPLES]
    with pytest.raises(PolysemeError, match='"Apple" and "apple" differ only in case'):
        polyseme.train("cased", cased)


def test_a_label_may_be_a_list(polyseme):
    card = polyseme.train("listed", [i | {"label": [i["label"]]} for i in BANKS])
    assert card.words[0].senses == {"money": 8, "shore": 8}
    assert polyseme.disambiguate(MONEY[0], model="listed")[0].sense == "money"


def test_what_annotation_tools_add_is_heeded(polyseme):
    card = polyseme.train("reviewed", [i | {"answer": "reject" if n < 3 else "accept"} for n, i in enumerate(BANKS)])
    assert card.words[0].senses == {"shore": 8, "money": 5}
    assert polyseme.disambiguate([BANKS[0] | {"label": [[4, 8, "ORG"]]}], model="reviewed")[0].sense == "money"
