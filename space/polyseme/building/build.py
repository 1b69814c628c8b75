"""The steps of a build, in order: tokenise, choose the vocabulary, count, weigh and reduce."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import partial, reduce
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy import sparse

from polyseme.arrays import Array, Floats, Ints
from polyseme.building import corpus, counting, reduction, shards, vocabulary, weighting
from polyseme.building.tasks import Tasks, local_tasks
from polyseme.store.atomic import writing_to
from polyseme.store.folders import cache_folder
from polyseme.store.space import MATRIX_FILE, VIEWS, Table, write_space
from polyseme.text.parser import Parser

_SHARDS_A_TASK = 64


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    window: int
    rows: int
    columns: int
    min_count: int


def build_space(
    paths: Sequence[Path],
    folder: Path,
    options: BuildOptions,
    *,
    parser: str | None = None,
    cache: Path | None = None,
    workers: int | None = None,
    compress: bool = False,
) -> vocabulary.Vocabulary:
    """Build a space from files and folders of text, and write it to `folder`."""
    own_files = {file.resolve() for file in folder.glob("*.h5")}
    files = [file for file in corpus.corpus_files(paths) if file.resolve() not in own_files]
    cache = cache_folder(cache)
    pipeline = Parser(parser, cache)
    with (
        writing_to(folder / MATRIX_FILE),
        TemporaryDirectory(prefix=".work-", dir=folder.absolute()) as scratch,
        local_tasks(workers, scratch) as tasks,
    ):
        work = Path(scratch)
        counts = _tokenize(tasks, files, work, parser, cache)
        words = vocabulary.choose_vocabulary(
            counts,
            pipeline.morphology.base,
            rows=options.rows,
            columns=options.columns,
            min_count=options.min_count,
        )
        del counts
        layout = counting.layout_of(words.roles, columns=options.columns, window=options.window)
        totals = _count(tasks, work, words, layout)
        jobs = ((path, totals["ppmi"]) for path in _bands(work, "ppmi", layout))
        codes = _interleaved(tasks.map(_ppmi_band, jobs, tasks.bar("Weighing", layout.bands)), layout)
        views = {view: _reduce(tasks, work, view, totals[view], layout) for view in VIEWS}
    write_space(
        folder,
        language=pipeline.language,
        build={**asdict(options), "words": words.words, "parser": pipeline.fingerprint},
        forms=words.forms,
        counts=words.counts,
        columns=words.lemmas[: options.columns],
        ppmi=Table(codes, weighting.PPMI_STEP),
        views=views,
        compress=compress,
    )
    return words


def _tokenize(tasks: Tasks, files: list[Path], work: Path, parser: str | None, cache: Path) -> Counter[str]:
    bar = tasks.bar("Tokenising", sum(file.stat().st_size for file in files))
    texts = corpus.shards(files, partial(tasks.bars.advance, bar))
    jobs = ((tasks.send(text), work / f"shard-{at:08}.h5", parser, cache) for at, text in enumerate(texts))
    return reduce(vocabulary.add_counts, tasks.map(shards.tokenize_shard, jobs))


def _count(tasks: Tasks, work: Path, words: vocabulary.Vocabulary, layout: counting.Layout) -> dict[str, Ints]:
    """Leave each band's counts in `work`, and give the totals of the columns."""
    numbering = (tasks.share(words.number_of), vocabulary.OTHER_WORD, vocabulary.OTHER_MARK)
    paths = list(tasks.map(shards.renumber_shard, ((p, *numbering) for p in sorted(work.glob("shard-*.h5")))))
    groups = [paths[first : first + _SHARDS_A_TASK] for first in range(0, len(paths), _SHARDS_A_TASK)]
    roles = tasks.share(words.roles)

    def band_counts(band: int) -> object:
        parts = (tasks.start(counting.count_band, band, group, roles, layout) for group in groups)
        return reduce(partial(tasks.start, counting.add_bands), parts)

    jobs = ((band_counts(band), band, work) for band in range(layout.bands))
    totals = {name: np.zeros(width, np.int64) for name, width in layout.widths.items()}
    for band_totals in tasks.map(_save_band, jobs, tasks.bar("Counting", layout.bands)):
        for name, total in totals.items():
            total += band_totals[name]
    return dict(totals)


def _reduce(tasks: Tasks, work: Path, view: str, totals: Ints, layout: counting.Layout) -> Table:
    bar = tasks.bar(f"Reducing ({view})", layout.bands * (reduction.PASSES + 2))
    bands = list(tasks.map(reduction.weigh_band, ((path, totals) for path in _bands(work, view, layout)), bar))

    def times_gram(basis: Floats) -> Floats:
        shared = tasks.share(basis)
        return reduce(np.add, tasks.map(reduction.gram_product, ((band, shared) for band in bands), bar))

    mapping = tasks.share(reduction.projection(times_gram, len(totals), reduction.DIMENSIONS[view]))
    codes = _interleaved(tasks.map(reduction.project_band, ((band, mapping) for band in bands), bar), layout)
    return Table(codes, weighting.vector_step(codes.shape[1]))


def _band_path(work: Path, name: str, band: int) -> Path:
    return work / f"{name}-{band}.npz"


def _bands(work: Path, name: str, layout: counting.Layout) -> list[Path]:
    return [_band_path(work, name, band) for band in range(layout.bands)]


def _save_band(counts: counting.Counts, band: int, work: Path) -> dict[str, Ints]:
    for name, matrix in counts.items():
        sparse.save_npz(_band_path(work, name, band), matrix, compressed=False)
    return {name: matrix.sum(axis=0) for name, matrix in counts.items()}


def _ppmi_band(counts: Path, column_totals: Ints) -> Array:
    return weighting.ppmi_codes(weighting.ppmi(sparse.load_npz(counts), column_totals))


def _interleaved(bands: Iterable[Array], layout: counting.Layout) -> Array:
    whole: Array | None = None
    for band, rows in enumerate(bands):
        if whole is None:
            whole = np.empty((layout.rows, rows.shape[1]), rows.dtype)
        whole[band :: layout.bands] = rows
    assert whole is not None
    return whole
