"""A table of vectors, held as small integers."""

from dataclasses import dataclass

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints


@dataclass(frozen=True)
class Table:
    """A vector for each row, such as a word form, quantised: a value is its code times `step`."""

    codes: Array
    step: float

    @property
    def width(self) -> int:
        return int(self.codes.shape[1])

    def __getitem__(self, rows: Ints | int) -> Floats:
        values: Floats = self.codes[rows] * np.float32(self.step)
        return values
