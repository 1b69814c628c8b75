"""JSON Lines, also as annotation tools such as Prodigy and doccano export it."""

import re
from collections.abc import Iterator, Mapping, Sequence

import orjson

from polyseme.errors import quoted
from polyseme.files.records import Fields, InputFile, Record, bad_file
from polyseme.files.targets import with_checked_target_fields
from polyseme.schema.instances import holds_spans

# An object's opening, perhaps after comments or a Markdown fence.
SIGNATURE = re.compile(r'(?:\s*+(?://|#|```)[^\r\n]*+)*+\s*+\{\s*"')

_REMEDY = "Give one whole object on each line."


def read(file: InputFile) -> Iterator[Record]:
    return with_checked_target_fields(_records(file), file.options.words, file.name)


def _records(file: InputFile) -> Iterator[Record]:
    name, columns, on_bad_line = file.name, file.options.columns, file.options.on_bad_line
    for number, line in enumerate(file.lines(), 1):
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
            yield Record(_instance(cells, columns, file.options.ignored), number, cells)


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
