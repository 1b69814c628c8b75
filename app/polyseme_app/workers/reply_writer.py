"""Writing an answer as JSON, batch by batch."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

import numpy as np

from polyseme.schema.results import Answer
from polyseme.schema.results.columns import Records, values_of
from polyseme_app import wire
from polyseme_app.json_columns import encode_rows
from polyseme_app.positions import shift_answer
from polyseme_app.workers.replies import CLOSING, MIDDLE, OPENING, Packed, Reply

# Compressing costs a twentieth of the time that making the rows does, so smaller answers are spared it.
_MOST_PLAIN_BYTES = 32 << 20
# Each column has a fixed cost, so a few rows are quicker as objects.
_MOST_ROWS_AS_OBJECTS = 30


@dataclass
class ReplyWriter:
    """Encodes rows as they come. `offset` is added to their positions."""

    vector_format: str
    offset: int = 0
    _plain: list[bytes] = field(default_factory=list)
    _packed: list[Packed] = field(default_factory=list)
    _size: int = 0

    def write(self, rows: Iterable[Any]) -> None:
        if not (encoded := self._encoded_rows(rows)):
            return
        if self._size > _MOST_PLAIN_BYTES:
            self._packed += (Packed(len(own) + 1, zlib.compress(own + b",", 1)) for own in self._plain)
            self._plain.clear()
        self._plain.append(encoded)
        self._size += len(encoded)

    def reply(self, result: Any) -> Reply:
        """Of the rows that were written, and what the call returned."""
        if result is None:
            return Reply(HTTPStatus.NO_CONTENT, b"")
        rest = self._encoded(result)
        body = b"".join([OPENING, b",".join(self._plain), rest[len(OPENING) :]]) if self._plain else rest
        return Reply(HTTPStatus.OK, body, self._packed)

    def _encoded_rows(self, rows: Iterable[Any]) -> bytes:
        if isinstance(rows, Records) and len(positions := values_of(rows.columns["instance"])) > _MOST_ROWS_AS_OBJECTS:
            rows.columns["instance"] = np.add(positions, self.offset)
            return encode_rows(rows, self.vector_format)
        return self._encoded(Answer(list(rows), []))[len(OPENING) : -len(MIDDLE + CLOSING)]

    def _encoded(self, result: Any) -> bytes:
        if self.offset:
            shift_answer(result, self.offset)
        return wire.encode(result, self.vector_format)
