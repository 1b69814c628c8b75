import numpy as np
import orjson
import pytest

from polyseme.schema import results
from polyseme.schema.operations import OPERATIONS
from polyseme_app import wire
from polyseme_app.client.decoding import decoded

TEXT = "Ann Lee gave up the mouse that she had caught on the bank."
MICE = OPERATIONS["put_dictionary"].example_fields["senses"]
SENSES = OPERATIONS["disambiguate"].result


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({}, results.WordNetSense),
        ({"explain": False}, results.KeyedSense),
        ({"granularity": "coarse"}, results.SenseGroup),
        ({"granularity": "coarse", "explain": False}, results.KeyedSenseGroup),
        ({"model": "bank"}, results.Sense),
        ({"model": "mice"}, results.DefinedSense),
        ({"model": "mice", "explain": False}, results.Sense),
        ({"model": "more-mice"}, results.WordNetSense),
    ],
)
def test_senses_come_back_in_their_own_class(polyseme, options, kind):
    if (model := options.get("model", "")).endswith("mice"):
        polyseme.put_dictionary(model, MICE, extends="wordnet" if model == "more-mice" else None)
    answer = polyseme.disambiguate([TEXT, ""], on_error="skip", **options)
    assert {type(sense) for row in answer for sense in row.senses} == {kind}
    assert decoded(wire.encode(answer), SENSES) == answer


def test_a_vector_is_an_array_that_can_be_changed(polyseme):
    answer = polyseme.token_vector(TEXT, word="bank")
    expected = answer[0].vector
    [row] = decoded(wire.encode(answer, "base64"), OPERATIONS["token_vector"].result)
    row.vector *= 2
    np.testing.assert_array_equal(row.vector, 2 * expected, strict=True)


def test_fields_from_a_newer_service_are_ignored(polyseme):
    answer = polyseme.disambiguate(TEXT, word="bank")
    newer = orjson.loads(wire.encode(answer))
    for part in (newer, newer["results"][0], newer["results"][0]["senses"][0]):
        part["new"] = 1
    assert decoded(orjson.dumps(newer), SENSES) == answer


@pytest.mark.parametrize("content", [b"", b"<html>", b"[]", b'{"results": [{}], "errors": []}', b'{"results": "\xff"}'])
def test_anything_else_is_a_value_error(content):
    with pytest.raises(ValueError):  # noqa: PT011
        decoded(content, SENSES)
