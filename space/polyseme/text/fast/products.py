"""Multiplying by a layer's weights, for a whole batch or for one sentence."""

import numpy as np

from polyseme.core.arrays import Floats

_FEW_ROWS = 100
_STRIP_WIDTH = 32


class Product:
    """A matrix product with fixed weights.

    OpenBLAS copies the weights before each product, unless the product is small. So a few rows are multiplied
    by narrow strips of the weights, which avoids the copy.
    """

    def __init__(self, weights: Floats) -> None:
        self._whole = weights[None]
        self._strips = np.stack(np.split(weights, weights.shape[1] // _STRIP_WIDTH, axis=1))

    def __call__(self, inputs: Floats, outputs: Floats) -> None:
        """Both are contiguous, and may have any shape after their rows."""
        rows = len(inputs)
        weights = self._strips if rows <= _FEW_ROWS else self._whole
        np.matmul(inputs.reshape(rows, -1), weights, out=outputs.reshape(rows, len(weights), -1).transpose(1, 0, 2))
