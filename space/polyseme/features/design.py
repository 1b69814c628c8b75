"""A matrix of features that is dense on the left and sparse on the right."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from operator import iadd

import numpy as np
from scipy.sparse import csr_array

from polyseme.core.arrays import Floats, Ints, Mask
from polyseme.features.matrix import Features
from polyseme.features.quantisation import QuantisedRows

# Few enough to stay in the processor's cache between being unpacked and being multiplied.
_ROWS_AT_ONCE = 64


@dataclass(frozen=True)
class DesignMatrix:
    dense: Floats | QuantisedRows
    sparse: csr_array

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: Ints | Mask) -> "DesignMatrix":
        return DesignMatrix(self.dense[rows], self.sparse[rows])

    def gram(self) -> Floats:
        """The product of every two rows."""
        return self.products(self)

    def squared_lengths(self) -> Floats:
        dense = np.concatenate([np.einsum("ij,ij->i", values, values) for _, values in self._pieces()])
        squares: Floats = dense + self.sparse.power(2).sum(axis=1)
        return squares

    def products(self, other: "DesignMatrix") -> Floats:
        products, dense, sparse = np.empty((len(self), len(other))), other.dense[:].T, other.sparse.T.tocsr()
        for rows, values in self._pieces():
            products[rows] = values @ dense + (self.sparse[rows] @ sparse).toarray()
        return products

    def combine(self, coefficients: Floats) -> tuple[Floats, Floats]:
        """Sums of the rows, one for each column of `coefficients`: the dense part and the sparse part."""
        coefficients = coefficients.astype(np.float32)
        dense = reduce(iadd, (coefficients[rows].T @ values for rows, values in self._pieces()))
        return np.ascontiguousarray(dense.T), self.sparse.T @ coefficients

    def times(self, dense_weights: Floats, sparse_weights: Floats) -> Floats:
        scores: Floats = self.sparse @ sparse_weights
        for rows, values in self._pieces():
            scores[rows] += values @ dense_weights
        return scores

    def centred(self) -> tuple["DesignMatrix", Floats]:
        """With the dense part's mean taken from each row, in place if it is not quantised; and that mean."""
        centre = reduce(iadd, (values.sum(axis=0) for _, values in self._pieces())) / np.float32(len(self))
        if isinstance(self.dense, QuantisedRows):
            return replace(self, dense=replace(self.dense, centre=centre)), centre
        np.subtract(self.dense, centre, out=self.dense)
        return self, centre

    def _pieces(self) -> Iterator[tuple[slice, Floats]]:
        """Runs of rows, each with its dense part."""
        size = _ROWS_AT_ONCE if isinstance(self.dense, QuantisedRows) else max(len(self), 1)
        for first in range(0, max(len(self), 1), size):
            yield (rows := slice(first, first + size)), self.dense[rows]


def design_matrix(parts: list[Features], *, centred: bool, least_count: int = 2) -> DesignMatrix:
    """Join batches of features, emptying `parts`. A sparse feature that occurs under `least_count` times is dropped."""
    features = Features.drain(parts)
    keys, counts = np.unique(features.keys, return_counts=True)
    design = DesignMatrix(features.dense, features.sparse_columns(keys[counts >= least_count]))
    # What all uses of a word share says nothing about its senses.
    return design.centred()[0] if centred else design
