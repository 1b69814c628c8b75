"""JSON objects as instances: one on each line (JSON Lines), or all in one array."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from polyseme.core.json_size import has_more_containers, most_containers
from polyseme.errors import quoted
from polyseme.files import label_studio
from polyseme.files.headings import COLUMN_NAMES
from polyseme.files.records import Fields, InputFile, ReadOptions, Record, bad_file, too_large
from polyseme.files.targets import with_checked_target_fields
from polyseme.schema.instances import holds_spans

# An object's opening, perhaps after comments or a Markdown fence.
LINES_SIGNATURE = re.compile(r'(?:\s*+(?://|#|```)[^\r\n]*+)*+\s*+\{\s*"')

_REMEDY = "Give one whole object on each line."
# doccano before 1.7 called the text `data`.
_TEXT_KEYS = (*COLUMN_NAMES["text"], "data")


def read_lines(file: InputFile) -> Iterator[Record]:
    return _records(_lines(file), file)


def read_array(file: InputFile) -> Iterator[Record]:
    """It is read whole. A record's `line` is the number of its item, which may also be a text or a list of tokens."""
    try:
        items = _decoded("".join(file.lines()), file)
    except orjson.JSONDecodeError as error:
        detail = f"this is not one JSON array ({_fault(error)}). Mend it, or give one object on each line."
        raise bad_file(file.name, detail, error.lineno) from None
    if not isinstance(items, list):
        raise bad_file(file.name, "this is not a JSON array. Put its objects in one, or give one on each line.")
    objects = (
        {"text": item} if isinstance(item, str) else {"tokens": item} if isinstance(item, list) else item
        for item in items
    )
    return _records(enumerate(objects, 1), file)


def _lines(file: InputFile) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(file.lines(), 1):
        try:
            if line.strip():
                # Files that were joined end to end have a byte-order mark before each part.
                yield number, _decoded(line.removeprefix("\ufeff"), file)
        except orjson.JSONDecodeError as error:
            detail = f"this is not a JSON object ({_fault(error)}). {_REMEDY}"
            file.options.on_bad_line(bad_file(file.name, detail, number))


def _decoded(json: str, file: InputFile) -> Any:
    if most_bytes := file.options.most_unpacked:
        most = most_containers(most_bytes)
        if has_more_containers(json.encode(errors="replace"), most):
            raise too_large(file.name, f"this has over {most:,} objects and lists")
    return orjson.loads(json)


def _fault(error: orjson.JSONDecodeError) -> str:
    return f"at {quoted(rest, 20)}" if (rest := error.doc[error.pos :].strip()) else "cut short"


def _records(objects: Iterable[tuple[int, Any]], file: InputFile) -> Iterator[Record]:
    name, options = file.name, file.options

    def records() -> Iterator[Record]:
        for number, cells in objects:
            if not isinstance(cells, dict):
                options.on_bad_line(bad_file(name, f"this is not a JSON object. {_REMEDY}", number))
                continue
            if label_studio.is_task(cells):
                cells = label_studio.flattened(cells)
            if missing := [key for key in options.columns.values() if key not in cells]:
                keys = quoted(", ".join(cells), 200)
                detail = f"there is no key {quoted(missing[0])}. The keys are {keys}."
                options.on_bad_line(bad_file(name, detail, number))
            else:
                yield Record(_instance(cells, options), number, cells)

    return with_checked_target_fields(records(), options.words, name)


def _instance(cells: Fields, options: ReadOptions) -> Fields:
    instance = cells | {field: cells[key] for field, key in options.columns.items()}
    unused = [
        *options.ignored,
        *["words"] * holds_spans(instance.get("words")),
        *["labels"] * ("label" in options.columns),
    ]
    for field in unused:
        instance.pop(field, None)
    if "text" not in instance and "tokens" not in instance:
        texts = {key.casefold(): value for key, value in instance.items() if isinstance(value, str)}
        instance |= next(({"text": texts[key]} for key in _TEXT_KEYS if key in texts), {})
    if "tokens" in instance and instance.get("text") is not None:
        del instance["text" if "index" in instance and not holds_spans(instance["tokens"]) else "tokens"]
    return instance
