"""Cooperative cancellation: long work stops between batches once no one waits for it."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

_is_cancelled: ContextVar[Callable[[], bool] | None] = ContextVar("is_cancelled", default=None)


@contextmanager
def cancelled_when(condition: Callable[[], bool]) -> Iterator[None]:
    token = _is_cancelled.set(condition)
    try:
        yield
    finally:
        _is_cancelled.reset(token)


def cancellable(items: Iterable[Item]) -> Iterator[Item]:
    """The same items, unless the work is cancelled, which raises CancelledError in place of the next."""
    is_cancelled = _is_cancelled.get()
    for item in items:
        if is_cancelled and is_cancelled():
            raise CancelledError
        yield item
