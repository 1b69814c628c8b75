"""A matrix of features that is dense on the left and sparse on the right."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from polyseme.arrays import Floats, Ints, Mask


@dataclass(frozen=True)
class Design:
    dense: Floats
    named: sparse.csr_array

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: Ints | Mask) -> "Design":
        return Design(self.dense[rows], self.named[rows])

    def gram(self) -> Floats:
        """The product of every two rows."""
        products: Floats = self.dense @ self.dense.T + (self.named @ self.named.T).toarray()
        return products.astype(np.float64)

    def combine(self, coefficients: Floats) -> tuple[Floats, Floats]:
        """Sums of the rows, one for each column of `coefficients`: the dense part and the named part."""
        coefficients = coefficients.astype(np.float32)
        return self.dense.T @ coefficients, self.named.T @ coefficients

    def times(self, dense_weights: Floats, named_weights: Floats) -> Floats:
        scores: Floats = self.dense @ dense_weights + self.named @ named_weights
        return scores
