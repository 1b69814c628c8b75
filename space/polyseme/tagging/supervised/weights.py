"""Linear functions of features, held compactly, since a model has thousands of numbers for each of its senses."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from polyseme.core.arrays import Array, Floats, bounds_of, find_keys, owners
from polyseme.features.matrix import Features
from polyseme.features.quantisation import BLOCK_SIZE, quantise


@dataclass(frozen=True)
class Weights:
    """Dense weights are bytes, in blocks of 64 with a step each. Sparse ones are 16-bit, a row for each of `keys`."""

    codes: Array
    """Functions × blocks × 64."""
    steps: Floats
    keys: Array
    sparse: Floats

    @classmethod
    def quantised(cls, dense: Floats, keys: Array, sparse: Floats) -> Self:
        """`dense` and `sparse` have a column for each function."""
        blocks = quantise(dense.T)
        return cls(blocks["codes"].copy(), blocks["step"][..., None].copy(), keys, sparse.astype(np.float16))

    @property
    def nbytes(self) -> int:
        return self.codes.nbytes + self.steps.nbytes + self.keys.nbytes + self.sparse.nbytes

    def apply(self, features: Features) -> Floats:
        """The value of each function for each row."""
        places, known = find_keys(self.keys, features.keys)
        used, columns = np.unique(places[known], return_inverse=True)
        bounds = bounds_of(known.view(np.int8))[features.bounds]
        entries = csr_array((features.values[known], columns, bounds), (len(features), len(used)))
        values: Floats = features.dense @ self._dense(features).T + entries @ self.sparse[used].astype(np.float32)
        return values

    def gradient(self, features: Features, direction: Floats) -> tuple[Floats, Floats]:
        """The weight of each dense and each sparse feature in its row's sum of `direction` × the first functions."""
        (places, known), count = find_keys(self.keys, features.keys), direction.shape[1]
        sparse = np.zeros(len(places), np.float32)
        rows = owners(features.bounds)[known]
        sparse[known] = np.einsum("ij,ij->i", self.sparse[places[known], :count], direction[rows])
        return direction @ self._dense(features)[:count], sparse

    def _dense(self, features: Features) -> Floats:
        values: Floats = (self.codes * self.steps).reshape(len(self.codes), self.codes.shape[1] * BLOCK_SIZE)
        return values[:, : features.dense.shape[1]]
