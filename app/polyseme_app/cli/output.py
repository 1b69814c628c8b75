"""Printing results: a table for people, or JSON Lines for programs."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any


def print_json(value: Any) -> None:
    from polyseme_app.service.wire import encode

    sys.stdout.buffer.write(encode(value) + b"\n")


def print_rows(rows: Sequence[Mapping[str, Any]], as_json: bool) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    if as_json:
        for row in rows:
            print_json(row)
        return
    columns = list(dict.fromkeys(name for row in rows for name in row))
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(_cell(row.get(name)) for name in columns))
    Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200).print(table)


def _cell(value: Any) -> str:
    text = "" if value is None else str(value)
    # Control characters in users' text would be commands to the terminal.
    return "".join(char if char.isprintable() else " " for char in text)
