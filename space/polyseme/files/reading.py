"""Reading any kind of file as a stream of records."""

import io
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import IO

import orjson

from polyseme.files.compression import OPENERS, READ_ERRORS, unpacked
from polyseme.files.decoding import decoding, encoding_of
from polyseme.files.formats import FORMATS, detect_format
from polyseme.files.records import FormatName, InputFile, OnBadLine, ReadOptions, Record, bad_file, no_input, stop
from polyseme.files.signatures import refuse_binary, refuse_non_text, refuse_other_text
from polyseme.schema.instances import is_turned_down

_MOST_UNPACKED = 32 * 2**20


def read_records(
    stream: IO[bytes],
    name: str,
    *,
    kind: FormatName | None = None,
    encoding: str | None = None,
    columns: Mapping[str, str] = {},
    ignored: Sequence[str] = (),
    words: Sequence[str] = (),
    labelled: bool = True,
    most_unpacked: int | None = _MOST_UNPACKED,
    on_bad_line: OnBadLine = stop,
) -> Iterator[Record]:
    """Read a file in the format `kind`, or else the one that its contents or its suffix show. See `ReadOptions`.

    If `labelled`, records whose label was rejected are dropped. If not, every record is kept, without its label.
    """
    record, options = None, ReadOptions(encoding, columns, ignored, words, on_bad_line)
    try:
        buffered = unpacked(stream, name, most_unpacked)
        for found in _records(buffered, name, kind, options):
            if not labelled:
                found.instance.pop("label", None)
                found.instance.pop("labels", None)
            elif is_turned_down(found.instance):
                continue
            _check_serializable(found, name)
            yield (record := found)
    except READ_ERRORS as error:
        raise bad_file(name, f"this cannot be read ({getattr(error, 'strerror', None) or error}).") from None
    if record is None:
        raise no_input(name)


def _records(stream: io.BufferedReader, name: str, kind: FormatName | None, options: ReadOptions) -> Iterator[Record]:
    if not (head := stream.peek()):
        return
    refuse_binary(head, name)
    encoding = encoding_of(head, options.encoding, name)
    with decoding(encoding, name):
        beginning = head.decode(encoding, "replace")
        refuse_non_text(beginning, name)
        if kind != "text":
            refuse_other_text(beginning, name)
        with io.TextIOWrapper(stream, encoding, newline="") as text:
            file = InputFile(name, _suffix(name), text, options)
            yield from FORMATS[kind or detect_format(file, beginning)].read(file)


def _suffix(name: str) -> str:
    path = PurePath(name.lower())
    return PurePath(path.stem).suffix if path.suffix in OPENERS else path.suffix


def _check_serializable(record: Record, name: str) -> None:
    """Its cells will be written as JSON, nested a few levels deep in an answer."""
    try:
        orjson.dumps([[[[[record.cells]]]]])
    except TypeError:
        raise bad_file(name, "this is nested too deeply, or is not valid Unicode.", record.line) from None
