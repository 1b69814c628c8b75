"""The token-to-vector network of spaCy's small pipeline: the same weights, with faster arithmetic.

The embedding layer depends on the word alone, so it is remembered. The window
layers are one matrix product each for a whole batch, and one fused kernel.
"""

from collections.abc import Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from polyseme.arrays import Floats, Ints, kernel

_CAPACITY = 100_000

Word = tuple[str, str, bool]
"""A token's text, its norm, and whether a space follows: all that the embedding layer sees."""


class Encoder:
    def __init__(self, nlp: Language, network: Model[list[Doc], list[Floats]]) -> None:
        self._nlp = nlp
        self._embed = network.get_ref("embed")
        windows = network.get_ref("encode")
        self._padding: int = windows.attrs["pad"]
        self.width: int = network.get_dim("nO")
        self._layers = []
        for block in windows.layers[0].layers:
            part = {node.name: node for node in block.walk()}
            weights, bias = (np.asarray(part["maxout"].get_param(name)) for name in "Wb")
            gain, shift = (np.asarray(part["layernorm"].get_param(name)) for name in "Gb")
            # Piece by piece, so that the maximum runs over neighbouring numbers.
            weights = weights.transpose(2, 1, 0).reshape(weights.shape[2], -1)
            self._layers.append((np.ascontiguousarray(weights), np.ascontiguousarray(bias.T), gain, shift))
        self._row_of: dict[Word, int] = {}
        self._embeddings = np.zeros((_CAPACITY, self.width), np.float32)

    def __call__(self, words: Sequence[Word], sizes: Ints) -> Floats:
        """A vector for each word of some sentences, whose lengths are `sizes`."""
        # spaCy puts zero rows around each sentence, as many as the layers can see across.
        places = np.arange(len(words)) + np.repeat(np.arange(1, len(sizes) + 1), sizes) * self._padding
        windows = np.zeros((len(words) + (len(sizes) + 1) * self._padding, 3, self.width), np.float32)
        _place(self._embeddings, self._rows(words), places, windows)
        products = np.empty((len(windows), self._layers[0][0].shape[1]), np.float32)
        for weights, bias, gain, shift in self._layers:
            np.matmul(windows.reshape(len(windows), -1), weights, out=products)
            _finish_layer(products.reshape(len(windows), -1, self.width), bias, gain, shift, windows)
        vectors: Floats = windows[places, 1]
        return vectors

    def _rows(self, words: Sequence[Word]) -> Ints:
        row_of = self._row_of
        if len(row_of) + len(words) > _CAPACITY:
            row_of.clear()
        if new := list(dict.fromkeys(word for word in words if word not in row_of)):
            rows = range(len(row_of), len(row_of) + len(new))
            with self._nlp.memory_zone():
                self._embeddings[rows.start : rows.stop] = self._embed.predict([doc_of(self._nlp, new)])[0]
            row_of.update(zip(new, rows, strict=True))
        return np.array([row_of[word] for word in words])


def doc_of(nlp: Language, words: Sequence[Word]) -> Doc:
    texts, norms, spaces = zip(*words, strict=True)
    doc = Doc(nlp.vocab, words=list(texts), spaces=list(spaces))
    for token, norm in zip(doc, norms, strict=True):
        token.norm_ = norm
    return doc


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
    """Maxout over three pieces, layer norm and the residual sum, written as the next layer's input."""
    width = len(gain)
    best = np.empty(width, np.float32)
    for row in range(len(products)):
        pieces, vector = products[row], windows[row, 1]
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
        _spread(windows, row)
