"""Adam, for whole arrays and for a few rows of a large one."""

import numpy as np

from polyseme.core.arrays import Floats, Ints
from polyseme.core.kernels import kernel

_MOMENTUM, _MEMORY = np.float32(0.9), np.float32(0.999)


class Adam:
    def __init__(self, values: Floats, rate: float, decay: float = 0) -> None:
        self.values = values
        self._rate, self._decay = rate, decay
        self._rows = values.reshape(len(values), -1)
        self._mean, self._square = np.zeros_like(self._rows), np.zeros_like(self._rows)
        self._steps = 0

    def step(self, gradient: Floats, schedule: float, rows: Ints | None = None) -> None:
        self._steps += 1
        rate = self._rate * schedule
        unbiased = np.float32(rate * np.sqrt(1 - _MEMORY**self._steps) / (1 - _MOMENTUM**self._steps))
        rows = np.arange(len(self._rows)) if rows is None else rows
        gradient = np.ascontiguousarray(gradient, np.float32).reshape(len(rows), -1)
        _step(self._rows, self._mean, self._square, rows, gradient, unbiased, np.float32(1 - rate * self._decay))


@kernel
def _step(
    values: Floats, mean: Floats, square: Floats, rows: Ints, gradient: Floats, rate: np.float32, kept: np.float32
) -> None:
    # Adding `tiny` keeps unused entries from decaying into denormal numbers, which are very slow.
    one, tiny, floor = np.float32(1), np.float32(1e-20), np.float32(1e-8)
    for at in range(len(rows)):
        value, first, second, slope = values[rows[at]], mean[rows[at]], square[rows[at]], gradient[at]
        for column in range(len(value)):
            first[column] = _MOMENTUM * first[column] + (one - _MOMENTUM) * slope[column] + tiny
            second[column] = _MEMORY * second[column] + (one - _MEMORY) * slope[column] * slope[column] + tiny
            value[column] = kept * value[column] - rate * first[column] / (np.sqrt(second[column]) + floor)
