"""Feature hashing: numbers for strings, the same in every process."""

from collections.abc import Iterable, Sequence

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from polyseme.core.arrays import Array, Ints

_MIX = np.int64(0x5851F42D4C957F2D)


def hashes(strings: Iterable[str]) -> Array:
    """A 64-bit number for each string, the same in every process."""
    return np.fromiter(map(hash_string, strings), np.uint64).view(np.int64)


def hashed(strings: Sequence[str], tokens: Ints) -> Array:
    """The hash of each token's string in lower case, or of "" for the token -1."""
    return hashes(strings[at].lower() if at >= 0 else "" for at in tokens.ravel().tolist()).reshape(tokens.shape)


def mixed(*parts: Array) -> Array:
    """One hash of several, in order. Overflow is meant."""
    mixed = parts[0]
    for part in parts[1:]:
        mixed = (mixed ^ (mixed >> 29)) * _MIX + part + 1
    return mixed
