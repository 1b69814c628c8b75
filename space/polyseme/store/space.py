"""A semantic space, as a folder of two files.

One holds the matrix of positive pointwise mutual information (PPMI) between word forms and context lemmas. The
other holds two compact views, each a short dense vector for every form: `topical`, from the words in a wide
window, and `positional`, from the words at each place nearby.
"""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np

from polyseme.core.arrays import Floats, Ints
from polyseme.core.tables import Table, stored_table, with_sparse
from polyseme.store import hdf5
from polyseme.store.atomic import locked, replacing

MATRIX_FILE = "matrix.h5"
COMPACT_FILE = "compact.h5"
VIEWS = ("topical", "positional")

_REMEDY = "Build the space again with `polyseme build`, or reinstall Polyseme if it is the bundled one."
_RARITY = 1e-4
_SLIM = hdf5.Slimming("sparse", partial(with_sparse, "ppmi"))


def rarity_weights(shares: Floats) -> Floats:
    """A weight for each relative frequency: near 1 for a rare word, and near 0 for a very common one.

    >>> rarity_weights(np.array([0, 3e-4])).tolist()
    [1.0, 0.5]
    """
    return np.sqrt(_RARITY / (_RARITY + shares)).astype(np.float32)


class Space:
    """A space's folder, memory-mapped."""

    def __init__(self, folder: Path, cache: Path) -> None:
        matrix = hdf5.read(folder / MATRIX_FILE, "matrix", remedy=_REMEDY, cache=cache, slim=_SLIM)
        compact = hdf5.read(folder / COMPACT_FILE, "compact", remedy=_REMEDY, cache=cache)
        with hdf5.readable(folder / MATRIX_FILE, _REMEDY):
            self.forms: list[str] = hdf5.unpacked(matrix.arrays["forms"])
            self.columns: list[str] = hdf5.unpacked(matrix.arrays["columns"])
            self.language: str = matrix.header["language"]
            self.build: dict[str, Any] = matrix.header["build"]
            self.ppmi = stored_table(matrix.arrays, "ppmi", matrix.header["step"])
            self.counts: Ints = matrix.arrays["counts"]
            self.shares: Floats = self.counts / self.build["words"]
            if {self.ppmi.height, len(self.counts)} != {len(self.forms)} or self.ppmi.width != len(self.columns):
                raise ValueError("its arrays differ in size")
        with hdf5.readable(folder / COMPACT_FILE, _REMEDY):
            views = [Table(compact.arrays[view], compact.header["steps"][view]) for view in VIEWS]
            sizes = {len(view.codes) for view in views}
            if compact.header["matrix"] != matrix.fingerprint or sizes != {len(self.forms)}:
                raise ValueError(f"it was built with another {MATRIX_FILE}")
        self.topical, self.positional = views
        # The compact file's fingerprint covers the matrix's, which is in its header.
        self.fingerprint = compact.fingerprint
        self.weights = rarity_weights(self.shares)
        self._row_of = {form: row for row, form in enumerate(self.forms)}

    def row(self, form: str) -> int:
        return self._row_of.get(form, -1)

    def rows(self, forms: Iterable[str]) -> Ints:
        """The row of each lower-cased form, or -1 where the space lacks it."""
        return np.fromiter(map(self._row_of.get, forms, repeat(-1)), np.int64)


def write_space(
    folder: Path,
    *,
    language: str,
    build: Mapping[str, Any],
    forms: list[str],
    counts: Ints,
    columns: list[str],
    ppmi: Table,
    views: Mapping[str, Table],
    compress: bool = False,
) -> None:
    """Write both files in full before either replaces an older one."""
    matrix_path, compact_path = folder / MATRIX_FILE, folder / COMPACT_FILE
    with locked(matrix_path), replacing(matrix_path) as matrix, replacing(compact_path) as compact:
        fingerprint = hdf5.write(
            matrix,
            "matrix",
            {"language": language, "build": build, "step": ppmi.step},
            {
                "forms": hdf5.packed(forms),
                "counts": counts,
                "columns": hdf5.packed(columns),
                "ppmi": ppmi.codes,
            },
            compress=compress,
        )
        hdf5.write(
            compact,
            "compact",
            {"matrix": fingerprint, "build": build, "steps": {name: views[name].step for name in VIEWS}},
            {name: views[name].codes for name in VIEWS},
            compress=compress,
        )
