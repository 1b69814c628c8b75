"""The table of input formats. Each is a module with a function `read`, from an open file to its records."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from polyseme.files import json_lines, plain_text, tables, xml_corpora
from polyseme.files.records import FormatName, InputFile, Record


class InputFormat(NamedTuple):
    """A reader, and three ways to recognise its files, from the surest to the least sure."""

    read: Callable[[InputFile], Iterator[Record]]
    signature: re.Pattern[str] | None = None
    suffixes: tuple[str, ...] = ()
    resembles: Callable[[InputFile], bool] | None = None


FORMATS: dict[FormatName, InputFormat] = {
    "xml": InputFormat(xml_corpora.read, xml_corpora.SIGNATURE, (".xml",)),
    "jsonl": InputFormat(json_lines.read, json_lines.SIGNATURE, (".jsonl", ".ndjson", ".json")),
    "csv": InputFormat(tables.read, suffixes=(".csv", ".tsv", ".tab"), resembles=tables.is_table),
    "text": InputFormat(plain_text.read),
}


def detect_format(file: InputFile, beginning: str) -> FormatName:
    """The format of a file whose text starts with `beginning`. What no format claims is plain text."""
    tests: list[Callable[[InputFormat], object]] = [
        lambda format: format.signature and format.signature.match(beginning),
        lambda format: file.suffix in format.suffixes,
        lambda format: format.resembles and format.resembles(file),
    ]
    return next((name for test in tests for name, format in FORMATS.items() if test(format)), "text")
