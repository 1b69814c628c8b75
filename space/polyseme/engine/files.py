"""Reading a user's file, and giving it back with columns added."""

import base64
import io
from collections.abc import Iterator
from functools import partial
from typing import Any

import orjson

from polyseme.core.cancellation import cancellable
from polyseme.errors import InputError
from polyseme.files.cells import cell_text
from polyseme.files.reading import records_in
from polyseme.files.records import ReadOptions, Record
from polyseme.files.targets import only_of_word
from polyseme.files.writing import with_columns
from polyseme.schema import requests, results
from polyseme.schema.limits import Limits
from polyseme.text.morphology import Morphology
from polyseme.text.spelling import with_spaces

# Towards the limit on an answer, each in proportion to its memory.
_VALUES_IN_A_CONTAINER, _VALUES_IN_A_CELL, _CHARACTERS_IN_A_VALUE = 30, 4, 3


def read_file(request: requests.ReadFileRequest, limits: Limits, morphology: Morphology) -> results.FileRecords:
    records = []
    for record, _ in _sized_records(request, limits):
        instance = record.instance
        if request.only_word and request.word:
            instance = only_of_word(instance, partial(_is_form, morphology, request.word))
        # Dates, decimals and bytes become text, so that the library and the clients give the same.
        cells = orjson.loads(orjson.dumps(record.cells, default=cell_text))
        records.append(results.FileRecord(instance, record.line, cells))
    return results.FileRecords(records, list(dict.fromkeys(heading for one in records for heading in one.cells)))


def write_file(request: requests.WriteFileRequest, limits: Limits) -> results.WrittenFile:
    records, sizes = zip(*_sized_records(request, limits), strict=True)
    values = list(zip(*request.columns.values(), strict=True))
    positions = range(len(records)) if request.records is None else request.records
    if len(positions) != len(values) or max(positions, default=0) >= len(records):
        detail = f"{request.name} has {len(records):,} records, and each column has {len(values):,} values."
        remedy = "Give a value for each record or, in records, the position of each value's record, from 0."
        raise InputError("invalid_field", f"{detail} {remedy}")
    copies: list[list[tuple[Any, ...]]] = [[] for _ in records]
    for position, row in zip(positions, values, strict=True):
        copies[position].append(row)
    # Every row is as wide as all the columns together.
    width = len(request.columns) + len({heading for record in records for heading in record.cells})
    limits.check(
        "max_answer_values", sum((size + width) * max(len(c), 1) for size, c in zip(sizes, copies, strict=True))
    )
    rows = list(zip(records, copies, strict=True))
    name, contents = with_columns(request.content, request.name, _options(request), list(request.columns), rows)
    return results.WrittenFile(name, base64.b64encode(contents).decode())


def _options(request: requests.ReadFileRequest) -> ReadOptions:
    columns = {"text": request.text_column, "label": request.label_column, "group": request.group_column}
    return ReadOptions(
        encoding=request.encoding,
        columns={field: heading for field, heading in columns.items() if heading},
        ignored=request.ignore_columns,
        words=[request.word] if request.word else (),
        sheet=request.sheet,
    )


def _sized_records(request: requests.ReadFileRequest, limits: Limits) -> Iterator[tuple[Record, int]]:
    """Each record, and how many values it counts for."""
    total = 0
    for record in cancellable(records_in(io.BytesIO(request.content), request.name, _options(request))):
        # It may repeat a long text or heading, or hold lists and objects.
        shown = f"{record.instance}{record.cells}"
        containers = shown.count("{") + shown.count("[")
        size = (
            _VALUES_IN_A_CONTAINER * containers
            + _VALUES_IN_A_CELL * len(record.cells)
            + len(shown) // _CHARACTERS_IN_A_VALUE
        )
        limits.check("max_answer_values", total := total + size)
        yield record, size


def _is_form(morphology: Morphology, word: str, form: str) -> bool:
    """Whether the two are one word or phrase, in any case and inflection."""
    ours, theirs = (with_spaces(one).lower().split() for one in (word, form))
    return len(ours) == len(theirs) and all(
        morphology.spellings(one) & morphology.spellings(other) for one, other in zip(ours, theirs, strict=True)
    )
