"""Sharding a large request across workers. Each is sent the whole body, and answers its own slice of the items."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from polyseme.schema.operations import OPERATIONS
from polyseme_app import wire
from polyseme_app.positions import shift_answer

if TYPE_CHECKING:
    from polyseme.engine.engine import Engine

_OPENING, _MIDDLE, _CLOSING = b'{"results":[', b'],"errors":[', b"]}"


class Shard(NamedTuple):
    """Slice `number`, from 0, of `total` slices of about equal length in characters."""

    number: int
    total: int


def answer_shard(engine: "Engine", operation: str, fields: Any, shard: Shard) -> bytes:
    """The JSON, and then a line with the version of the request's model before and after the work."""
    before = _model_version(engine, fields)
    vector_format = fields.get("format", "dense") if isinstance(fields, dict) else "dense"
    encoded = wire.encode(_answer(engine, operation, fields, shard), vector_format)
    return b"%s\n%s %s" % (encoded, before, _model_version(engine, fields))


def _model_version(engine: "Engine", fields: Any) -> bytes:
    if not isinstance(fields, dict) or "model" not in fields:
        return b""
    return engine.info().fingerprints.get(f"model/{fields['model']}", "").encode()


def _answer(engine: "Engine", operation: str, fields: Any, shard: Shard) -> Any:
    """A shard may hold only its part of an answer's values. If any fails, the request must be answered whole."""
    field, limits = OPERATIONS[operation].items or "", engine.resources.reader.limits
    if not isinstance(fields, dict) or not isinstance(items := fields.get(field), list):
        # There is nothing to split, so the first takes it all.
        return engine.call(operation, fields) if shard.number == 0 else {"results": [], "errors": []}
    limits.check("max_instances", len(items))
    starts = list(accumulate(map(_size, items), initial=0))
    first, end = (bisect_left(starts, starts[-1] * (shard.number + step) / shard.total) for step in (0, 1))
    own_limits = limits.model_copy(update={"max_answer_values": limits.max_answer_values // shard.total})
    with engine.resources.limited(own_limits):
        answer = engine.call(operation, fields | {field: items[first:end]})
    shift_answer(answer, first)
    return answer


def _size(item: Any, depth: int = 2) -> int:
    """About its length in characters, and never 0."""
    if isinstance(item, dict) and depth:
        return 1 + sum(_size(value, depth - 1) for value in item.values())
    return 1 + (len(item) if isinstance(item, str) else 6 * len(item) if isinstance(item, list) else 0)


def join_shards(bodies: Sequence[bytes]) -> bytes | None:
    """The whole answer, or None if the shards used different versions of a model.

    The bytes are spliced, since decoding would block the listener. `_MIDDLE` cannot occur inside a JSON string,
    where its quotes would be escaped.
    """
    results, errors, versions = [], [], set()
    for body in bodies:
        middle, end = body.rindex(_MIDDLE), body.rindex(b"\n")
        versions.update(body[end:].split())
        results.append(memoryview(body)[len(_OPENING) : middle])
        errors.append(memoryview(body)[middle + len(_MIDDLE) : end - len(_CLOSING)])
    if len(versions) > 1:
        return None
    return b"".join([_OPENING, *_with_commas(results), _MIDDLE, *_with_commas(errors), _CLOSING])


def _with_commas(lists: list[memoryview]) -> list[bytes | memoryview]:
    return [piece for items in lists if items for piece in (b",", items)][1:]
