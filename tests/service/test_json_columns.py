"""Rows that are written from their columns have the very bytes of their objects."""

import json

import numpy as np
import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme.schema.results import DefinedSense, Dimension, Sense
from polyseme.schema.results.columns import Labels, Lists, Records, Senses, Taken
from polyseme_app import json_columns, wire
from polyseme_app.json_columns import encode_rows
from polyseme_app.workers import reply_writer
from polyseme_app.workers.answering import answer
from samples import VARIED

AWKWARD = ["", ",", 'a "b",\n  c', ',"probability":0', "é\u2028\\", "null"]
TEXTS = st.sampled_from(AWKWARD) | st.text(max_size=8)


def of_objects(rows):
    return orjson.dumps(rows.values())[1:-1]


def test_rows_worked_by_hand():
    inner = Records(Dimension, Taken(["a"], np.array([0, -1])), np.array([0.5, 2.0]))
    rows = Records(Sense, ["x", "y"], Lists(inner, np.array([0, 0, 2])))
    assert encode_rows(rows, "dense") == (
        b'{"label":"x","probability":[]},'
        b'{"label":"y","probability":[{"lemma":"a","value":0.5},{"lemma":null,"value":2.0}]}'
    )


@given(st.lists(st.lists(TEXTS | st.none() | st.integers(-9, 9), max_size=3), min_size=1))
def test_any_lists_of_values(lists):
    bounds = np.cumsum([0, *map(len, lists)])
    rows = Records(Dimension, Lists([one for own in lists for one in own], bounds), np.arange(len(lists)))
    assert encode_rows(rows, "dense") == of_objects(rows)


@pytest.mark.parametrize("kept", [0, 10_000])
@given(st.lists(TEXTS, min_size=5, max_size=5), st.lists(st.lists(st.integers(0, 4), min_size=1), max_size=4))
def test_senses_are_the_same_whether_remembered_or_forgotten(kept, texts, batches):
    def describe(sense, probability):
        return DefinedSense(texts[sense], probability, texts[sense - 1])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_columns, "_BYTES_KEPT", kept)
        for numbers in batches:
            senses = Senses(describe, np.array(numbers), np.linspace(0, 1, len(numbers)).round(6))
            rows = Records(Dimension, Labels(senses, np.arange(len(numbers)) - 1), senses)
            assert encode_rows(rows, "dense") == of_objects(rows)


@pytest.mark.parametrize(
    ("operation", "options"),
    [
        ("disambiguate", {}),
        ("disambiguate", {"explain": False, "min_probability": 0.8, "top": 2}),
        ("disambiguate", {"granularity": "coarse"}),
        ("disambiguate", {"model": "ranking"}),
        ("disambiguate", {"instances": ["Zzyzxq qqwv."]}),
        ("token_vector", {"format": "base64", "representation": "compact", "explain": False}),
        ("token_vector", {"format": "sparse", "clues": {"filter": "maxzero"}}),
        ("token_vector", {"format": "dense", "representation": "type", "dimensions": 0}),
    ],
)
def test_a_worker_answers_as_the_library_does(polyseme, monkeypatch, operation, options):
    monkeypatch.setattr(reply_writer, "_MOST_ROWS_AS_OBJECTS", 0)
    fields = {"instances": [{"text": text, "id": AWKWARD[at % 6]} for at, text in enumerate(VARIED)]} | options
    expected = polyseme._engine.call(operation, fields)
    assert expected.results
    reply = answer(polyseme._engine, operation, None, json.dumps(fields).encode())
    assert reply.body == wire.encode(expected, options.get("format", "dense"))
