"""What every reader gives."""

from typing import Any, NamedTuple

from polyseme.errors import InputError

Fields = dict[str, Any]


class Record(NamedTuple):
    """An instance, the line that it begins on, and its columns as the file has them."""

    instance: Fields
    line: int
    cells: Fields


def bad_file(name: str, detail: str, line: int | None = None) -> InputError:
    return InputError("invalid_file", f"{name}{f', line {line}' if line else ''}: {detail}")
