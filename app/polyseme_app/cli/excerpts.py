"""Shortening the input's cells for each output row, since repeating a whole text would take quadratic space."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from polyseme.files.cells import cell_text
from polyseme.files.records import Fields, Record
from polyseme.schema.results import Row
from polyseme_app.spacy_import import import_spacy_lightly

if TYPE_CHECKING:
    from polyseme.text.parser import Parser

_LONG_CELL = 1_000
_AROUND_TARGET = 250
_INNER_STOP = re.compile(r"[.!?。！？]\S*\s+\S")


@dataclass(frozen=True)
class Excerpter:
    """Cuts sentences as the engine does, but with a tokeniser alone, since the engine may be on another machine."""

    language: str
    cache: Path

    def cells(self, record: Record, rows: Sequence[Row]) -> Iterator[tuple[Fields, int]]:
        """For each row, the cells to write, and the offset in the record's text at which the row's text begins.

        A row of plain text has its sentence. A table's first row has every cell whole; the others lack
        its long cells, and have their sentence in place of a long text.
        """
        if rows and not (record.is_plain or record.is_repeat):
            yield record.cells, 0
            rows = rows[1:]
        if not rows:
            return
        cells = {name: None if len(cell_text(cell)) > _LONG_CELL else cell for name, cell in record.cells.items()}
        text, column = record.instance.get("text", ""), text_column(record)
        if column is None or not (cells[column] is None or (record.is_plain and _INNER_STOP.search(text))):
            yield from [(cells, 0)] * len(rows)
            return
        tokens = _tokenizer(self.language, self.cache).tokenize([text])
        bounds = [0, *tokens.starts[tokens.sentence_bounds[1:-1]].tolist(), len(text)]
        for row in rows:
            first, end = bounds[bisect_right(bounds, row.start) - 1], bounds[bisect_right(bounds, row.end - 1)]
            if end - first > _LONG_CELL:
                first, end = _near(
                    text, max(first, row.start - _AROUND_TARGET), row, min(end, row.end + _AROUND_TARGET)
                )
            yield cells | {column: text[first : row.end] + text[row.end : end].rstrip()}, first


def text_column(record: Record) -> str | None:
    """The heading of the cell that holds the record's text, perhaps after the apostrophe that guards a formula."""
    text = record.instance.get("text")
    names = [record.column or "text", *record.cells]
    return next((name for name in names if text and record.cells.get(name) in (text, f"'{text}")), None)


def _near(text: str, first: int, row: Row, end: int) -> tuple[int, int]:
    """Narrow a span around a row to whole words."""
    if first and not text[first - 1].isspace():
        first = text.find(" ", first, row.start) + 1 or first
    if end < len(text) and (space := text.rfind(" ", row.end, end + 1)) >= 0:
        end = space
    return first, end


@lru_cache(1)
def _tokenizer(language: str, cache: Path) -> "Parser":
    import_spacy_lightly(None)
    from polyseme.text.parser import Parser

    return Parser(f"blank:{language}", cache, language)
