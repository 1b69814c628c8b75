"""A very large answer is held compressed, and arrives as the same bytes."""

import json

import httpx
import pytest

from polyseme_app import wire
from polyseme_app.workers import reply_writer
from polyseme_app.workers.answering import answer
from polyseme_app.workers.frames import take_frame
from polyseme_app.workers.replies import Reply, size_of, unpacked
from polyseme_app.workers.sharding import Shard, join_shards

BODY = {"instances": ["The bank shut. " * 2_100, "", "A crane flew. " * 2_100, "Of it."], "on_error": "skip"}


@pytest.mark.parametrize("operation", ["find", "disambiguate"])
@pytest.mark.parametrize("shards", [None, 2, 5])
def test_packed_rows_make_the_same_answer(polyseme, monkeypatch, operation, shards):
    monkeypatch.setattr(reply_writer, "_MOST_PLAIN_BYTES", 100)
    engine, body = polyseme._engine, json.dumps(BODY).encode()
    asked = [Shard(at, shards) for at in range(shards)] if shards else [None]
    framed = (b"".join(answer(engine, operation, None, body, shard).framed()) for shard in asked)
    found = [Reply.from_frame(take_frame(bytearray(own))) for own in framed]
    parts = join_shards(found) if shards else found[0].parts
    assert any(reply.packed for reply in found)
    sent = b"".join(map(unpacked, parts))
    assert sum(map(size_of, parts)) == len(sent)
    ours, whole = json.loads(sent), json.loads(wire.encode(engine.call(operation, BODY)))
    assert ours["errors"] == whole["errors"] != []
    assert [(r["instance"], r["start"]) for r in ours["results"]] == [
        (r["instance"], r["start"]) for r in whole["results"]
    ]


def test_a_large_answer_arrives_whole(server):
    """Each row repeats the long id, which makes some 45 MB from little work."""
    body = {"text": "bank " * 30_000, "word": "bank", "id": "é" * 500}
    response = httpx.post(f"{server.url}/concordance", json=body, timeout=120)
    assert int(response.headers["content-length"]) == len(response.content) > reply_writer._MOST_PLAIN_BYTES * 1.2
    assert [row["start"] for row in response.json()["results"]] == list(range(0, 150_000, 5))
