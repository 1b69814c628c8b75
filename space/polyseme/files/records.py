"""What every reader gives."""

from collections.abc import Callable
from typing import Any, NamedTuple

from polyseme.errors import InputError

Fields = dict[str, Any]
OnBadLine = Callable[[InputError], None]
"""Told of a line that cannot be read, when those after it still can. Unless it raises, reading goes on."""


class Record(NamedTuple):
    """An instance, the line that it begins on, and its columns as the file has them."""

    instance: Fields
    line: int
    cells: Fields


def bad_file(name: str, detail: str, line: int | None = None) -> InputError:
    return InputError("invalid_file", f"{name}{f', line {line}' if line else ''}: {detail}")


def stop(error: InputError) -> None:
    raise error from None
