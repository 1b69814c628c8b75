"""Feature matrices: dense columns for vectors, and hashed sparse ones for words and patterns."""

import mmap
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Array, Floats, Ints, bounds_of, find_keys, group_bounds, ranges
from polyseme.core.terms import Terms
from polyseme.features.blocks import DenseBlock
from polyseme.features.quantisation import BLOCK, quantise


@dataclass(frozen=True)
class Features:
    """A dense row for each target, and its sparse features: `keys` and `values` within `bounds`."""

    dense: Floats
    bounds: Ints
    keys: Array
    values: Floats

    def __len__(self) -> int:
        return len(self.dense)

    def entries(self, rows: Ints) -> tuple[Ints, Ints]:
        """The sparse features of some rows: each one's place in `rows`, and its place in `keys`."""
        return ranges(self.bounds[rows], self.bounds[rows + 1])

    def take(self, rows: Ints) -> "Features":
        """A run of rows is not copied."""
        if np.array_equal(rows, np.arange(len(self))):
            return self
        is_run = len(rows) and (np.diff(rows) == 1).all()
        entries, bounds = self.entries(rows)[1], bounds_of(np.diff(self.bounds)[rows])
        dense = self.dense[rows[0] : rows[-1] + 1] if is_run else self.dense[rows]
        return Features(dense, bounds, self.keys[entries], self.values[entries])

    def sparse_columns(self, vocabulary: Array) -> sparse.csr_array:
        """The sparse features as columns in the order of `vocabulary`, which is sorted. Others are dropped."""
        columns, known = find_keys(vocabulary, self.keys)
        bounds = bounds_of(known.view(np.int8))[self.bounds]
        return sparse.csr_array((self.values[known], columns[known], bounds), (len(self), len(vocabulary)))

    @property
    def is_quantised(self) -> bool:
        return bool(self.dense.dtype == BLOCK)

    def quantised(self) -> "Features":
        """A copy to keep for training, whose `dense` holds blocks of bytes."""
        blocks = quantise(self.dense)
        dense = _off_heap(len(self), like=blocks)
        dense[:] = blocks
        return replace(self, dense=dense)

    @staticmethod
    def drain(parts: list["Features"], order: Ints | None = None) -> "Features":
        """Join batches, with their rows in `order`, emptying `parts` on the way so that no row is held twice."""
        end = sum(map(len, parts))
        order = np.arange(end) if order is None else order
        joined_parts = Features(
            np.empty((end, 0), np.float32),
            bounds_of(np.concatenate([np.diff(part.bounds) for part in parts])),
            np.concatenate([part.keys for part in parts]),
            np.concatenate([part.values for part in parts]),
        ).take(order)
        # Rows that `order` leaves out all land in one spare row.
        dense, places = _off_heap(len(order) + 1, like=parts[0].dense), np.full(end, len(order))
        places[order] = np.arange(len(order))
        while parts:
            rows = parts.pop().dense
            dense[places[end - len(rows) : end]], end = rows, end - len(rows)
        return replace(joined_parts, dense=dense[:-1])


def _off_heap(rows: int, like: Array) -> Array:
    """Its memory is taken only as it is filled, and goes back to the system when it is dropped, unlike the heap's."""
    memory = mmap.mmap(-1, max(rows * like.shape[1] * like.itemsize, 1), access=mmap.ACCESS_COPY)
    # With huge pages, a few scattered rows would take it all. Only Linux has them, and not every build of it.
    with suppress(AttributeError, OSError):
        memory.madvise(mmap.MADV_NOHUGEPAGE)
    return np.ndarray((rows, like.shape[1]), like.dtype, memory)


class WeightedBlocks:
    """The blocks of a recipe side by side, scaled so that the product of two rows is their blocks' mean cosine."""

    def __init__(self, size: int, dense: list[tuple[DenseBlock, float]], terms: Terms, keys: Array) -> None:
        """`dense` has each block with its scale. `terms` and `keys` are the sparse features, sorted by target."""
        self._size, self._dense, self._terms, self._keys = size, dense, terms, keys
        self._columns = bounds_of([block.vectors.shape[1] for block, _ in dense])

    @cached_property
    def features(self) -> Features:
        dense = np.empty((self._size, self._columns[-1]), np.float32)
        for at, (block, scale) in enumerate(self._dense):
            np.multiply(block.vectors, scale, out=dense[:, self._columns[at] : self._columns[at + 1]])
        bounds = group_bounds(self._terms.target, self._size)
        return Features(dense, bounds, self._keys, self._terms.weight)

    def attribute(self, dense_weights: Floats, sparse_weights: Floats) -> list[Terms]:
        """What each token adds to a linear score, given its weight on each target's features. Tokens may repeat."""
        attributions = [self._terms.times(sparse_weights)]
        for at, (block, scale) in enumerate(self._dense):
            attributions += block.attribute(dense_weights[:, self._columns[at] : self._columns[at + 1]] * scale)
        return attributions
