"""What the reader of every format takes and gives: an open file, and its records."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import TextIOWrapper
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from polyseme.errors import InputError

SAMPLE_SIZE = 50
"""How many lines or rows decide how a file is read. The rest is streamed."""

FormatName = Literal["text", "jsonl", "csv", "xml"]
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


class ReadOptions(NamedTuple):
    """What the user has said about a file."""

    encoding: str | None
    columns: Mapping[str, str]
    """The heading or key of each field that is not under its usual one."""
    ignored: Sequence[str]
    """Headings or keys that are not to be read as fields."""
    words: Sequence[str]
    """The target words, which help to tell which column holds the text, and whether offsets mark a target."""
    on_bad_line: OnBadLine


@dataclass
class InputFile:
    """A file that is open, decompressed and decoded. `suffix` is in lower case, without that of any compression."""

    name: str
    suffix: str
    text: TextIOWrapper
    options: ReadOptions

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


def bad_file(name: str, detail: str, line: int | None = None) -> InputError:
    return InputError("invalid_file", f"{name}{f', line {line}' if line else ''}: {detail}")


def no_input(name: str) -> InputError:
    return InputError("no_input", f"{name}: no input. It is empty, or has no line to use. Give at least one sentence.")


def stop(error: InputError) -> None:
    """The `OnBadLine` that skips nothing."""
    raise error from None
