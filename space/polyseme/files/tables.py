"""CSV and TSV as spreadsheets save them: any usual separator, a title above the header, empty rows."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

from polyseme.errors import InputError, quoted
from polyseme.files.records import Fields, OnBadLine, Record, bad_file

COLUMN_NAMES = {
    "text": ("text", "sentence", "sentences", "context"),
    "label": ("polyseme_label", "label", "sense", "cluster"),
    **{field: (f"polyseme_{field}", field) for field in ("word", "start", "end")},
    **{field: (field,) for field in ("occurrence", "id", "lemma", "pos")},
}
"""The headings for each field of an instance, the likeliest first. Polyseme prefixes its own where one is taken."""

_SEPARATORS = ",;\t|"
# A file of one column shows no separator, and must not be split at its commas.
_NO_SEPARATOR = "\x1f"
_HEADER_WITHIN = 50
_NUMBERS = ("occurrence", "start", "end")
_WHOLE_NUMBER = re.compile(r"(\d{1,18})([.,]0{1,2})?")
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@])")
_LONGEST_CELL = 1 << 24


def read_table(lines: Iterable[str], name: str, columns: Mapping[str, str], on_bad_line: OnBadLine) -> Iterator[Record]:
    """`columns` names the heading of any field for which the usual ones will not do."""
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    wanted = COLUMN_NAMES | {field: (_plain(heading),) for field, heading in columns.items()}
    lines = iter(lines)
    opening = list(islice(lines, _HEADER_WITHIN))
    line = 1
    try:
        skipped, separator = _find_header(opening, wanted["text"], name)
        rows = csv.reader(
            chain(opening[skipped:], lines), delimiter=separator, skipinitialspace=separator != "\t", strict=True
        )
        line = skipped + 1
        header = [heading.strip() for heading in next(rows)]
        width, headings = len(header), _distinct(header)
        while header and not header[-1]:
            header.pop()
        places = _places(header, wanted, columns, name)
        plain_header = list(map(_plain, header))

        def record(row: list[str]) -> Record:
            if len(row) > width and any(cell.strip() for cell in row[len(header) :]):
                remedy = f"Put quotes around any text that holds {quoted(separator)}."
                raise bad_file(name, f"there are {len(row)} cells under {width} headings. {remedy}", line)
            row += [""] * (len(header) - len(row))
            # Past the last heading, separators alone make no column.
            cells = {headings[at]: cell for at, cell in enumerate(row) if at < len(header) or cell.strip()}
            return Record(_instance(row, places, name, line), line, cells)

        line = skipped + rows.line_num + 1
        for row in rows:
            if any(cell.strip() for cell in row) and list(map(_plain, row[: len(header)])) != plain_header:
                try:
                    yield record(row)
                except InputError as error:
                    on_bad_line(error)
            line = skipped + rows.line_num + 1
    except csv.Error as error:
        raise bad_file(
            name, f"a quotation mark is out of place ({error}). Double those inside a quoted cell.", line
        ) from None


def _plain(heading: str) -> str:
    return heading.strip().casefold()


def _find_header(opening: list[str], text_names: tuple[str, ...], name: str) -> tuple[int, str]:
    """The first line that has the text's heading as a cell, and the separator that makes it one."""
    for number, line in enumerate(opening):
        cells = {
            mark: next(csv.reader([line.strip("\r\n")], delimiter=mark, skipinitialspace=True), [])
            for mark in _SEPARATORS
        }
        if marks := [mark for mark, row in cells.items() if set(map(_plain, row)) & set(text_names)]:
            mark = max(marks, key=lambda mark: len(cells[mark]))
            return number, mark if len(cells[mark]) > 1 else _NO_SEPARATOR
    first = next((line.strip() for line in opening if line.strip()), "")
    remedy = "Give the column of sentences that heading, or name it with --text-column."
    raise bad_file(name, f"no column is headed {' or '.join(text_names)}. The file begins {quoted(first)}. {remedy}")


def _places(
    header: list[str], wanted: Mapping[str, tuple[str, ...]], named: Mapping[str, str], name: str
) -> dict[str, int]:
    plain, places = list(map(_plain, header)), {}
    for field, headings in wanted.items():
        if heading := next((heading for heading in headings if heading in plain), None):
            if plain.count(heading) > 1:
                raise bad_file(
                    name, f"{plain.count(heading)} columns are headed {quoted(heading)}. Rename all but one."
                )
            places[field] = plain.index(heading)
        elif field in named:
            raise bad_file(
                name, f"no column is headed {quoted(named[field])}. The headings are {quoted(', '.join(header), 200)}."
            )
    return places


def _distinct(header: list[str]) -> list[str]:
    """Every column is kept, so one with no heading, or with another's, gets its position as well."""
    first_place = {heading: at for at, heading in reversed(list(enumerate(header)))}
    return [
        heading if heading and first_place[heading] == at else f"{heading or 'column'} {at + 1}"
        for at, heading in enumerate(header)
    ]


def _instance(row: list[str], places: Mapping[str, int], name: str, line: int) -> Fields:
    # The apostrophe that keeps a spreadsheet from running a text as a formula is no part of the text.
    instance: Fields = {
        field: _FORMULA_GUARD.sub("", row[at].strip()) for field, at in places.items() if row[at].strip()
    }
    instance["text"] = _FORMULA_GUARD.sub("", row[places["text"]])
    for field in instance.keys() & _NUMBERS:
        if not (number := _WHOLE_NUMBER.fullmatch(instance[field])):
            raise bad_file(
                name, f"{field} is {quoted(instance[field])}. Give a whole number, with no separators.", line
            )
        instance[field] = int(number[1])
    return instance
