"""Many strings in two arrays, so that they can be mapped and decoded one at a time."""

from collections.abc import Iterable, Mapping
from copy import copy

import numpy as np

from polyseme.core.arrays import Array, bounds_of


def string_arrays(name: str, strings: Iterable[str]) -> dict[str, Array]:
    """The strings' bytes under `name`, and their bounds beside it.

    >>> Strings(string_arrays("words", ["bank", "café"]), "words")[1]
    'café'
    """
    encoded = [f"{string}\n".encode() for string in strings]
    return {
        name: np.frombuffer(b"".join(encoded), np.uint8),
        f"{name}_bounds": bounds_of(list(map(len, encoded))),
    }


class Strings:
    """What `string_arrays` stored. None of them may hold a line break."""

    def __init__(self, arrays: Mapping[str, Array], name: str) -> None:
        self._bytes, self._bounds = arrays[name].data, arrays[f"{name}_bounds"].data
        self._stored = len(self._bounds) - 1
        self._more: list[str] = []

    def __len__(self) -> int:
        return self._stored + len(self._more)

    def __getitem__(self, at: int) -> str:
        if at >= self._stored:
            return self._more[at - self._stored]
        return self._bytes[self._bounds[at] : self._bounds[at + 1] - 1].tobytes().decode()

    def all(self) -> list[str]:
        return str(self._bytes, "utf-8").split("\n")[:-1] + self._more

    def followed_by(self, more: list[str]) -> "Strings":
        """These and some more, which may be any text. The arrays are not copied."""
        joined = copy(self)
        joined._more = self._more + more
        return joined
