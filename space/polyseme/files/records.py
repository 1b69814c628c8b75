"""What every reader gives."""

from collections.abc import Callable
from typing import Any, NamedTuple

from polyseme.errors import InputError

SAMPLE_SIZE = 50
"""How many lines or rows decide how a file is read. The rest is streamed."""

Fields = dict[str, Any]
OnBadLine = Callable[[InputError], None]
"""Told of a line that cannot be read, when those after it still can. Unless it raises, reading goes on."""


class Record(NamedTuple):
    """An instance, the line that it begins on, and its columns as the file has them."""

    instance: Fields
    line: int
    cells: Fields
    is_plain: bool = False
    """Whether it is a line of plain text."""
    column: str | None = None
    """The heading that a table's text was read from."""


def bad_file(name: str, detail: str, line: int | None = None) -> InputError:
    return InputError("invalid_file", f"{name}{f', line {line}' if line else ''}: {detail}")


def no_input(name: str) -> InputError:
    return InputError("no_input", f"{name}: no input. It is empty, or has no line to use. Give at least one sentence.")


def stop(error: InputError) -> None:
    raise error from None
