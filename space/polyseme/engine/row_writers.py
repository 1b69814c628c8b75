"""Handing an answer's rows over batch by batch, so that a caller who only writes them need never hold them all."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

Row = TypeVar("Row")

_writer: ContextVar[Callable[[Iterable[Any]], None] | None] = ContextVar("row_writer", default=None)


@contextmanager
def rows_written_by(write: Callable[[Iterable[Any]], None]) -> Iterator[None]:
    token = _writer.set(write)
    try:
        yield
    finally:
        _writer.reset(token)


def collected(batches: Iterable[Iterable[Row]]) -> list[Row]:
    """All the rows or, if there is a writer, none, since it has had them."""
    rows: list[Row] = []
    write = _writer.get() or rows.extend
    for batch in batches:
        write(batch)
    return rows
