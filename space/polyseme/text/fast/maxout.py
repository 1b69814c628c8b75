"""A maxout layer with its layer norm: the one kind of layer in the token-to-vector network."""

from typing import Any, NamedTuple

import numpy as np

from polyseme.core.arrays import Floats
from polyseme.core.kernels import kernel


class Maxout(NamedTuple):
    weights: Floats
    bias: Floats
    gain: Floats
    shift: Floats


def maxout_of(block: Any) -> Maxout:
    """The parameters of the one such layer in a part of spaCy's network."""
    part = {node.name: node for node in block.walk()}
    weights, bias = (np.asarray(part["maxout"].get_param(name)) for name in "Wb")
    gain, shift = (np.asarray(part["layernorm"].get_param(name)) for name in "Gb")
    # Piece by piece, so that the maximum runs over neighbouring numbers.
    weights = weights.transpose(2, 1, 0).reshape(weights.shape[2], -1)
    return Maxout(np.ascontiguousarray(weights), np.ascontiguousarray(bias.T), gain, shift)


@kernel
def add_maxout(pieces: Floats, bias: Floats, gain: Floats, shift: Floats, best: Floats, vector: Floats) -> None:
    """Add to `vector` the normed maximum of three pieces. `best` is room to work in."""
    width = len(gain)
    total = squares = np.float32(0)
    for at in range(width):
        best[at] = max(max(pieces[0, at] + bias[0, at], pieces[1, at] + bias[1, at]), pieces[2, at] + bias[2, at])
        total += best[at]
    mean = np.float32(total / width)
    for at in range(width):
        squares += (best[at] - mean) * (best[at] - mean)
    scale = np.float32(1 / np.sqrt(squares / width + 1e-8))
    for at in range(width):
        vector[at] += (best[at] - mean) * scale * gain[at] + shift[at]
