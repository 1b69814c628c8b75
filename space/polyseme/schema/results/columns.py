"""Rows held by column. They become objects for the library, and the service writes them as JSON without any."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Generic, TypeVar

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints
from polyseme.schema.results.senses import Sense

Kind = TypeVar("Kind")


class Lazy(ABC):
    """A column whose values are made only when they are asked for."""

    @abstractmethod
    def values(self) -> Sequence[Any]: ...


Column = Sequence[Any] | Array | Lazy
"""An array has a number for each row, or a vector."""


def values_of(column: Column) -> Sequence[Any]:
    if isinstance(column, np.ndarray):
        return column.tolist() if column.ndim == 1 else list(column)
    return column.values() if isinstance(column, Lazy) else column


@dataclass
class Taken(Lazy):
    """Values that recur, each given once. The index -1 stands for None.

    >>> Taken(["a", "b"], np.array([1, -1, 1])).values()
    ['b', None, 'b']
    """

    distinct: Sequence[Any]
    indices: Ints

    def values(self) -> list[Any]:
        return list(map([*self.distinct, None].__getitem__, self.indices.tolist()))


@dataclass
class Lists(Lazy):
    """A list for each row: its run of `items`, between two `bounds`."""

    items: Column
    bounds: Ints

    @classmethod
    def empty(cls, count: int) -> "Lists":
        return cls([], np.zeros(count + 1, np.int64))

    def values(self) -> list[Sequence[Any]]:
        items = values_of(self.items)
        return [items[start:end] for start, end in pairwise(self.bounds.tolist())]


class Records(Lazy, Generic[Kind]):
    """Objects of a dataclass, from a column for each of its fields, in order."""

    def __init__(self, kind: type[Kind], *columns: Column) -> None:
        self._kind = kind
        self.columns = dict(zip(kind.__match_args__, columns, strict=True))  # type: ignore[attr-defined]

    def values(self) -> list[Kind]:
        return list(self)

    def __iter__(self) -> Iterator[Kind]:
        return map(self._kind, *map(values_of, self.columns.values()))


@dataclass
class Senses(Lazy):
    """What `describe` gives for a sense must depend on nothing else, but for its probability."""

    describe: Callable[[int, float], Sense]
    senses: Ints
    probabilities: Floats

    def values(self) -> list[Sense]:
        return self._described

    @cached_property
    def _described(self) -> list[Sense]:
        return list(map(self.describe, self.senses.tolist(), self.probabilities.tolist()))


@dataclass
class Labels(Lazy):
    """The labels of some of `senses`. The index -1 stands for None."""

    senses: Senses
    indices: Ints

    def values(self) -> list[str | None]:
        described = self.senses.values()
        return [None if at < 0 else described[at].label for at in self.indices.tolist()]
