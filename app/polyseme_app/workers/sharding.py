"""Sharding a large request across workers. Each is sent the whole body, and answers its own slice of the items."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from polyseme.schema.operations import OPERATIONS
from polyseme_app.workers.replies import CLOSING, MIDDLE, OPENING, Part, Reply

if TYPE_CHECKING:
    from polyseme.engine.engine import Engine
    from polyseme_app.workers.reply_writer import ReplyWriter


class Shard(NamedTuple):
    """Slice `number`, from 0, of `total` slices of about equal length in characters."""

    number: int
    total: int


def answer_shard(engine: "Engine", operation: str, fields: Any, shard: Shard, writer: "ReplyWriter") -> Reply:
    """Its body is the JSON, and then a line with the version of the request's model before and after the work."""
    before = _model_version(engine, fields)
    reply = writer.reply(_answer(engine, operation, fields, shard, writer))
    return reply._replace(body=b"%s\n%s %s" % (reply.body, before, _model_version(engine, fields)))


def _model_version(engine: "Engine", fields: Any) -> bytes:
    if not isinstance(fields, dict) or "model" not in fields:
        return b""
    return engine.info().fingerprints.get(f"model/{fields['model']}", "").encode()


def _answer(engine: "Engine", operation: str, fields: Any, shard: Shard, writer: "ReplyWriter") -> Any:
    """A shard may hold only its part of an answer's values. If any fails, the request must be answered whole."""
    field, limits = OPERATIONS[operation].items or "", engine.resources.reader.limits
    if not isinstance(fields, dict) or not isinstance(items := fields.get(field), list):
        # There is nothing to split, so the first takes it all.
        return engine.call(operation, fields) if shard.number == 0 else {"results": [], "errors": []}
    limits.check("max_instances", len(items))
    starts = list(accumulate(map(_size, items), initial=0))
    first, end = (bisect_left(starts, starts[-1] * (shard.number + step) / shard.total) for step in (0, 1))
    own_limits = limits.model_copy(update={"max_answer_values": limits.max_answer_values // shard.total})
    writer.offset = first
    with engine.resources.limited(own_limits):
        return engine.call(operation, fields | {field: items[first:end]})


def _size(item: Any, depth: int = 2) -> int:
    """About its length in characters, and never 0."""
    if isinstance(item, dict) and depth:
        return 1 + sum(_size(value, depth - 1) for value in item.values())
    return 1 + (len(item) if isinstance(item, str) else 6 * len(item) if isinstance(item, list) else 0)


def join_shards(replies: Sequence[Reply]) -> list[Part] | None:
    """The whole answer, or None if the shards used different versions of a model.

    The bytes are spliced, since decoding would block the listener. `MIDDLE` cannot occur inside a JSON string,
    where its quotes would be escaped.
    """
    results: list[list[Part]] = []
    errors: list[list[Part]] = []
    versions = set()
    for _, body, packed in replies:
        middle, end = body.rindex(MIDDLE), body.rindex(b"\n")
        versions.update(body[end:].split())
        results.append([*packed, memoryview(body)[len(OPENING) : middle]])
        errors.append([memoryview(body)[middle + len(MIDDLE) : end - len(CLOSING)]])
    if len(versions) > 1:
        return None
    return [OPENING, *_with_commas(results), MIDDLE, *_with_commas(errors), CLOSING]


def _with_commas(lists: list[list[Part]]) -> list[Part]:
    return [part for items in lists if items[-1] for part in (b",", *items)][1:]
