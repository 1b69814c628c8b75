"""JSON Lines, also as annotation tools such as Prodigy and doccano export it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import orjson

from polyseme.errors import quoted
from polyseme.files.records import Fields, OnBadLine, Record, bad_file
from polyseme.schema.instances import holds_spans, is_turned_down

_REMEDY = "Give one whole object on each line."


def read_json_lines(
    lines: Iterable[str], name: str, columns: Mapping[str, str], ignored: Sequence[str], on_bad_line: OnBadLine
) -> Iterator[Record]:
    """`columns` names the key of any field that has another name in this file."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            # Files that were joined end to end have a byte-order mark before each part.
            cells = orjson.loads(line.removeprefix("\ufeff"))
        except orjson.JSONDecodeError as error:
            fault = f"at {quoted(line[error.pos :].strip(), 20)}" if line[error.pos :].strip() else "cut short"
            on_bad_line(bad_file(name, f"this is not a JSON object ({fault}). {_REMEDY}", number))
            continue
        if not isinstance(cells, dict):
            on_bad_line(bad_file(name, f"this is not a JSON object. {_REMEDY}", number))
        elif missing := [key for key in columns.values() if key not in cells]:
            keys = quoted(", ".join(cells), 200)
            on_bad_line(bad_file(name, f"there is no key {quoted(missing[0])}. The keys are {keys}.", number))
        else:
            yield Record(_instance(cells, columns, ignored), number, cells)


def is_rejected(record: Record) -> bool:
    return is_turned_down(record.instance)


def _instance(cells: Fields, columns: Mapping[str, str], ignored: Sequence[str]) -> Fields:
    instance = cells | {field: cells[key] for field, key in columns.items()}
    unused = [*ignored, *(field for field in ("label", "labels", "words") if holds_spans(instance.get(field)))]
    if "label" in columns:
        unused.append("labels")
    if "tokens" in instance and instance.get("text") is not None:
        unused.append("text" if "index" in instance and not holds_spans(instance["tokens"]) else "tokens")
    for field in unused:
        instance.pop(field, None)
    return instance
