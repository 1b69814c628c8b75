"""The token-to-vector network of spaCy's small pipeline: the same weights, in 8 bits.

Each window layer is one matrix product for a whole batch, and one fused kernel.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from polyseme.core.arrays import Floats, Ints
from polyseme.core.kernels import kernel
from polyseme.text.fast.embedding import Embedding, Word
from polyseme.text.fast.int8 import Int8Product
from polyseme.text.fast.maxout import add_maxout, maxout_of


class Tok2Vec:
    """An embedding layer, then residual maxout layers that each see a token and the one on either side."""

    def __init__(self, network: Any, stem: Path) -> None:
        self._embedding = Embedding(embed := network.get_ref("embed"))
        windows = network.get_ref("encode")
        self._padding: int = windows.attrs["pad"]
        self._width: int = network.get_dim("nO")
        layers = list(map(maxout_of, windows.layers[0].layers))
        # A state is a sum of normed vectors, so the layers' gains give its variance.
        variances = [float(np.mean(own.gain**2)) for own in (maxout_of(embed), *layers)]
        self.variance = sum(variances)
        self._layers = [
            (
                Int8Product(layer.weights, sum(variances[:depth]), Path(f"{stem}-window{depth}.h5"), neighbours=1),
                *layer[1:],
            )
            for depth, layer in enumerate(layers, 1)
        ]

    def __call__(self, words: Sequence[Word], sizes: Ints) -> Floats:
        """A vector for each word of some sentences, whose lengths are `sizes`."""
        # spaCy puts zero rows around each sentence, as many as the layers can see across.
        places = np.arange(len(words)) + np.arange(1, len(sizes) + 1).repeat(sizes) * self._padding
        states = np.zeros((len(words) + (len(sizes) + 1) * self._padding, self._width), np.float32)
        states[places] = self._embedding.vectors[self._embedding.rows(words)]
        for multiply, bias, gain, shift in self._layers:
            products = multiply(states)
            # With each layer, one more row at each end is out of every word's reach.
            states = states[1:-1]
            _finish_layer(products.reshape(len(states), -1, self._width), bias, gain, shift, states)
        return states[places - len(self._layers)]


@kernel
def _finish_layer(products: Floats, bias: Floats, gain: Floats, shift: Floats, states: Floats) -> None:
    """Maxout, layer norm and the residual sum."""
    best = np.empty(len(gain), np.float32)
    for row in range(len(products)):
        add_maxout(products[row], bias, gain, shift, best, states[row])
