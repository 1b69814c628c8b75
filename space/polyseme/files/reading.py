"""Reading any kind of file as a stream of records."""

import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import PurePath
from typing import IO, Literal

import orjson

from polyseme.errors import quoted
from polyseme.files.all_words import read_documents
from polyseme.files.records import OnBadLine, Record, bad_file, stop
from polyseme.files.senseval import parse_senseval
from polyseme.files.tables import COLUMN_NAMES, read_table

Format = Literal["text", "jsonl", "csv", "xml"]

FORMAT_OF_SUFFIX: dict[str, Format] = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    ".xml": "xml",
}

_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers", ".docx", ".pdf")


def read_records(
    stream: IO[bytes],
    name: str,
    *,
    kind: Format | None = None,
    encoding: str | None = None,
    columns: Mapping[str, str] = {},
    on_bad_line: OnBadLine = stop,
) -> Iterator[Record]:
    """With no `kind`, the suffix of `name` decides, and failing that the first line."""
    suffix = PurePath(name).suffix.lower()
    if suffix in _WORKBOOKS:
        raise bad_file(name, "this kind of file cannot be read. Save it as CSV or as plain text.")
    if (kind := kind or FORMAT_OF_SUFFIX.get(suffix) or ("csv" if columns else None)) == "xml":
        yield from _xml(stream.read(), name)
        return
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = encoding or json.detect_encoding(buffered.peek(4)[:4])
    try:
        lines: Iterator[str] = io.TextIOWrapper(buffered, encoding, newline="")
    except (LookupError, ValueError):
        raise bad_file(name, f"{quoted(encoding)} is no encoding that Python knows.") from None
    try:
        opening = []
        for line in lines:
            opening.append(line)
            if line.strip():
                kind = kind or _kind_of(line)
                break
        lines = chain(opening, lines)
        if kind == "csv":
            records = read_table(lines, name, columns, on_bad_line)
        else:
            records = _lines(lines, name, kind == "jsonl", on_bad_line)
        yield from (_writable(record, name) for record in records)
    except UnicodeError:
        remedy = 'Save it as UTF-8 ("CSV UTF-8" in Excel), or name its encoding, as in --encoding cp1252.'
        raise bad_file(name, f"this is not {encoding.removesuffix('-sig').upper()} text. {remedy}") from None


def _writable(record: Record, name: str) -> Record:
    """Its cells will be written out again, some levels down in an answer."""
    try:
        orjson.dumps([[[[[record.cells]]]]])
    except TypeError:
        raise bad_file(name, "this is nested too deeply, or is not valid Unicode.", record.line) from None
    return record


def _kind_of(line: str) -> Format:
    """A spreadsheet saves its tab-separated text as .txt."""
    if line.lstrip().startswith('{"'):
        return "jsonl"
    cells = [cell.strip('" \r\n').casefold() for cell in re.split(r"[,;\t|]", line)]
    return (
        "csv"
        if not set(cells).isdisjoint(COLUMN_NAMES["text"]) and all(len(cell.split()) < 4 for cell in cells)
        else "text"
    )


def _lines(lines: Iterable[str], name: str, are_json: bool, on_bad_line: OnBadLine) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            fields = orjson.loads(line) if are_json else {"text": line.rstrip("\r\n")}
        except ValueError:
            fields = None
        if isinstance(fields, dict):
            yield Record(fields, number, fields)
        else:
            on_bad_line(bad_file(name, "this is not a JSON object. Give one whole object on each line.", number))


def _xml(contents: bytes, name: str) -> Iterator[Record]:
    """These have no lines to speak of, so instances are counted in their place."""
    is_senseval = b"<lexelt" in contents or b"<context>" in contents
    instances = parse_senseval(contents, name) if is_senseval else chain.from_iterable(read_documents(contents, name))
    return (Record(instance, number, {"id": instance["id"]}) for number, instance in enumerate(instances, 1))
