"""The compact views: a truncated singular value decomposition, by subspace iteration over bands of rows."""

from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path

import numpy as np
from scipy import linalg
from sklearn.preprocessing import normalize

from polyseme.building.space.weighting import ppmi, vector_codes
from polyseme.building.tasks import load, load_sparse, save_sparse
from polyseme.core.arrays import Array, Floats, Ints, unit

DIMENSIONS = {"topical": 300, "positional": 200}
PASSES = 5

_SMOOTHING = 0.75
_SPARE_DIRECTIONS = 60


def weigh_band(counts: Path, destination: Path, column_totals: Ints) -> Path:
    """Turn a band of counts into unit rows of smoothed PPMI."""
    return save_sparse(destination, normalize(ppmi(load_sparse(counts), column_totals, _SMOOTHING)))


def gram_product(bands: Sequence[Path], shared: Path) -> Floats:
    """Some bands' share of XᵀX times the basis."""
    basis = load(shared)["basis"]
    product: Floats = reduce(np.add, (rows.T @ (rows @ basis) for rows in map(load_sparse, bands)))
    return product


def projection(times_gram: Callable[[Floats], Floats], width: int, dimensions: int) -> Floats:
    """The map from rows to U √S, less the first component, which mostly reflects frequency."""
    directions = min(width, dimensions + 1 + _SPARE_DIRECTIONS)
    product: Floats = np.random.default_rng(0).standard_normal((width, directions), np.float32)
    for _ in range(PASSES):
        basis = np.ascontiguousarray(linalg.qr(product, mode="economic")[0])
        product = times_gram(basis)
    squares, rotation = np.linalg.eigh((basis.T @ product).astype(np.float64))
    kept = slice(1, dimensions + 1)
    squares, rotation = squares[::-1], rotation[:, ::-1]
    # A small corpus has fewer real components than were asked for.
    real = squares[kept] > 1e-5 * squares[0]
    scale = np.where(real, np.maximum(squares[kept], 1e-12) ** -0.25, 0)
    mapping: Floats = (basis @ (rotation[:, kept] * scale)).astype(np.float32)
    return mapping


def project_band(band: Path, shared: Path) -> Array:
    return vector_codes(unit(load_sparse(band) @ load(shared)["mapping"]))
