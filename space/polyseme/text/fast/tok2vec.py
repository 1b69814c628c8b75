"""The token-to-vector network of spaCy's small pipeline: the same weights, with faster arithmetic.

Each window layer is one matrix product for a whole batch, and one fused kernel.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from polyseme.core.arrays import Floats, Ints
from polyseme.core.kernels import kernel
from polyseme.text.fast.embedding import Embedding, Word
from polyseme.text.fast.maxout import add_maxout, maxout_of
from polyseme.text.fast.products import Product


class Tok2Vec:
    """An embedding layer, then residual maxout layers that each see a token and the one on either side."""

    def __init__(self, network: Any) -> None:
        self._embedding = Embedding(network.get_ref("embed"))
        windows = network.get_ref("encode")
        self._padding: int = windows.attrs["pad"]
        self.width: int = network.get_dim("nO")
        layers = map(maxout_of, windows.layers[0].layers)
        self._layers = [(Product(layer.weights), *layer[1:]) for layer in layers]

    def __call__(self, words: Sequence[Word], sizes: Ints) -> Floats:
        """A vector for each word of some sentences, whose lengths are `sizes`."""
        # spaCy puts zero rows around each sentence, as many as the layers can see across.
        places = np.arange(len(words)) + np.arange(1, len(sizes) + 1).repeat(sizes) * self._padding
        windows = np.zeros((len(words) + (len(sizes) + 1) * self._padding, 3, self.width), np.float32)
        _place(self._embedding.vectors, self._embedding.rows(words), places, windows)
        products = np.empty_like(windows)
        for depth, (multiply, bias, gain, shift) in enumerate(self._layers, 1):
            # With each layer, one more row at each end is out of every word's reach.
            inputs, outputs = windows[depth:-depth], products[depth:-depth]
            multiply(inputs, outputs)
            _finish_layer(outputs, bias, gain, shift, inputs)
        vectors: Floats = windows[places, 1]
        return vectors


@kernel
def _spread(windows: Floats, row: int) -> None:
    """Copy a row's vector into the windows of the rows before and after it."""
    if row > 0:
        for at in range(windows.shape[2]):
            windows[row - 1, 2, at] = windows[row, 1, at]
    if row + 1 < len(windows):
        for at in range(windows.shape[2]):
            windows[row + 1, 0, at] = windows[row, 1, at]


@kernel
def _place(embeddings: Floats, rows: Ints, places: Ints, windows: Floats) -> None:
    for word in range(len(rows)):
        for at in range(windows.shape[2]):
            windows[places[word], 1, at] = embeddings[rows[word], at]
        _spread(windows, places[word])


@kernel
def _finish_layer(products: Floats, bias: Floats, gain: Floats, shift: Floats, windows: Floats) -> None:
    """Maxout, layer norm and the residual sum, written as the next layer's input."""
    best = np.empty(len(gain), np.float32)
    for row in range(len(products)):
        add_maxout(products[row], bias, gain, shift, best, windows[row, 1])
        _spread(windows, row)
