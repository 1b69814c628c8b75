"""Reading any kind of file as a stream of records."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import PurePath
from typing import IO, Literal

import orjson

from polyseme.files.all_words import read_documents
from polyseme.files.compression import OPENERS, READ_ERRORS, unpacked
from polyseme.files.decoding import decode_xml, decoding, encoding_of
from polyseme.files.headings import are_headings, find_header
from polyseme.files.json_lines import is_rejected, read_json_lines
from polyseme.files.records import SAMPLE_SIZE, OnBadLine, Record, bad_file, no_input, stop
from polyseme.files.rows import NO_SEPARATOR, split_line
from polyseme.files.senseval import parse_senseval
from polyseme.files.signatures import refuse_binary, refuse_non_text, refuse_other_text
from polyseme.files.tables import read_table
from polyseme.files.targets import with_true_targets

Format = Literal["text", "jsonl", "csv", "xml"]

FORMAT_OF_SUFFIX: dict[str, Format] = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    ".xml": "xml",
}

_MOST_UNPACKED = 32 * 2**20
_XML = re.compile(r"\s*<(\?xml|corpus|lexelt)\b")
_JSON_OBJECT = re.compile(r'(?:\s*+(?://|#|```)[^\r\n]*+)*+\s*+\{\s*"')


def read_records(
    stream: IO[bytes],
    name: str,
    *,
    kind: Format | None = None,
    encoding: str | None = None,
    columns: Mapping[str, str] = {},
    ignored: Sequence[str] = (),
    words: Sequence[str] = (),
    labelled: bool = True,
    most_unpacked: int | None = _MOST_UNPACKED,
    on_bad_line: OnBadLine = stop,
) -> Iterator[Record]:
    """With no `kind`, the contents decide, and failing that the suffix of `name`.

    `columns` gives the headings of fields, `ignored` are headings not to read, and `words` will be looked for.
    If `labelled`, lines whose label was rejected are left out. If not, labels are.
    """
    record = None
    try:
        buffered = unpacked(stream, name, most_unpacked)
        for found in _records(buffered, name, kind, encoding, columns, ignored, words, on_bad_line):
            if not labelled:
                found.instance.pop("label", None)
                found.instance.pop("labels", None)
            elif is_rejected(found):
                continue
            yield (record := _writable(found, name))
    except READ_ERRORS as error:
        raise bad_file(name, f"this cannot be read ({getattr(error, 'strerror', None) or error}).") from None
    if record is None:
        raise no_input(name)


def _records(
    stream: io.BufferedReader,
    name: str,
    kind: Format | None,
    chosen: str | None,
    columns: Mapping[str, str],
    ignored: Sequence[str],
    words: Sequence[str],
    on_bad_line: OnBadLine,
) -> Iterator[Record]:
    if not (head := stream.peek()):
        return
    refuse_binary(head, name)
    encoding, suffix = encoding_of(head, chosen, name), _suffix(name)
    with decoding(encoding, name):
        beginning = head.decode(encoding, "replace")
        refuse_non_text(beginning, name)
        if kind != "text":
            refuse_other_text(beginning, name)
        by_content: Format | None = (
            "xml" if _XML.match(beginning) else "jsonl" if _JSON_OBJECT.match(beginning) else None
        )
        kind = kind or by_content or FORMAT_OF_SUFFIX.get(suffix) or ("csv" if columns else None)
        if kind == "xml":
            _refuse_columns(columns, ignored, "XML", name)
            yield from _xml(stream.read(), name, chosen)
            return
        with io.TextIOWrapper(stream, encoding, newline="") as text:
            # Someone who types must not wait for the lines to come.
            opening = list(islice(text, 1 if stream.isatty() else SAMPLE_SIZE))
            lines = chain(opening, text)
            if kind == "jsonl":
                yield from with_true_targets(read_json_lines(lines, name, columns, ignored, on_bad_line), words, name)
            elif len(opening) < SAMPLE_SIZE and not any(map(str.strip, opening)) and not stream.isatty():
                return
            elif kind == "csv" or (kind is None and _is_table(opening)):
                yield from read_table(lines, name, columns, ignored, words, on_bad_line, is_csv=suffix == ".csv")
            else:
                yield from _plain_lines(lines, name, columns, ignored)


def _plain_lines(
    lines: Iterable[str], name: str, columns: Mapping[str, str], ignored: Sequence[str]
) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            _refuse_columns(columns, ignored, "plain text", name)
            sentence = line.rstrip("\r\n").removeprefix("\ufeff")
            yield Record({"text": sentence}, number, {"text": sentence}, is_plain=True)


def _suffix(name: str) -> str:
    path = PurePath(name.lower())
    return PurePath(path.stem).suffix if path.suffix in OPENERS else path.suffix


def _is_table(opening: list[str]) -> bool:
    """A spreadsheet saves its tab-separated text as .txt, and standard input has no name at all."""
    filled = [line for line in opening if line.strip()]
    if not (header := find_header(opening, None)):
        return len(filled) > 1 and all("\t" in line.strip() for line in filled) and are_headings(filled[0].split("\t"))
    if header.separator == NO_SEPARATOR:
        return header.text == filled[0]
    below = [line for line in opening[header.skipped + 1 :] if line.strip()]
    if header.separator == "\t":
        return 2 * sum("\t" in line for line in below) >= len(below)
    widths = range(sum(map(bool, header.cells)), len(header.cells) + 1)
    fitting = sum(len(split_line(line, header.separator)) in widths for line in below)
    return 2 * fitting >= len(below) and are_headings(header.cells)


def _refuse_columns(columns: Mapping[str, str], ignored: Sequence[str], what: str, name: str) -> None:
    if columns or ignored:
        raise bad_file(name, f"this is {what}, which has no columns. Leave out the options that name one.")


def _writable(record: Record, name: str) -> Record:
    """Its cells will be written out again, some levels down in an answer."""
    try:
        orjson.dumps([[[[[record.cells]]]]])
    except TypeError:
        raise bad_file(name, "this is nested too deeply, or is not valid Unicode.", record.line) from None
    return record


def _xml(contents: bytes, name: str, encoding: str | None) -> Iterator[Record]:
    """These have no lines to speak of, so instances are counted in their place."""
    is_senseval = re.search("<lexelt|<context>", decode_xml(contents, name, encoding))
    documents = [parse_senseval(contents, name, encoding)] if is_senseval else read_documents(contents, name, encoding)
    for number, instance in enumerate(chain.from_iterable(documents), 1):
        yield Record(instance, number, {"id": instance["id"]})
