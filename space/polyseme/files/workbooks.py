"""Excel workbooks (xlsx), through openpyxl."""

import csv
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from datetime import date, datetime, time, timedelta
from itertools import chain, islice
from math import isfinite
from typing import Any, NamedTuple
from zipfile import ZipFile

from polyseme.core.extras import require_tables
from polyseme.errors import InputError, PolysemeError, quoted
from polyseme.files.additions import Additions
from polyseme.files.cells import cell_text, is_blank
from polyseme.files.headings import distinct_headings, find_header, no_header
from polyseme.files.records import (
    SAMPLE_SIZE,
    InputFile,
    Table,
    TableRow,
    bad_file,
    check_unpacked,
    no_input,
    too_large,
)
from polyseme.files.signatures import ZIP

MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384
_LONGEST_CELL = 32_767
# Excel keeps 15 digits of a number.
_EXACT = 10**15
# XML cannot hold these, so the format spells them as in _x001B_, and escapes a text that looks like that.
_UNWRITABLE = re.compile(r"[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPED = re.compile(r"_x(00[015][0-9A-Fa-f]|FFF[EF])_")
# A workbook that is changed is held whole, at some 400 bytes a cell. A limit on bytes allows one cell for this many.
_BYTES_FOR_A_CELL = 24
_CELL = re.compile(rb"<(?:\w+:)?c[\s/>]")
_RANGE = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref=["']([^"'<>]*)""")


class _Sheet(NamedTuple):
    title: str
    header_line: int
    table: Table


def holds_workbook(stream: "io.BufferedReader[Any]") -> bool:
    if not re.match(ZIP, stream.peek()):
        return False
    names = ZipFile(stream).namelist()
    stream.seek(0)
    return "xl/workbook.xml" in names


def read_table(file: InputFile, wanted: Sequence[str]) -> Table:
    """The values that the sheet shows, and so the results of its formulas."""
    return _find_sheet(file, wanted).table


def _find_sheet(file: InputFile, wanted: Sequence[str]) -> _Sheet:
    """The one that is named, or else the only visible one with a header."""
    book, named = _load(file, read_only=True, data_only=True), file.options.sheet
    sheets = [
        sheet
        for sheet in book.worksheets
        if (sheet.title.casefold() == named.casefold() if named else sheet.sheet_state == "visible")
    ]
    if named and not sheets:
        raise bad_file(file.name, f"no sheet is called {quoted(named)}. They are {_listed(book.sheetnames)}.")
    found, first_lines = [], list[str]()
    for sheet in sheets:
        opening = list(islice(rows := _rows(sheet, file), SAMPLE_SIZE))
        first_lines += [cell_text(row.cells) for row in opening if not all(map(is_blank, row.cells))]
        if header := find_header([_as_line(row.cells) for row in opening], wanted):
            line, headings = opening[header.skipped]
            table = Table(list(map(cell_text, headings)), chain(opening[line:], rows))
            found.append(_Sheet(sheet.title, line, table))
    if len(found) > 1:
        detail = f"the sheets {_listed([one.title for one in found])} all have such a table"
        raise bad_file(file.name, f"{detail}. Save one as a file of its own, or say which.", code="sheet_needed")
    if not found:
        raise no_header(file.name, first_lines, wanted) if first_lines else no_input(file.name)
    return found[0]


def _listed(titles: Sequence[str]) -> str:
    return quoted(", ".join(titles), 200)


def _as_line(cells: Sequence[Any]) -> str:
    """A row as a line of TSV, so that the header is found as it is there."""
    writer = csv.writer(line := io.StringIO(), delimiter="\t", quoting=csv.QUOTE_ALL)
    if not all(map(is_blank, cells)):
        writer.writerow([*(" ".join(cell_text(cell).split()) for cell in cells), ""])
    return line.getvalue()


def _load(file: InputFile, **options: bool) -> Any:
    require_tables("An Excel workbook", "openpyxl")
    from openpyxl import load_workbook

    with _reading(file.name):
        size = sum(part.file_size for part in ZipFile(file.binary).infolist())
        check_unpacked(size, file.options.most_unpacked, file.name)
        return load_workbook(file.binary, **options)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """openpyxl warns of each feature that it passes over, and raises whatever a damaged part happens to cause."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except PolysemeError:
        raise
    except Exception as error:
        detail = f"this is an Excel workbook that cannot be read: {quoted(str(error), 200)}. Save it again, or as CSV."
        raise bad_file(name, detail) from None


def _rows(sheet: Any, file: InputFile) -> Iterator[TableRow]:
    # Some programs declare the wrong size, and the rest of the sheet would be lost.
    sheet.reset_dimensions()
    numbered, cells = enumerate(sheet.iter_rows(values_only=True), 1), 0
    while True:
        with _reading(file.name):
            some = list(islice(numbered, SAMPLE_SIZE))
        if not some:
            return
        for number, row in some:
            check_unpacked(cells := cells + len(row) + 1, file.options.most_unpacked, file.name)
            yield TableRow(number, list(map(_read_value, row)))


def _read_value(value: Any) -> Any:
    if isinstance(value, str) and "_x" in value:
        return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), value)
    # Excel keeps a date as its midnight.
    return value.date() if isinstance(value, datetime) and value.time() == time() else value


def sheet_value(value: Any) -> Any:
    """A value as a cell can hold it exactly. What it cannot hold becomes text."""
    is_number = isinstance(value, int | float) and abs(value) < _EXACT and isfinite(value)
    is_time = isinstance(value, date | datetime | time | timedelta) and getattr(value, "tzinfo", None) is None
    if is_number or is_time or value is None:
        return value
    text = _UNWRITABLE.sub(lambda char: f"_x{ord(char[0]):04X}_", cell_text(value))
    if len(text) > _LONGEST_CELL:
        detail = f"The cell {quoted(text)} has {len(text):,} characters, and Excel holds {_LONGEST_CELL:,}."
        raise InputError("cell_too_long", f"{detail} Write CSV or Parquet.")
    return text or None


def fill(cell: Any, value: Any) -> Any:
    """Put a `sheet_value` in a cell. Text stays text, though it looks like a formula or an error."""
    cell.value = value
    if cell.data_type in "fe":
        cell.data_type, cell.quotePrefix = "s", True
    return cell


def check_fits(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        detail = f"A sheet holds {MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns, and this needs more."
        raise InputError("sheet_too_large", f"{detail} Write CSV or Parquet.")


def _check_cells(file: InputFile, added: int) -> None:
    """openpyxl also makes a cell for each place in a range that is merged or linked."""
    from openpyxl.utils import range_boundaries

    if not file.options.most_unpacked:
        return
    most, cells = file.options.most_unpacked // _BYTES_FOR_A_CELL, added
    with _reading(file.name):
        archive = ZipFile(file.binary)
        for part in (archive.read(name) for name in archive.namelist() if name.endswith(".xml")):
            cells += sum(1 for _ in _CELL.finditer(part))
            for found in _RANGE.finditer(part):
                left, top, right, bottom = (bound or 0 for bound in range_boundaries(found[1].decode()))
                cells += (abs(right - left) + 1) * (abs(bottom - top) + 1)
    if cells > most:
        raise too_large(file.name, f"with the new columns, this would have over {most:,} cells")


def add_columns(file: InputFile, wanted: Sequence[str], additions: Additions) -> bytes:
    """Further copies of a row go below the table, since a row that moved would break the formulas that refer to it."""
    title, header_line, table = _find_sheet(file, wanted)
    values = {line: cells for line, cells in table.rows if not all(map(is_blank, cells))}
    filled = (at + 1 for row in (table.headings, *values.values()) for at, one in enumerate(row) if not is_blank(one))
    new_cells = sum(
        len(own) * len(additions.names) + (len(own) - 1) * len(values[line]) for line, own in additions.by_line.items()
    )
    _check_cells(file, new_cells)
    sheet = (book := _load(file))[title]
    placed = additions.placed(table.headings, max([*filled, *(merged.max_col for merged in sheet.merged_cells.ranges)]))
    keys, last = distinct_headings([heading.strip() for heading in table.headings]), max(values)
    check_fits(last + sum(len(copies) - 1 for copies in additions.by_line.values()), max(placed) + 1)

    def write(line: int, added: Sequence[Any]) -> None:
        for at, value in zip(placed, added, strict=True):
            fill(sheet.cell(line, at + 1), sheet_value(value))

    with _reading(file.name):
        write(header_line, list(placed.values()))
        for at in placed:
            sheet.cell(header_line, at + 1).font = copy(sheet.cell(header_line, len(keys)).font)
        for line, (first, *others) in additions.by_line.items():
            # A formula is saved without its result, and the text must be there to be read again.
            if additions.text_column in keys:
                at = keys.index(additions.text_column)
                if (cell := sheet.cell(line, at + 1)).data_type == "f" and at < len(values[line]):
                    fill(cell, sheet_value(values[line][at]))
            write(line, first)
            for added in others:
                last += 1
                for at, value in enumerate(values[line], 1):
                    if value is not None:
                        fill(sheet.cell(last, at), sheet_value(value))
                write(last, added)
        book.save(written := io.BytesIO())
    return written.getvalue()
