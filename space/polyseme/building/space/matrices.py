"""From shards to matrices of window counts, and from those to PPMI and the compact views."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from pathlib import Path
from typing import TypeVar

import numpy as np

from polyseme.building import shards
from polyseme.building.space import counting, reduction, vocabulary, weighting
from polyseme.building.tasks import Tasks, load, load_sparse, save, save_sparse
from polyseme.core.arrays import Array, Floats, Ints
from polyseme.core.tables import Table
from polyseme.store import hdf5

Band = TypeVar("Band")

_SHARDS_A_TASK = 64
_BANDS_A_TASK = 5


@dataclass(frozen=True)
class CountMatrices:
    """For each matrix, a file for each band of its rows, and the totals of its columns."""

    layout: counting.BandLayout
    bands: dict[str, list[Path]]
    totals: dict[str, Ints]

    def interleave(self, parts: Iterable[Array]) -> Array:
        """Put the bands' rows back in order."""
        whole: Array | None = None
        for band, rows in enumerate(parts):
            if whole is None:
                whole = np.empty((self.layout.rows, *rows.shape[1:]), rows.dtype)
            whole[band :: self.layout.bands] = rows
        assert whole is not None
        return whole

    def groups(self, bands: Sequence[Band]) -> list[Sequence[Band]]:
        """The bands for each task. The groups do not depend on the cluster, so that floating-point sums agree."""
        return [bands[first : first + _BANDS_A_TASK] for first in range(0, len(bands), _BANDS_A_TASK)]


def number_tokens(tasks: Tasks, files: Sequence[Path], words: vocabulary.Vocabulary) -> list[Path]:
    """Each shard's tokens in the numbering of the whole corpus."""
    return tasks.files("Numbering", _number_shard, files, tasks.share(numbers=hdf5.packed(words.number_of)))


def count_windows(
    tasks: Tasks, tokens: Sequence[Path], index: vocabulary.TokenIndex, layout: counting.BandLayout
) -> CountMatrices:
    groups = [tokens[first : first + _SHARDS_A_TASK] for first in range(0, len(tokens), _SHARDS_A_TASK)]
    bands = {name: [tasks.file() for _ in range(layout.bands)] for name in layout.widths}

    def job(band: int) -> tuple[object, dict[str, Path]]:
        parts = (tasks.start(counting.count_band, band, group, index, layout) for group in groups)
        return reduce(partial(tasks.start, counting.add_bands), parts), {name: bands[name][band] for name in bands}

    totals: dict[str, Ints] = {name: np.zeros(width, np.int64) for name, width in layout.widths.items()}
    for band_totals in tasks.map(_save_band, map(job, range(layout.bands)), tasks.bar("Counting", layout.bands)):
        totals = {name: total + band_totals[name] for name, total in totals.items()}
    return CountMatrices(layout, bands, totals)


def ppmi_table(tasks: Tasks, counted: CountMatrices, column_totals: Ints) -> Table:
    codes = counted.interleave(tasks.each("Weighing", _ppmi_band, counted.bands["ppmi"], column_totals))
    return Table(codes, weighting.PPMI_STEP)


def compact_view(tasks: Tasks, counted: CountMatrices, view: str) -> Table:
    """Weigh one matrix of counts by PPMI, and reduce it to short unit vectors."""
    totals = counted.totals[view]
    bands = tasks.files(f"Weighing ({view})", reduction.weigh_band, counted.bands[view], totals)
    groups = counted.groups(bands)
    bar = tasks.bar(f"Reducing ({view})", len(groups) * reduction.PASSES + len(bands))

    def times_gram(basis: Floats) -> Floats:
        shared = tasks.share(basis=basis)
        return reduce(np.add, tasks.map(reduction.gram_product, ((group, shared) for group in groups), bar))

    mapping = tasks.share(mapping=reduction.projection(times_gram, len(totals), reduction.DIMENSIONS[view]))
    codes = counted.interleave(tasks.map(reduction.project_band, ((band, mapping) for band in bands), bar))
    return Table(codes, weighting.vector_step(codes.shape[1]))


def _number_shard(path: Path, destination: Path, numbering: Path) -> Path:
    shard, number_of = shards.Shard(path), hdf5.unpacked(load(numbering)["numbers"])
    numbers = [
        number_of.get(form, vocabulary.OTHER_WORD if shards.is_word(form) else vocabulary.OTHER_MARK)
        for form in shard.names("form")
    ]
    return save(
        destination,
        tokens=np.array(numbers, np.int32)[shard["form"]],
        opens=(shard["opens"] >= shards.PARAGRAPH).view(np.uint8),
    )


def _save_band(counts: counting.Counts, files: dict[str, Path]) -> dict[str, Ints]:
    for name, matrix in counts.items():
        save_sparse(files[name], matrix)
    return {name: matrix.sum(axis=0) for name, matrix in counts.items()}


def _ppmi_band(counts: Path, column_totals: Ints) -> Array:
    return weighting.ppmi_codes(weighting.ppmi(load_sparse(counts), column_totals))
