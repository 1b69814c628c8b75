"""RoBERTa's states for the words of the training texts. They take hours, so they are kept in the work folder."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from polyseme.core.arrays import Array, Ints, bounds_of
from polyseme.core.progress import progress_bars
from polyseme.encoders.precise import roberta
from polyseme.encoders.precise.pretrained import load_transformer
from polyseme.store import hdf5
from polyseme.store.atomic import replacing
from polyseme.text.parser import Parser

_CHARACTERS_A_SHARD = 150_000


class StateStore:
    """Shards of states, found by a digest of their text. Every stored word has a row number."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._states: list[Array] = []
        self._texts: dict[int, tuple[int, Ints]] = {}
        for file in sorted(folder.glob("[!.]*.h5")):
            self._open(file)

    def __contains__(self, text: str) -> bool:
        return _digest(text) in self._texts

    def add(self, texts: Sequence[str], parser: Parser, source: str) -> None:
        """Read those texts that are not stored yet. `source` is RoBERTa's name or folder."""
        if not (missing := [text for text in dict.fromkeys(texts) if text not in self]):
            return
        model = load_transformer(source)
        with progress_bars() as bars:
            for shard in bars.track(list(in_groups(missing, _CHARACTERS_A_SHARD)), description="Reading with RoBERTa"):
                tokens = parser.tokenize(missing[shard])
                words, digests = np.flatnonzero(tokens.is_word), np.array(list(map(_digest, missing[shard])))
                arrays = {
                    "texts": digests,
                    "bounds": words.searchsorted(tokens.text_bounds),
                    "starts": tokens.starts[words],
                    "states": roberta.PassageReader(model, tokens)(words).astype(np.float16),
                }
                with replacing(path := self._folder / f"{digests[0] & (2**63 - 1):016x}.h5") as draft:
                    hdf5.write(draft, "states", {}, arrays, fingerprinted=False)
                self._open(path)

    def row(self, text: str) -> tuple[int, Ints]:
        """The row of a text's first word, and where each of its words starts."""
        return self._texts[_digest(text)]

    def __getitem__(self, rows: Ints) -> Array:
        bounds = bounds_of(list(map(len, self._states)))
        shards, states = bounds.searchsorted(rows, "right") - 1, np.empty((len(rows), roberta.WIDTH), np.float16)
        for shard in np.unique(shards).tolist():
            states[shards == shard] = self._states[shard][rows[shards == shard] - bounds[shard]]
        return states

    def _open(self, file: Path) -> None:
        arrays, first = hdf5.read(file, "states", remedy="Delete it.").arrays, sum(map(len, self._states))
        bounds = arrays["bounds"].tolist()
        for digest, start, end in zip(arrays["texts"].tolist(), bounds, bounds[1:], strict=False):
            self._texts[digest] = first + start, arrays["starts"][start:end]
        self._states.append(arrays["states"])


def in_groups(texts: Sequence[str], characters: int) -> Iterator[slice]:
    numbers = np.cumsum(list(map(len, texts))) // characters
    firsts = np.flatnonzero(np.diff(numbers, prepend=-1)).tolist()
    return map(slice, firsts, [*firsts[1:], len(texts)])


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "little", signed=True)
