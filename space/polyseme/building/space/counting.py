"""Counting contexts, for one band of rows at a time so that no process holds a whole matrix.

Band b of n holds rows b, b + n, b + 2n and so on, which shares the common words out evenly.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from polyseme.building.space.vocabulary import TOPICAL_COLUMNS, TokenIndex, Vocabulary
from polyseme.building.tasks import load
from polyseme.core.arrays import Ints
from polyseme.core.kernels import kernel

_BAND_CELLS = 40_000_000
OFFSETS = (-2, -1, 1, 2)

Counts = dict[str, sparse.csr_array]


@dataclass(frozen=True)
class BandLayout:
    """The shapes of the three matrices of counts, and how their rows fall into bands."""

    rows: int
    widths: dict[str, int]
    window: int
    bands: int


def layout_of(words: Vocabulary, *, columns: int, window: int, views: bool) -> BandLayout:
    """Without `views`, the matrices behind the compact views have no columns."""
    rows, lemmas, neighbours = len(words.forms), len(words.lemmas), int(words.index.neighbour.max()) + 1
    widths = {
        "ppmi": min(columns, lemmas),
        "topical": min(TOPICAL_COLUMNS, lemmas) * views,
        "positional": neighbours * len(OFFSETS) * views,
    }
    return BandLayout(rows, widths, window, bands=1 + rows * sum(widths.values()) // _BAND_CELLS)


def count_band(band: int, shards: Sequence[Path], index: TokenIndex, layout: BandLayout) -> Counts:
    """One band of each matrix, counted over some shards. Counts are integers, so sums agree in any order."""
    height = len(range(band, layout.rows, layout.bands))
    counts = {name: np.zeros((height, width), np.int64) for name, width in layout.widths.items()}
    in_band = (index.row >= 0) & (index.row % layout.bands == band)
    place = np.where(in_band, index.row // layout.bands, -1).astype(np.int32)
    known = (place, index.lemma, index.neighbour, index.is_word)
    for shard in map(load, shards):
        _count(shard["tokens"], shard["opens"], *known, layout.window, *counts.values())
    return {name: _sparse(matrix) for name, matrix in counts.items()}


def add_bands(first: Counts, second: Counts) -> Counts:
    return {name: matrix + second[name] for name, matrix in first.items()}


def _sparse(matrix: Ints) -> sparse.csr_array:
    """Several times quicker than SciPy's own conversion."""
    places = np.flatnonzero(matrix.ravel() != 0)
    bounds = places.searchsorted(np.arange(len(matrix) + 1) * matrix.shape[1]).astype(np.int32)
    columns = (places % max(matrix.shape[1], 1)).astype(np.int32)
    return sparse.csr_array((matrix.ravel()[places], columns, bounds), matrix.shape)


@kernel
def _count(
    tokens: Ints,
    opens: Ints,
    place: Ints,
    lemma: Ints,
    neighbour: Ints,
    is_word: Ints,
    window: int,
    flat: Ints,
    decaying: Ints,
    positional: Ints,
) -> None:
    """Windows count words and skip punctuation. Positions count both. Neither crosses where a paragraph `opens`."""
    forms = positional.shape[1] // len(OFFSETS)
    for centre in range(len(tokens)):
        row = place[tokens[centre]]
        if row < 0:
            continue
        for direction in (-1, 1):
            at, weight = centre + direction, window
            while 0 <= at < len(tokens) and not opens[at + (direction < 0)] and (weight or abs(at - centre) <= 2):
                token = tokens[at]
                for slot in range(len(OFFSETS)):
                    if at - centre == OFFSETS[slot] and 0 <= neighbour[token] < forms:
                        positional[row, slot * forms + neighbour[token]] += 1
                if is_word[token] and weight:
                    if 0 <= lemma[token] < flat.shape[1]:
                        flat[row, lemma[token]] += 1
                    if 0 <= lemma[token] < decaying.shape[1]:
                        decaying[row, lemma[token]] += weight
                    weight -= 1
                at += direction
