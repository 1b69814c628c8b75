"""From counts to positive pointwise mutual information (PPMI), and quantising real numbers to bytes."""

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Array, Floats, Ints

# A fifth of a nat costs no accuracy, and lets the bundled matrix compress to its budget.
PPMI_STEP = 0.2
_CODES_PER_DEVIATION = 3.5


def ppmi(counts: sparse.csr_array, column_totals: Ints, smoothing: float = 1.0) -> sparse.csr_array:
    """max(0, log P(context | word) / P(context)), with context counts raised to the power `smoothing`.

    >>> weighted = ppmi(sparse.csr_array([[3, 1], [1, 3]]), np.array([4, 4]))
    >>> weighted.toarray().astype(float).round(2).tolist()  # log 1.5
    [[0.41, 0.0], [0.0, 0.41]]
    """
    context = column_totals.astype(np.float64) ** smoothing
    row_totals = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    values = np.log(counts.data * context.sum() / (row_totals * context[counts.indices]))
    weighted = counts.astype(np.float32)
    weighted.data[:] = np.maximum(values, 0)
    weighted.eliminate_zeros()
    return weighted


def ppmi_codes(weighted: sparse.csr_array) -> Array:
    """Quantise PPMI. A zero stays zero and a positive value positive, since maxzero counts the zeros."""
    codes = weighted.astype(np.uint8)
    codes.data[:] = np.clip(np.rint(weighted.data / PPMI_STEP), 1, 255)
    dense: Array = codes.toarray()
    return dense


def vector_step(width: int) -> float:
    """The step for unit vectors of this width: fine enough that cosines move by about 0.005."""
    return max(float(1 / (_CODES_PER_DEVIATION * np.sqrt(max(width, 200)))), 1 / 127)


def vector_codes(unit_rows: Floats) -> Array:
    codes: Array = np.rint(unit_rows / vector_step(unit_rows.shape[1])).astype(np.int8)
    return codes
