"""The compact views: a truncated SVD by subspace iteration, over a matrix that lies in bands."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy import linalg, sparse
from sklearn.preprocessing import normalize

from polyseme.arrays import Array, Floats, Ints, unit
from polyseme.building.weighting import ppmi, vector_codes

DIMENSIONS = {"topical": 300, "positional": 200}
PASSES = 5

_SMOOTHING = 0.75
_SPARE_DIRECTIONS = 60


def weigh_band(counts: Path, column_totals: Ints) -> Path:
    """Turn a band of counts into unit rows of smoothed PPMI."""
    weighted = normalize(ppmi(sparse.load_npz(counts), column_totals, _SMOOTHING))
    sparse.save_npz(destination := counts.with_suffix(".ppmi.npz"), weighted, compressed=False)
    return destination


def gram_product(band: Path, basis: Floats) -> Floats:
    """One band's share of XᵀX times `basis`."""
    rows = sparse.load_npz(band)
    product: Floats = rows.T @ (rows @ basis)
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


def project_band(band: Path, mapping: Floats) -> Array:
    return vector_codes(unit(sparse.load_npz(band) @ mapping))
