"""Brown classes: words grouped so that a word's class says most about its neighbours' classes.

Brown's own search merges a pair of classes at a time, which takes hours. This one raises the
same mutual information by moving words between classes, a band of rows at a time.
"""

from collections.abc import Sequence
from functools import reduce
from pathlib import Path

import numpy as np
from scipy import sparse

from polyseme.building.space import counting
from polyseme.building.space.matrices import CountMatrices
from polyseme.building.space.vocabulary import TokenIndex
from polyseme.building.tasks import Tasks, load, load_sparse
from polyseme.core.arrays import Floats, Ints

CLASSES = 400

_ROUNDS = 10
_SMOOTHING = 0.1


def brown_classes(tasks: Tasks, counted: CountMatrices, index: TokenIndex) -> Ints:
    """A class for each row. Each class begins as one of the commonest words, which never leaves it."""
    layout, bands = counted.layout, counted.bands["positional"]
    size = min(CLASSES, layout.rows)
    classes = np.where(np.arange(layout.rows) < size, np.arange(layout.rows), -1)
    neighbours = np.flatnonzero(index.neighbour >= 0)
    neighbour_rows = index.row[neighbours[np.argsort(index.neighbour[neighbours])]]
    groups = counted.groups(range(layout.bands))
    bar = tasks.bar("Brown classes", 2 * _ROUNDS * len(groups))
    for _ in range(_ROUNDS):
        # A mark of punctuation has no row, and is a class by itself.
        beside = np.where(neighbour_rows >= 0, classes[neighbour_rows], size - 1 + np.cumsum(neighbour_rows < 0))
        state = tasks.share(classes=classes, beside=beside)
        jobs = [([(band, bands[band]) for band in group], layout.bands, state) for group in groups]
        pairs = reduce(np.add, tasks.map(_class_pairs, jobs, bar)) + _SMOOTHING
        chances = tasks.share(logs=np.log(pairs / pairs.sum(axis=1, keepdims=True)).astype(np.float32))
        moved = tasks.map(_best_classes, ((*job, chances) for job in jobs), bar)
        classes[size:] = counted.interleave(band for group in moved for band in group)[size:]
    return classes.astype(np.int16)


def _contexts(band: Path, beside: Ints) -> sparse.csr_array:
    """How often each word of a band has each class just before it, and just after it."""
    forms, width, known = len(beside), beside.max() + 1, np.flatnonzero(beside >= 0)
    slots = [counting.OFFSETS.index(offset) for offset in (-1, 1)]
    rows = np.concatenate([slot * forms + known for slot in slots])
    columns = np.concatenate([beside[known], width + beside[known]])
    to_class = sparse.csr_array((np.ones(len(rows)), (rows, columns)), (len(counting.OFFSETS) * forms, 2 * width))
    return load_sparse(band) @ to_class


def _class_pairs(bands: Sequence[tuple[int, Path]], stride: int, state: Path) -> Floats:
    """How often the words of each class have each class just before them, and just after them."""
    classes, beside = load(state)["classes"], load(state)["beside"]
    members = np.arange(min(CLASSES, len(classes)))[:, None]
    parts = (sparse.csr_array(classes[band::stride] == members) @ _contexts(file, beside) for band, file in bands)
    pairs: Floats = sum(parts).toarray()  # type: ignore[union-attr]
    return pairs


def _best_classes(bands: Sequence[tuple[int, Path]], _: int, state: Path, chances: Path) -> list[Ints]:
    """For each word, the class under which its neighbours' classes are likeliest."""
    logs = np.ascontiguousarray(load(chances)["logs"].T)
    return [(_contexts(file, load(state)["beside"]).astype(np.float32) @ logs).argmax(axis=1) for _, file in bands]
