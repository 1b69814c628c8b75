import pytest

from polyseme import Polyseme, PolysemeError
from polyseme.tagging.supervised import ridge
from samples import APPLES, BANKS, MONEY, SHORE

LOAN = "The bank approved the mortgage and lent them the money."
RIVER = "Ducks nested on the bank of the river."


def senses(polyseme, texts, model, **options):
    return [row.sense for row in polyseme.disambiguate(texts, model=model, **options)]


@pytest.mark.parametrize(
    "features", ["blend", "token_vector", "type_vector", "type_averaging", "brown_clusters", "none"]
)
def test_each_set_of_features_learns(polyseme, features):
    card = polyseme.train("features", BANKS, features=features)
    assert (card.features, card.instances, card.baseline) == (features, 16, 0.5)
    assert card.words[0].senses == {"money": 8, "shore": 8}
    texts = ["The bank raised its fee on the loan.", RIVER]
    assert senses(polyseme, texts, "features") == ["money", "shore"]


def test_an_answer_has_probabilities_and_reasons(polyseme):
    (row,) = polyseme.disambiguate(RIVER, model="bank")
    assert [sense.label for sense in row.senses] == ["shore", "money"]
    assert sum(sense.probability for sense in row.senses) == pytest.approx(1, abs=1e-5)
    assert {clue.word: clue.path for clue in row.clues}["river"] == ">prep_of"
    assert len(polyseme.disambiguate(RIVER, model="bank", top=1)[0].senses) == 1
    (unsure,) = polyseme.disambiguate(RIVER, model="bank", min_probability=1.0)
    assert (unsure.sense, unsure.senses) == (None, row.senses)


def test_a_stream_is_tagged_for_the_models_words(polyseme):
    polyseme.train("two", BANKS + APPLES)
    rows = polyseme.disambiguate(["No match.", "We baked the ripe apples in a pie.", LOAN], model="two")
    assert [(row.instance, row.word, row.sense) for row in rows] == [
        (1, "apples", "fruit"),
        (2, "bank", "money"),
    ]
    (row,) = polyseme.disambiguate(LOAN, word="money", model="two")
    assert (row.sense, row.senses, row.fallback) == (None, [], "untrained_word")


def test_one_form_has_one_classifier_whatever_its_tag(polyseme):
    texts = {"system": "Microsoft Windows crashed.", "glass": "She washed the windows."}
    card = polyseme.train("windows", [{"text": t, "label": label} for label, t in texts.items()], word="windows")
    assert [word.senses for word in card.words] == [{"system": 1, "glass": 1}]
    assert senses(polyseme, list(texts.values()), "windows") == list(texts)


def test_a_pooled_model_answers_for_words_it_never_saw(polyseme):
    relabelled = {"company": "money", "fruit": "nature", "shore": "nature", "money": "money"}
    polyseme.train("pooled", [i | {"label": relabelled[i["label"]]} for i in BANKS + APPLES], pooled=True)
    instances = [
        {"text": "The firm cut its profits and sold its shares.", "word": "firm"},
        {"text": "Willows grew on the muddy shore of the lake.", "word": "shore"},
    ]
    assert senses(polyseme, instances, "pooled") == ["money", "nature"]


def test_instances_are_added_and_corrected(polyseme):
    polyseme.train("growing", BANKS)
    corrected = {"id": "money0", "text": MONEY[0], "word": "bank", "label": "central"}
    card = polyseme.add_instances("growing", [corrected, *APPLES])
    assert {word.word: word.instances for word in card.words} == {"apple": 6, "bank": 16}
    assert (card.added, card.replaced) == (6, 1)
    stored = polyseme.instances("growing").instances
    assert [i.labels for i in stored if i.id == "money0"] == [["central"]]
    assert senses(polyseme, MONEY[0], "growing") == ["central"]
    assert polyseme.train("copy", stored).words == card.words


def test_many_instances_train_iteratively(polyseme, monkeypatch):
    monkeypatch.setattr(ridge, "MOST_FOR_DUAL", 8)
    polyseme.train("many", BANKS)
    assert senses(polyseme, [LOAN, RIVER], "many") == ["money", "shore"]


def test_bad_training_leaves_the_old_model(polyseme):
    polyseme.train("kept", BANKS)
    for instances, message in [
        ([*BANKS, {"text": LOAN, "word": "bank"}], "Instance 16: There is no label"),
        ([{"text": "A bank by a bank.", "word": "bank", "label": "x"}], "2 targets, at 2-6, 12-16"),
        ([{"text": LOAN, "label": "x"}], "No word is named"),
        ([], "no instance"),
        ([{"text": f"{LOAN} {n}", "word": "bank", "label": n} for n in range(201)], "201 labels"),
    ]:
        with pytest.raises(PolysemeError, match=message):
            polyseme.train("kept", instances)
    assert polyseme.model("kept").instances == 16


def test_a_model_survives_a_restart_and_can_be_deleted(polyseme, home):
    polyseme.train("lasting", BANKS)
    restarted = Polyseme(home=home)
    assert restarted.disambiguate(SHORE, model="lasting") == polyseme.disambiguate(SHORE, model="lasting")
    restarted.delete_model("lasting")
    assert "lasting" not in [card.name for card in polyseme.models().models]
    with pytest.raises(PolysemeError, match='no model "lasting"'):
        polyseme.disambiguate(RIVER, model="lasting")


def test_a_model_from_another_space_is_retrained_and_its_file_left_alone(polyseme, toy, home):
    polyseme.train("moved", BANKS)
    toy.train("native", BANKS)
    stored = (home / "models" / "moved.h5").read_bytes()
    assert toy.disambiguate(RIVER, model="moved") == toy.disambiguate(RIVER, model="native")
    assert (home / "models" / "moved.h5").read_bytes() == stored
    toy.delete_model("moved")
