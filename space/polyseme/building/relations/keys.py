"""Counting packed triples or phrases over the whole corpus and keeping the best, with no process holding them all.

Each shard's keys are hashed into partitions. There are more partitions as there are more shards, so each stays
the size of a few shards.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np

from polyseme.building.tasks import Tasks, load, save
from polyseme.core.arrays import Floats, Ints, group_bounds

Priority = Callable[[Ints, Ints], Floats]
"""How much some keys, with their counts, deserve to be kept; 0 for not at all."""

_SHARDS_A_PARTITION = 6
_LEVELS = 2_000
_LEVELS_A_DOUBLING = 32


def count_keys(
    tasks: Tasks, title: str, keys_of: Callable[..., Ints], shards: Sequence[Path], *shared: Any
) -> list[Path]:
    """A file of `keys` and `counts` for each partition. `keys_of(shard, *shared)` gives a shard's keys."""
    partitions = 1 + len(shards) // _SHARDS_A_PARTITION
    partitioned = tasks.files(title, _partition, shards, partitions, keys_of, shared)
    return tasks.files(f"{title}: adding up", _add_up, range(partitions), partitioned)


def best_keys(tasks: Tasks, partitions: Sequence[Path], priority: Priority, most: int) -> tuple[Ints, Ints]:
    """At most `most` keys, sorted, with their counts. Keys of equal priority stay or go together."""
    histogram = reduce(np.add, tasks.map(_histogram, ((path, priority) for path in partitions)))
    least = max(1, int(np.count_nonzero(np.cumsum(histogram[::-1]) > most)))
    kept = list(tasks.map(_at_least, ((path, priority, least) for path in partitions)))
    keys, counts = (np.concatenate(column) for column in zip(*kept, strict=True))
    order = np.argsort(keys)
    return keys[order], counts[order]


def _partition(
    shard: Path, destination: Path, partitions: int, keys_of: Callable[..., Ints], shared: tuple[Any, ...]
) -> Path:
    keys, counts = np.unique(keys_of(shard, *shared), return_counts=True)
    partition = (keys * 0x5851F42D4C957F2D >> 33) % partitions
    order = np.argsort(partition, kind="stable")
    bounds = group_bounds(partition, partitions)
    return save(destination, keys=keys[order], counts=counts[order].astype(np.int32), bounds=bounds)


def _add_up(partition: int, destination: Path, partitioned: Sequence[Path]) -> Path:
    keys, counts = [], []
    for part in map(load, partitioned):
        own = slice(*part["bounds"][partition : partition + 2])
        keys.append(part["keys"][own].copy())
        counts.append(part["counts"][own].copy())
    distinct, place = np.unique(np.concatenate(keys), return_inverse=True)
    return save(destination, keys=distinct, counts=np.bincount(place, np.concatenate(counts)).astype(np.int64))


def _levels(path: Path, priority: Priority) -> Ints:
    """Each key's priority as a bin on a logarithmic scale, so that a histogram can find the cut-off."""
    value = priority(load(path)["keys"], load(path)["counts"])
    levels = np.log2(np.maximum(value, 1e-30)) * _LEVELS_A_DOUBLING + _LEVELS / 4
    return np.asarray(np.clip(levels, 0, _LEVELS - 1), np.int64)


def _histogram(path: Path, priority: Priority) -> Ints:
    return np.bincount(_levels(path, priority), minlength=_LEVELS)


def _at_least(path: Path, priority: Priority, least: int) -> tuple[Ints, Ints]:
    kept = _levels(path, priority) >= least
    return load(path)["keys"][kept], load(path)["counts"][kept]
