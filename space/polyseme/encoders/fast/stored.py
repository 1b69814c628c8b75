"""The encoders' file. It holds our own numbers only: WordNet and RoBERTa are fetched when they are first needed."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from polyseme.core.arrays import Array, Floats
from polyseme.core.tables import Table
from polyseme.store import hdf5
from polyseme.store.atomic import replacing
from polyseme.store.space import Space

FILE = "wordnet.h5"

_KIND = "encoder"
_REMEDY = "Reinstall Polyseme."


@dataclass(frozen=True)
class TrainedEncoder:
    """`graphs` are in ONNX, and `tables` hold the weights around them. `senses` has a row for each synset."""

    header: Mapping[str, Any]
    graphs: Mapping[str, bytes]
    tables: Mapping[str, Floats]
    senses: Table
    multiword_counts: Mapping[int, tuple[int, int]]
    fingerprint: str = ""


def write_trained(path: Path, trained: TrainedEncoder) -> None:
    arrays: dict[str, Array] = {
        **{f"graph.{name}": np.frombuffer(graph, np.uint8) for name, graph in trained.graphs.items()},
        **{f"table.{name}": values.astype(np.float16) for name, values in trained.tables.items()},
        "senses": trained.senses.codes,
        "multiword_counts": np.array(
            [(entry, *counts) for entry, counts in trained.multiword_counts.items()], np.int32
        ),
    }
    with replacing(path) as draft:
        hdf5.write(draft, _KIND, {**trained.header, "step": trained.senses.step}, arrays, compress=True)


def read_trained(path: Path, cache: Path) -> TrainedEncoder:
    stored = hdf5.read(path, _KIND, remedy=_REMEDY, cache=cache)

    def under(prefix: str) -> dict[str, Array]:
        return {name.removeprefix(prefix): array for name, array in stored.arrays.items() if name.startswith(prefix)}

    with hdf5.readable(path, _REMEDY):
        return TrainedEncoder(
            stored.header,
            {name: graph.tobytes() for name, graph in under("graph.").items()},
            {name: values.astype(np.float32) for name, values in under("table.").items()},
            Table(stored.arrays["senses"], stored.header["step"]),
            {entry: (tagged, matched) for entry, tagged, matched in stored.arrays["multiword_counts"].tolist()},
            stored.fingerprint,
        )


def both_views(space: Space) -> Floats:
    """Every row's topical and positional vectors, side by side."""
    return np.hstack([view[np.arange(len(space.forms))] for view in (space.topical, space.positional)])


def word_vectors(trained: TrainedEncoder, space: Space, cache: Path) -> Table:
    """The student's vector for each word of the space, and last for any other. All processes share one copy."""

    def derive() -> dict[str, Array]:
        vectors, learned = (
            np.pad(both_views(space) @ trained.tables["projection"], ((0, 1), (0, 0))),
            trained.tables["words"],
        )
        vectors += learned[np.minimum(np.arange(len(vectors)), len(learned) - 1)]
        step = np.abs(vectors).max(keepdims=True) / np.iinfo(np.int16).max
        return {"codes": np.rint(vectors / step).astype(np.int16), "step": step}

    arrays = hdf5.derived(cache / f"words-v2-{trained.fingerprint}.h5", derive)
    return Table(arrays["codes"], arrays["step"].item())
