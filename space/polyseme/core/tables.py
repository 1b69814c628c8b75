"""Tables of vectors, held as small integers."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints
from polyseme.core.kernels import kernel

_LONGEST_GAP = 255


@dataclass(frozen=True)
class Table:
    """A vector for each row, such as a word form, quantised: a value is its code times `step`."""

    codes: Array
    step: float

    @property
    def width(self) -> int:
        return int(self.codes.shape[1])

    @property
    def height(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Ints | int) -> Floats:
        values: Floats = self.codes[rows] * np.float32(self.step)
        return values

    def gathered(self, rows: Ints) -> tuple[Array, Ints]:
        """Codes that hold these rows, and where each is in them. A row of -1 stays -1."""
        return self.codes, rows


@dataclass(frozen=True)
class SparseTable:
    """A table that is mostly zeros. Each of `entries` is a code's gap from the last in its row, and the code.

    >>> table = stored_table(with_sparse("x", {"x": np.array([[0, 3, 0], [1, 0, 2]], np.uint8)}), "x", 0.5)
    >>> table.entries.tolist(), table[np.array([1])].tolist()
    ([[1, 3], [0, 1], [2, 2]], [[0.5, 0.0, 1.0]])
    """

    bounds: Ints
    entries: Array
    width: int
    step: float

    @property
    def height(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, rows: Ints) -> Floats:
        codes, places = self.gathered(np.asarray(rows, np.int64) % self.height)
        return Table(codes, self.step)[places]

    def gathered(self, rows: Ints) -> tuple[Array, Ints]:
        """Codes that hold these rows, and where each is in them. A row of -1 stays -1."""
        codes, places = _unpack(self.bounds, self.entries, self.width, rows)
        # As mapped codes are, so that a kernel is compiled once for both kinds of table.
        codes.flags.writeable = False
        return codes, places


AnyTable = Table | SparseTable


def with_sparse(name: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    """The same arrays, with the table of this name made sparse, if it is there and its codes are bytes."""
    kept = dict(arrays)
    if name in kept and kept[name].dtype == np.uint8 and kept[name].ndim == 2:
        kept[f"{name}_width"] = np.array([kept[name].shape[1]])
        kept[f"{name}_bounds"], kept[f"{name}_entries"] = _pack(kept.pop(name))
    return kept


def stored_table(arrays: Mapping[str, Array], name: str, step: float) -> AnyTable:
    """A table in whichever form some arrays hold it."""
    if name in arrays:
        return Table(arrays[name], step)
    return SparseTable(arrays[f"{name}_bounds"], arrays[f"{name}_entries"], arrays[f"{name}_width"].item(), step)


@kernel
def _pack(codes: Array) -> tuple[Ints, Array]:
    """A gap that a byte cannot hold is bridged by codes of zero."""
    most = np.count_nonzero(codes) + len(codes) * (codes.shape[1] // _LONGEST_GAP)
    bounds, entries, size = np.zeros(len(codes) + 1, np.int64), np.empty((most, 2), np.uint8), 0
    for row in range(len(codes)):
        last = 0
        for column in range(codes.shape[1]):
            if codes[row, column] or column - last == _LONGEST_GAP:
                entries[size, 0], entries[size, 1] = column - last, codes[row, column]
                last, size = column, size + 1
        bounds[row + 1] = size
    return bounds, entries[:size]


@kernel
def _unpack(bounds: Ints, entries: Array, width: int, rows: Ints) -> tuple[Array, Ints]:
    """Each row is unpacked once, however often it is asked for."""
    places, distinct, count = np.full(len(rows), -1), np.empty(len(rows), np.int64), 0
    for at in np.argsort(rows):
        if rows[at] >= 0:
            if not count or distinct[count - 1] != rows[at]:
                distinct[count], count = rows[at], count + 1
            places[at] = count - 1
    codes = np.zeros((count, width), np.uint8)
    for place in range(count):
        own, row, column = entries[bounds[distinct[place]] : bounds[distinct[place] + 1]], codes[place], np.uint64(0)
        for at in range(len(own)):
            column += np.uint64(own[at, 0])
            row[column] = own[at, 1]
    return codes, places
