"""Block quantisation: rows of numbers as bytes, in blocks of 64 with a step each, in about a quarter of the memory."""

from dataclasses import dataclass

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints, Mask
from polyseme.core.kernels import kernel

BLOCK_SIZE = 64
BLOCK = np.dtype([("step", np.float32), ("codes", np.int8, BLOCK_SIZE)])


def quantise(rows: Floats) -> Array:
    """A row of `BLOCK` for each row, the last filled out with zeros.

    >>> [[block]] = quantise(np.array([[254.0, -100.8]]))
    >>> float(block["step"]), block["codes"][:3].tolist()
    (2.0, [127, -50, 0])
    """
    blocks = np.empty((len(rows), -(-rows.shape[1] // BLOCK_SIZE)), BLOCK)
    padded = np.zeros((len(rows), blocks.shape[1] * BLOCK_SIZE), np.float32)
    padded[:, : rows.shape[1]] = rows
    values = padded.reshape(*blocks.shape, BLOCK_SIZE)
    blocks["step"] = steps = np.maximum(np.abs(values).max(axis=2) / 127, np.float32(1e-30))
    values /= steps[..., None]
    blocks["codes"] = np.rint(values, out=values)
    return blocks


@dataclass(frozen=True)
class QuantisedRows:
    """A matrix that is unpacked only some rows at a time. `centre` is taken from each as it is unpacked."""

    blocks: Array
    centre: Floats | None = None

    def __len__(self) -> int:
        return len(self.blocks)

    def __getitem__(self, rows: Ints | Mask | slice) -> Floats:
        blocks = self.blocks[rows]
        width = blocks.shape[1] * BLOCK_SIZE
        values = np.empty((len(blocks), width), np.float32)
        if values.size:
            _unpack(blocks, np.zeros(width, np.float32) if self.centre is None else self.centre, values)
        return values


@kernel
def _unpack(blocks: Array, centre: Floats, values: Floats) -> None:
    for row in range(blocks.shape[0]):
        for block in range(blocks.shape[1]):
            first = block * BLOCK_SIZE
            step, codes = blocks[row, block].step, blocks[row, block].codes
            own, mean = values[row, first : first + BLOCK_SIZE], centre[first : first + BLOCK_SIZE]
            for at in range(BLOCK_SIZE):
                own[at] = step * np.float32(codes[at]) - mean[at]
