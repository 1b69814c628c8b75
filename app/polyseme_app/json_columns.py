"""The JSON of rows that are held by column: the same bytes as `wire.encode` gives their objects, far sooner.

orjson writes each column whole, and a kernel copies its values into place.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import orjson

from polyseme.core.arrays import Array, Ints, bounds_of
from polyseme.core.kernels import kernel
from polyseme.schema.results import Sense
from polyseme.schema.results.columns import Column, Labels, Lists, Records, Senses, Taken
from polyseme_app import wire

_LABEL, _PROBABILITY = b'{"label":', b',"probability":'
_INVENTORIES_KEPT = 4
_BYTES_KEPT = 24 << 20


class _Spans(NamedTuple):
    """The JSON of each value of a column, as a span of `text`."""

    text: Array
    starts: Ints
    ends: Ints

    def at(self, indices: Ints) -> "_Spans":
        return _Spans(self.text, self.starts[indices], self.ends[indices])


def encode_rows(rows: Records[Any], vector_format: str) -> bytes:
    """With commas between them."""
    text, _, ends = _joined([*_parts(rows, vector_format), b","])
    return text[: ends[-1] - 1].tobytes() if len(ends) else b""


def load_kernel() -> None:
    _joined([_scalars([0])])


def _parts(column: Column, vector_format: str) -> list[_Spans | bytes]:
    """The parts of each value, in order. Plain bytes are the same in every row."""
    match column:
        case Records():
            parts: list[_Spans | bytes] = []
            for name, own in column.columns.items():
                parts += [b'%s"%s":' % (b"," if parts else b"{", name.encode()), *_parts(own, vector_format)]
            return [*parts, b"}"]
        case Lists(items, bounds) if bounds[-1]:
            text, starts, _ = _joined([*_parts(items, vector_format), b","])
            firsts, ends = (np.append(starts, len(text))[own] for own in (bounds[:-1], bounds[1:]))
            return [b"[", _Spans(text, firsts, np.maximum(ends - 1, firsts)), b"]"]
        case Lists():
            return [b"[]"]
        case Senses(describe, senses, probabilities):
            labels, rests = _sense_texts(describe).spans(senses)
            return [_LABEL, labels, _PROBABILITY, _scalars(probabilities), rests]
        case Labels(Senses(describe, senses), indices):
            return [_sense_texts(describe).spans(np.append(senses, -1)[indices])[0]]
        case Taken(distinct, indices):
            return [_scalars([*distinct, None]).at(indices)]
        case np.ndarray(ndim=2):
            return [_end_to_end([wire.encode_vector(vector, vector_format) for vector in column])]
    return [_scalars(column)]


def _scalars(values: Any) -> _Spans:
    """Indented JSON has a line for each, since a string's own line breaks are escaped."""
    values = np.ascontiguousarray(values) if isinstance(values, np.ndarray) else values
    text = np.frombuffer(orjson.dumps(values, option=orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY), np.uint8)
    breaks = np.flatnonzero(text == ord("\n"))
    return _Spans(text, breaks[:-1] + len("\n  "), breaks[1:] - (text[breaks[1:] - 1] == ord(",")))


def _end_to_end(values: Sequence[bytes]) -> _Spans:
    bounds = bounds_of(list(map(len, values)))
    return _Spans(np.frombuffer(b"".join(values), np.uint8), bounds[:-1], bounds[1:])


def _joined(parts: Sequence[_Spans | bytes]) -> _Spans:
    """Each row's parts, end to end."""
    sizes = sum(len(part) if isinstance(part, bytes) else part.ends - part.starts for part in parts)
    bounds = bounds_of(np.asarray(sizes))
    text, places, before = np.empty(bounds[-1], np.uint8), bounds[:-1].copy(), b""
    for part in [*parts, _Spans(text, places, places)]:
        if isinstance(part, bytes):
            before += part
        else:
            # With its source always read-only, the kernel is compiled once.
            (source := part.text.view()).flags.writeable = False
            _append(text, places, np.frombuffer(before, np.uint8), source, part.starts, part.ends)
            before = b""
    return _Spans(text, bounds[:-1], bounds[1:])


@kernel
def _append(text: Array, places: Ints, before: Array, source: Array, starts: Ints, ends: Ints) -> None:
    """Write `before` and a span of `source` at each place, and move the place on."""
    for row in range(len(places)):
        place, start, size = np.uint64(places[row]), np.uint64(starts[row]), np.uint64(ends[row] - starts[row])
        for at in range(np.uint64(len(before))):
            text[place + at] = before[at]
        place += np.uint64(len(before))
        for at in range(size):
            text[place + at] = source[start + at]
        places[row] = place + size


class _SenseTexts:
    """The JSON of an inventory's senses, as they are met: each one's label, and what follows its probability."""

    def __init__(self, describe: Callable[[int, float], Sense]) -> None:
        self._describe = describe
        self._forget()

    def _forget(self) -> None:
        self._text: Array = np.zeros(0, np.uint8)
        self._bounds: Array = np.zeros((0, 3), np.int64)
        self._size = 0

    def spans(self, senses: Ints) -> tuple[_Spans, _Spans]:
        """The sense -1 has null for its label."""
        if self._size > _BYTES_KEPT:
            self._forget()
        rows = senses + 1
        self._bounds = _grown(self._bounds, rows.max(initial=0) + 1)
        if len(new := np.unique(rows[self._bounds[rows, 1] == 0])):
            text, starts, ends = _end_to_end(list(chain.from_iterable(map(self._cut, (new - 1).tolist()))))
            self._text = _grown(self._text, size := self._size + len(text))
            self._bounds[new] = self._size + np.column_stack([starts[::2], ends[::2], ends[1::2]])
            self._text[self._size : size], self._size = text, size
        starts, middles, ends = self._bounds[rows].T.copy()
        return _Spans(self._text, starts, middles), _Spans(self._text, middles, ends)

    def _cut(self, sense: int) -> tuple[bytes, bytes]:
        if sense < 0:
            return b"null", b""
        # This cannot occur inside the label, where its quotes would be escaped.
        label, _, rest = orjson.dumps(self._describe(sense, 0)).partition(_PROBABILITY + b"0")
        return label.removeprefix(_LABEL), rest


_sense_texts = lru_cache(_INVENTORIES_KEPT)(_SenseTexts)


def _grown(array: Array, rows: int) -> Array:
    """With at least so many rows. New ones are zeros, and take no memory until they are written."""
    if rows <= len(array):
        return array
    grown = np.zeros((2 * rows, *array.shape[1:]), array.dtype)
    grown[: len(array)] = array
    return grown
