"""Rendering an answer's rows as JSON Lines, CSV or the cells of a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from polyseme.errors import InputError
from polyseme_app.cli.excerpts import Excerpter
from polyseme_app.cli.formats import Style
from polyseme_app.cli.output import Cells, csv_lines, json_lines

if TYPE_CHECKING:
    from polyseme.files.records import Record

Rendered = bytes | list[Cells]
"""A table's cells are padded later, since its columns keep their widths from one batch to the next."""


@dataclass(frozen=True)
class Layout:
    """How a row of an answer is shown. `columns` are those of a CSV file, and `cells` fills them."""

    columns: Sequence[str]
    cells: Callable[[Any], Cells]
    shown: Sequence[str]
    """The columns of a table."""


@dataclass(frozen=True)
class OutputBatch:
    """Some input records and all that is needed to render their rows, so that a worker process can do it.

    `before` is how many records precede these, and `kept` names the input's columns.
    """

    records: "Sequence[Record]"
    before: int
    kept: list[str]
    style: Style
    layout: Layout
    excerpter: Excerpter
    numbered: bool
    on_terminal: bool

    def render(self, rows: Sequence[Any]) -> Rendered:
        """Each row's `instance` is a position in `records`."""
        if self.style == "json":
            return json_lines([vars(row) | {"instance": row.instance + self.before} for row in rows])
        if self.style == "table":
            return list(map(self._shown, rows))
        return csv_lines(self._with_input_columns(rows), "," if self.style == "csv" else "\t", self.on_terminal)

    def _shown(self, row: Any) -> Cells:
        cells, line = self.layout.cells(row), {"line": self.records[row.instance].line}
        return (line if self.numbered else {}) | {name: cells[name] for name in self.layout.shown}

    def _with_input_columns(self, rows: Sequence[Any]) -> list[list[Any]]:
        """A line for each row, and one with empty cells for a record that has none, so that nothing is lost."""
        lines: list[list[Any]] = []
        # A row of plain text has only its sentence, so the line's number leads back to the rest.
        columns = [*self.layout.columns, *["line"] * (self.numbered and self.records[0].is_plain)]
        if not self.before:
            taken = {name.casefold() for name in self.kept}
            lines.append([*self.kept, *(f"polyseme_{name}" if name in taken else name for name in columns)])
        if late := next((record for record in self.records if not record.cells.keys() <= set(self.kept)), None):
            raise InputError(
                "invalid_file",
                f"Line {late.line} has a field that earlier lines lack, so it fits no column. "
                "Write JSON Lines or, in a table, give that column a heading.",
            )
        by_record: list[list[Any]] = [[] for _ in self.records]
        for row in rows:
            by_record[row.instance].append(row)
        for record, found in zip(self.records, by_record, strict=True):
            if not found:
                lines.append([*map(record.cells.get, self.kept), *map({"line": record.line}.get, columns)])
            for row, (own, offset) in zip(found, self.excerpter.cells(record, found), strict=True):
                place = {"start": row.start - offset, "end": row.end - offset, "line": record.line}
                lines.append([*map(own.get, self.kept), *map({**self.layout.cells(row), **place}.get, columns)])
        return lines
