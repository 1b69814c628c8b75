"""CSV and TSV as spreadsheets save them: any usual separator, a title above the header, empty rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from polyseme.errors import LimitError, quoted
from polyseme.files.headings import are_headings, distinct_headings, find_columns, find_header, normalized_heading
from polyseme.files.records import SAMPLE_SIZE, Fields, InputFile, Record, bad_file
from polyseme.files.rows import NO_SEPARATOR, TableRow, split_line, split_rows
from polyseme.files.targets import NUMBERS, with_checked_target_fields

# The apostrophe that keeps a spreadsheet from running a text as a formula is no part of the text.
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@]|[\t\r])")
# These close a table that was copied from Markdown, and one that was written on DOS.
_NO_CONTENT = ("", "```", "\x1a")
# Excel has 16,384. Each row is filled out to this width, however short it is in the file.
_MOST_COLUMNS = 20_000
_LIST_FIELDS = ("tokens", "index", "words", "labels", "candidates")


def is_table(file: InputFile) -> bool:
    """For files with no telling suffix: spreadsheets save tab-separated text as .txt, and a pipe has no name."""
    if file.options.columns:
        return True
    opening = file.opening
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


def read(file: InputFile) -> Iterator[Record]:
    name, lines = file.name, file.lines()
    _, columns, ignored, words, on_bad_line = file.options
    opening = list(islice(lines, SAMPLE_SIZE))
    if len(opening) < SAMPLE_SIZE and not any(map(str.strip, opening)):
        return
    if not (header := find_header(opening, columns.get("text"))):
        wanted = quoted(columns["text"]) if "text" in columns else "text or sentence"
        first = " ".join([line.strip() for line in opening if line.strip()][:2])
        remedy = "Give the column of sentences that heading, or name it with --text-column."
        raise bad_file(name, f"no column is headed {wanted}. The file begins {quoted(first, 100)}. {remedy}")
    if len(header.cells) > _MOST_COLUMNS:
        detail = f"there are {len(header.cells):,} columns, and the limit is {_MOST_COLUMNS:,}. Leave some out."
        raise LimitError("max_columns", f"{name}: {detail}")
    headings = [heading.strip() for heading in header.cells]
    width, keys = len(headings), distinct_headings(headings)
    while not headings[-1]:
        headings.pop()
    repeated = list(map(normalized_heading, headings))
    rows = (
        row
        for row in split_rows(
            chain(opening[header.skipped + 1 :], lines), header, name, always_quoted=file.suffix == ".csv"
        )
        if "".join(row.cells).strip() not in _NO_CONTENT
        and not (
            normalized_heading(row.cells[0]) == repeated[0]
            and list(map(normalized_heading, row.cells[: len(headings)])) == repeated
        )
    )
    sample = list(islice(rows, SAMPLE_SIZE))
    places = find_columns(headings, [row.cells for row in sample], name, named=columns, ignored=ignored, words=words)

    def records(rows: Iterable[TableRow]) -> Iterator[Record]:
        for line, row in rows:
            if len(row) > width and any(cell.strip() for cell in row[len(headings) :]):
                shown = "a tab" if header.separator in ("\t", NO_SEPARATOR) else quoted(header.separator)
                remedy = f"Put quotes around any text that holds {shown}."
                on_bad_line(bad_file(name, f"there are {len(row)} cells under {width} headings. {remedy}", line))
                continue
            row += [""] * (len(headings) - len(row))
            # Past the last heading, separators alone make no column.
            cells = {keys[at]: cell for at, cell in enumerate(row) if at < len(headings) or cell.strip()}
            instance = {
                field: _FORMULA_GUARD.sub("", row[at].strip()) for field, at in places.items() if row[at].strip()
            }
            instance["text"] = _FORMULA_GUARD.sub("", row[places["text"]])
            yield Record(instance, line, cells, column=keys[places["text"]])

    for record in with_checked_target_fields(records(chain(sample, rows)), words, name):
        if bad := [field for field in NUMBERS if not isinstance(record.instance.get(field, 0), int)]:
            detail = f"{bad[0]} is {quoted(str(record.instance[bad[0]]))}. Give a whole number, with no separators."
            on_bad_line(bad_file(name, detail, record.line))
        else:
            yield record


def instances_of_rows(
    headings: Sequence[str], rows: Iterable[Sequence[Any]], words: Sequence[str] = ()
) -> Iterator[Fields]:
    """One instance for each row of a table in memory, whose cells may be None, numbers or lists."""
    name, rows, usable = "The table", iter(rows), list(map(normalized_heading, headings))
    sample = list(islice(rows, SAMPLE_SIZE))
    if "tokens" in usable and "text" not in usable:
        places = find_columns(headings, sample, name, named={"text": "tokens"})
        del places["text"]
    else:
        places = find_columns(headings, sample, name, words=words)
    places |= {field: usable.index(field) for field in _LIST_FIELDS if field in usable}
    if "text" in places:
        places = {field: at for field, at in places.items() if field not in ("tokens", "index")}
    records = (
        Record({field: row[at] for field, at in places.items() if _is_filled(field, row[at])}, number, {})
        for number, row in enumerate(chain(sample, rows), 1)
    )
    return (record.instance for record in with_checked_target_fields(records, words, name))


def _is_filled(field: str, cell: Any) -> bool:
    if field in ("words", "labels", "candidates"):
        return isinstance(cell, list | tuple)
    return cell is not None and (field == "text" or not isinstance(cell, str) or bool(cell.strip()))
