"""The embedding layer of spaCy's small pipeline. It depends on the word alone, so its vectors are remembered."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.lang.lex_attrs import word_shape
from spacy.strings import get_string_id

from polyseme.core.arrays import Floats, Ints
from polyseme.core.kernels import kernel
from polyseme.text.fast.maxout import add_maxout, maxout_of
from polyseme.text.word_cache import keep_earliest

_CAPACITY = 60_000

Word = tuple[str, str, bool]
"""A token's text, its norm, and whether a space follows: all that the embedding layer sees."""


class Embedding:
    """Each of a word's six features is hashed to four rows of a table, and a maxout layer mixes their sums."""

    def __init__(self, network: Any) -> None:
        tables = [node for node in network.walk(order="dfs_pre") if node.name == "hashembed"]
        self._hash, self._seeds = network.ops.hash, [table.attrs["seed"] for table in tables]
        self._sizes = np.array([table.get_dim("nV") for table in tables])
        self._layer = maxout_of(network)
        # The layer's product is linear in the rows, so it is taken here, once for each row.
        parts = zip(tables, np.split(self._layer.weights, len(tables)), strict=True)
        self._products = np.concatenate([table.get_param("E") @ weights for table, weights in parts])
        self._row_of: dict[Word, int] = {}
        self.vectors = np.zeros((_CAPACITY, len(self._layer.gain)), np.float32)

    def rows(self, words: Sequence[Word]) -> Ints:
        """Each word's row of `vectors`, good until the next call."""
        row_of = self._row_of
        if len(row_of) + len(words) > _CAPACITY:
            keep_earliest(row_of, min(_CAPACITY // 2, _CAPACITY - len(words)))
        found = list(map(row_of.get, words))
        if missing := [at for at, row in enumerate(found) if row is None]:
            new = dict.fromkeys([words[at] for at in missing])
            rows = range(len(row_of), len(row_of) + len(new))
            features = np.array(list(map(_features, new)), np.uint64).T.copy()
            hashes = np.array(list(map(self._hash, features, self._seeds)))
            _embed(hashes, self._sizes, self._products, *self._layer[1:], self.vectors[rows.start : rows.stop])
            row_of.update(zip(new, rows, strict=True))
            for at in missing:
                found[at] = row_of[words[at]]
        return np.array(found, np.int64)


def _features(word: Word) -> tuple[int, ...]:
    """NORM, PREFIX, SUFFIX, SHAPE, SPACY and IS_SPACE."""
    text, norm, spaced = word
    return (*map(get_string_id, (norm, text[0], text[-3:], word_shape(text))), spaced, False)


@kernel
def _embed(
    hashes: Ints, sizes: Ints, products: Floats, bias: Floats, gain: Floats, shift: Floats, vectors: Floats
) -> None:
    total, best = np.empty(products.shape[1], np.float32), np.empty(len(gain), np.float32)
    for word in range(len(vectors)):
        total[:], vectors[word], first = 0, 0, 0
        for table in range(len(sizes)):
            for key in hashes[table, word]:
                product = products[first + key % sizes[table]]
                for at in range(len(total)):
                    total[at] += product[at]
            first += sizes[table]
        add_maxout(total.reshape(bias.shape), bias, gain, shift, best, vectors[word])
