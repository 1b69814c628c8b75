"""The all-words model's file. It holds numbers only: WordNet itself is fetched on first run."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints
from polyseme.core.tables import Table
from polyseme.encoders.fast.network import Weights
from polyseme.store import hdf5
from polyseme.store.atomic import replacing
from polyseme.store.space import Space

FILE = "wordnet.h5"

_REMEDY = "Reinstall Polyseme."


@dataclass(frozen=True)
class Trained:
    """`sense_vectors` has a row for each of `synsets`, and `prior` a number for each sense of WordNet."""

    WEIGHTS: ClassVar = ("embedding", "passage", "hidden", "hidden_bias", "cues", "output", "output_bias")

    header: Mapping[str, Any]
    weights: Weights
    synsets: Ints
    sense_vectors: Table
    prior: Floats
    situation_prior: Floats
    evidence: Mapping[int, tuple[int, int]]


def quantised(vectors: Floats) -> Table:
    step = float(np.abs(vectors).max() / 127)
    return Table(np.rint(vectors / step).astype(np.int8), step)


def write_trained(path: Path, trained: Trained) -> None:
    halved = {**trained.weights, "prior": trained.prior, "situation_prior": trained.situation_prior}
    arrays: dict[str, Array] = {
        **{name: values.astype(np.float16) for name, values in halved.items()},
        "synsets": trained.synsets.astype(np.int32),
        "sense_vectors": trained.sense_vectors.codes,
        "evidence": np.array([(entry, *counts) for entry, counts in trained.evidence.items()], np.int32),
    }
    with replacing(path) as draft:
        hdf5.write(draft, "all-words", {**trained.header, "step": trained.sense_vectors.step}, arrays, compress=True)


def read_trained(path: Path, cache: Path) -> Trained:
    stored = hdf5.read(path, "all-words", remedy=_REMEDY, cache=cache)
    arrays = stored.arrays
    with hdf5.readable(path, _REMEDY):
        return Trained(
            header=stored.header | {"fingerprint": stored.fingerprint},
            weights={name: arrays[name].astype(np.float32) for name in Trained.WEIGHTS},
            synsets=arrays["synsets"],
            sense_vectors=Table(arrays["sense_vectors"], stored.header["step"]),
            prior=arrays["prior"].astype(np.float32),
            situation_prior=arrays["situation_prior"].astype(np.float32),
            evidence={entry: (tagged, matched) for entry, tagged, matched in arrays["evidence"].tolist()},
        )


def both_views(space: Space) -> Floats:
    """Every row's topical and positional vectors, side by side."""
    return np.hstack([view[np.arange(len(space.forms))] for view in (space.topical, space.positional)])


def word_table(trained: Trained, space: Space, cache: Path) -> Table:
    """The network's vector for every word, derived once so that all processes share it."""

    def derive() -> dict[str, Floats]:
        return {"vectors": both_views(space) @ trained.weights["embedding"]}

    return Table(hdf5.derived(cache / f"words-{trained.header['fingerprint']}.h5", derive)["vectors"], 1)
