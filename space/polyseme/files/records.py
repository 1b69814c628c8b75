"""What the reader of every format takes and gives: an open file, and its records or its table."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import TextIOWrapper
from itertools import chain, islice
from typing import IO, Any, Literal, NamedTuple, cast

from polyseme.errors import InputError, LimitError

SAMPLE_SIZE = 50
"""How many lines or rows decide how a file is read. The rest is streamed."""

MOST_UNPACKED = 32 * 2**20

FormatName = Literal["text", "jsonl", "json", "csv", "xlsx", "parquet", "xml", "conllu", "antconc"]
Fields = dict[str, Any]
OnBadLine = Callable[[InputError], None]
"""Called with the error of a malformed line. Unless it raises, reading goes on."""


class Record(NamedTuple):
    """An instance, the line that it begins on, and its columns as the file has them."""

    instance: Fields
    line: int
    cells: Fields
    is_plain: bool = False
    """Whether it is a line of plain text."""
    column: str | None = None
    """The heading that a table's text was read from."""
    types: Mapping[str, Any] | None = None
    """The Arrow type of each cell, in a file that declares them."""
    is_repeat: bool = False
    """Whether it is a later span in the text of the record before."""
    is_unmarked: bool = False
    """Whether its file is one of labelled spans, and it has none."""


class TableRow(NamedTuple):
    line: int
    cells: list[Any]


class Table(NamedTuple):
    """The headings of a table, and every row below them. In a sheet, a row may be short, long or empty."""

    headings: list[str]
    rows: Iterator[TableRow]
    is_sheet: bool = True
    """Whether it may have been through a spreadsheet, and so have guarded formulas and repeated headings."""
    separator: str | None = None
    types: Sequence[Any] | None = None


def stop(error: InputError) -> None:
    """The `OnBadLine` that skips nothing."""
    raise error from None


class ReadOptions(NamedTuple):
    """What the user has said about a file."""

    kind: FormatName | None = None
    encoding: str | None = None
    columns: Mapping[str, str] = {}
    """The heading or key of each field that is not under its usual one."""
    ignored: Sequence[str] = ()
    """Headings or keys that are not to be read as fields."""
    words: Sequence[str] = ()
    """The target words, which help to tell which column holds the text, and whether offsets mark a target."""
    sheet: str | None = None
    labelled: bool = True
    """If so, records whose label was rejected are dropped. If not, every record is kept, without its label."""
    most_unpacked: int | None = MOST_UNPACKED
    on_bad_line: OnBadLine = stop


@dataclass
class InputFile:
    """A file that is open, decompressed and decoded. `suffix` is in lower case, without that of any compression."""

    name: str
    suffix: str
    text: TextIOWrapper
    options: ReadOptions

    @property
    def binary(self) -> IO[bytes]:
        return cast(IO[bytes], self.text.buffer)

    @cached_property
    def opening(self) -> list[str]:
        """The first lines. From a terminal only one is taken, so that a typed sentence is answered at once."""
        return list(islice(self.text, 1 if self.text.isatty() else SAMPLE_SIZE))

    def lines(self) -> Iterator[str]:
        """All the lines, the opening included. They can be read only once."""
        return chain(self.opening, self.text)

    def check_no_columns_named(self, format: str) -> None:
        if self.options.columns or self.options.ignored:
            raise bad_file(self.name, f"this is {format}, which has no columns. Leave out the options that name one.")


def check_unpacked(size: int, most_bytes: int | None, name: str) -> None:
    if most_bytes is not None and size > most_bytes:
        raise unpacks_past(most_bytes, name)


def unpacks_past(most_bytes: int, name: str) -> LimitError:
    return too_large(name, f"this unpacks to over {most_bytes:,} bytes")


def too_large(name: str, reason: str) -> LimitError:
    remedy = "Give a part of it, or use the command line, which reads any amount."
    return LimitError("max_unpacked_bytes", f"{name}: {reason}. {remedy}")


def bad_file(name: str, detail: str, line: int | None = None, code: str = "invalid_file") -> InputError:
    """`detail` names no flag or field, since every interface shows it. A `code` says which option would help."""
    return InputError(code, f"{name}{f', line {line}' if line else ''}: {detail}")


def no_input(name: str) -> InputError:
    return InputError("no_input", f"{name}: no input. It is empty, or has no line to use. Give at least one sentence.")
