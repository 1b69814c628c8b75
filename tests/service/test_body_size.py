"""A body may not take much more memory than its size suggests, and nor may the bodies that wait."""

import socket
from contextlib import ExitStack

import httpx
import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from polyseme import Limits
from polyseme.core.json_size import has_more_containers
from polyseme.errors import InputError, LimitError
from polyseme.schema.operations import OPERATIONS
from polyseme.schema.validation import without_surplus_keys
from servers import eventually, serving

TEXTS = st.text('[{"\\a')
JSON = st.recursive(TEXTS | st.none(), lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=12)


def containers(value):
    items = value.values() if isinstance(value, dict) else value
    return 1 + sum(map(containers, items)) if isinstance(value, dict | list) else 0


@given(JSON)
def test_objects_and_lists_are_counted_exactly(value):
    json, count = orjson.dumps([value]), 1 + containers(value)
    assert has_more_containers(json, count - 1)
    assert not has_more_containers(json, count)


@pytest.mark.parametrize(
    ("call", "body"),
    [
        *(
            ("find", {"text": "a", field: [{}] * 1_000})
            for field in ("tokens", "words", "candidates", "label", "labels")
        ),
        ("find", dict.fromkeys(map(str, range(1_000)))),
        ("token_vector", {"text": "a", "clues": dict.fromkeys(map(str, range(1_000)))}),
        ("train", {"instances": [], "labels": [{}] * 1_000}),
        ("similarity", {"pairs": [{}] * 1_000}),
        ("compositionality", {"phrases": [{}] * 1_000}),
        ("put_dictionary", {"senses": [{"examples": [{}] * 1_000}] * 1_000}),
        ("write_file", {"columns": {"a": [{}] * 1_000}, "records": [{}] * 1_000, "ignore_columns": [{}] * 1_000}),
    ],
)
def test_many_wrong_items_make_few_errors(call, body):
    with pytest.raises(ValidationError) as failure:
        OPERATIONS[call].request.model_validate(without_surplus_keys(body))
    assert failure.value.error_count() <= 200


def test_pairs_and_senses_are_counted_before_they_are_checked(polyseme):
    engine = polyseme._engine
    with engine.resources.limited(Limits(max_instances=2, max_training_instances=2)):
        for call, field, name in (("similarity", "pairs", None), ("put_dictionary", "senses", "d")):
            with pytest.raises(LimitError, match="the limit is 2"):
                engine.call(call, {field: [{}] * 3}, name)


def test_a_word_has_a_bounded_number_of_senses(polyseme):
    with pytest.raises(InputError, match='"bank" has 5,001 senses'):
        polyseme.put_dictionary("d", [{"lemma": "bank", "label": at, "definition": "a"} for at in range(5_001)])


def test_large_bodies_wait_only_while_there_is_room(toy_space, tmp_path):
    large, small = ({"text": "Cats catch a mouse.", "group": " " * size} for size in (50_000, 5))
    head = b"POST /find HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000\r\n\r\n"
    with (
        serving("--workers", 1, "--space", toy_space, home=tmp_path, max_body_bytes=100_000) as server,
        httpx.Client(base_url=server.url, timeout=60) as client,
    ):
        with ExitStack() as waiting:
            for _ in range(3):
                stalled = waiting.enter_context(socket.create_connection(("127.0.0.1", client.base_url.port)))
                stalled.sendall(head + b" " * 83_330)
            eventually(lambda: client.post("/find", json=large).json().get("code") == "busy")
            assert client.post("/find", json=small).status_code == 200
        eventually(lambda: client.post("/find", json=large).is_success)
