"""Whatever multiplies an answer counts towards max_answer_values."""

import pytest

from polyseme import Limits, Polyseme
from polyseme.engine import batches
from polyseme.errors import LimitError

BANKS = "The bank shut. " * 100
LONG = "x" * 450


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    library = Polyseme(home=tmp_path_factory.mktemp("home"), limits=Limits())
    many = [{"lemma": "bank", "label": at, "definition": f"river {at}"} for at in range(2_000)]
    library.put_dictionary("many", [*many, {"lemma": "shut", "label": "close", "definition": "to close"}])
    library.put_dictionary("wordy", [{"lemma": "bank", "label": "a", "definition": "river " * 1_500}])
    uses = [{"text": f"The bank has {at}.", "word": "bank", "label": at} for at in range(30)]
    library.train("labels", uses)
    library.train("long-labels", [use | {"label": f"{LONG}{use['label']}"} for use in uses[:2]])
    return library


def limited(library, values):
    return library._engine.resources.limited(Limits(max_answer_values=values))


@pytest.fixture
def no_rows(monkeypatch):
    """After this is called, making any row fails the test."""
    return lambda: monkeypatch.setattr(batches, "Batch", None)


@pytest.mark.parametrize(
    ("call", "flat", "ordinary", "large"),
    [
        ("token_vector", 2_000, {}, {"dimensions": 1_000}),
        ("token_vector", 256, {"representation": "compact"}, {"dimensions": 100}),
        ("disambiguate", 60, {}, {"top": 10}),
        ("disambiguate", 60, {"model": "many"}, {"top": 2_000}),
        ("disambiguate", 60, {"model": "many"}, {"model": "wordy"}),
        ("disambiguate", 60, {"model": "labels"}, {"top": 30}),
        ("disambiguate", 60, {"model": "labels"}, {"model": "long-labels"}),
        ("substitutes", 1_000, {"candidates": ["shop"]}, {"candidates": [*map(str, range(1_000))]}),
        ("substitutes", 1_000, {"candidates": ["shop"]}, {"candidates": [LONG]}),
        ("find", 7, {"id": "7d444840-9dc0-11d1-b245-5ffdce74fad2"}, {"id": LONG}),
        ("find", 7, {}, {"id": "\0" * 60}),
        ("find", 7, {}, {"lemma": LONG}),
    ],
)
def test_a_multiplier_is_refused_before_any_row_is_made(library, no_rows, call, flat, ordinary, large):
    with limited(library, 100 * flat):
        assert len(getattr(library, call)(BANKS, word="bank", **ordinary)) == 100
        no_rows()
        with pytest.raises(LimitError, match="values in one answer"):
            getattr(library, call)(BANKS, word="bank", **ordinary | large)


@pytest.mark.parametrize(
    ("call", "instances", "options"),
    [
        ("token_vector", "Cats catch mice near the river bank today. " * 4_600, {"dimensions": 1_000}),
        ("disambiguate", "bank. " * 2_600, {"model": "many", "top": 2_000}),
    ],
    ids=["dimensions", "senses"],
)
def test_the_default_limit_refuses_gigabytes_at_once(library, no_rows, call, instances, options):
    no_rows()
    with pytest.raises(LimitError, match="the limit is 50,000,000"):
        getattr(library, call)(instances, **options)


def test_a_large_top_costs_nothing_where_there_is_little_to_list(library):
    with limited(library, 100 * 60):
        assert len(library.disambiguate(BANKS, word="shut", model="many", top=2_000)) == 100


def test_later_batches_are_counted_before_the_first_is_answered_and_only_once(library, no_rows, monkeypatch):
    monkeypatch.setattr(batches, "_CHARACTERS_AT_ONCE", 100)
    texts = [BANKS, "Nothing. " * 20, "A bank."]
    with limited(library, 101 * 7):
        assert len(library.find(texts, words=["bank"])) == 101
        no_rows()
        with pytest.raises(LimitError):
            library.find([*texts, "Another bank."], words=["bank"])


def test_many_clues_count(library):
    with limited(library, 2_000):
        assert library.token_vector("The old bank shut.", word="bank")[0].clues
        with pytest.raises(LimitError):
            library.token_vector(f"The {'big, ' * 30}old bank shut.", word="bank")


def test_a_long_clue_counts(library):
    texts = {"a": f"The {LONG} bank shut.", "b": "The old bank shut."}
    library.train("long-clue", [{"text": text, "word": "bank", "label": label} for label, text in texts.items()])
    with limited(library, 60):
        assert library.disambiguate(texts["b"], model="long-clue")[0].clues
        with pytest.raises(LimitError):
            library.disambiguate(texts["a"], model="long-clue")
