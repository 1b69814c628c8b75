"""Micro-batching: answering several small requests in one pass, which costs little more than answering one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import orjson

from polyseme.schema.instances import InstanceFields
from polyseme.schema.results import Answer
from polyseme_app import wire

if TYPE_CHECKING:
    from polyseme.engine.engine import Engine

_Member = tuple[int, list[Any]]
"""A request's position, and its instances."""


def answer_micro_batch(engine: "Engine", operation: str, bodies: Sequence[bytes]) -> dict[int, bytes]:
    """Answers by position. A request that is left out must be answered alone, which gives it its own errors."""
    groups: dict[bytes, list[_Member]] = {}
    for position, body in enumerate(bodies):
        with suppress(ValueError, TypeError):
            options, instances = _options_and_instances(orjson.loads(body))
            groups.setdefault(orjson.dumps(options, option=orjson.OPT_SORT_KEYS), []).append((position, instances))
    answers: dict[int, bytes] = {}
    for shared, members in groups.items():
        if len(members) > 1:
            # Whatever went wrong will go wrong again for the one request that caused it, and be reported there.
            with suppress(Exception):
                answers |= dict(_answers(engine, operation, orjson.loads(shared), members))
    return answers


def _options_and_instances(fields: Any) -> tuple[dict[str, Any], list[Any]]:
    if not isinstance(fields, dict) or fields.pop("on_error", "raise") not in ("raise", "skip"):
        raise ValueError("The request is malformed.")
    if "instances" not in fields:
        return fields, [{name: fields.pop(name) for name in fields.keys() & InstanceFields.model_fields.keys()}]
    if not isinstance(instances := fields.pop("instances"), list):
        raise ValueError("The instances are not a list.")
    return fields, instances


def _answers(
    engine: "Engine", operation: str, options: dict[str, Any], members: list[_Member]
) -> Iterator[tuple[int, bytes]]:
    instances = [instance for _, own in members for instance in own]
    owners = [(position, at) for position, own in members for at in range(len(own))]
    whole = engine.call(operation, options | {"instances": instances, "on_error": "skip"})
    rows: dict[int, list[Any]] = {position: [] for position, _ in members}
    for row in whole.results:
        position, row.instance = owners[row.instance]
        rows[position].append(row)
    for position in rows.keys() - {owners[problem.position][0] for problem in whole.errors}:
        yield position, wire.encode(Answer(rows[position], []), options.get("format", "dense"))
