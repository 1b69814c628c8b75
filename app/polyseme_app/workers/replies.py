"""A worker's answer as JSON. The rows of a very large one are held compressed, until they are sent."""

import zlib
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

from polyseme_app.workers.frames import Frame, frame

OPENING, MIDDLE, CLOSING = b'{"results":[', b'],"errors":[', b"]}"


class Packed(NamedTuple):
    """Some rows, each with a comma after it, compressed from `size` bytes."""

    size: int
    content: bytes | memoryview


Part = bytes | memoryview | Packed


class Reply(NamedTuple):
    """The rows in `packed` go before those in `body`, which then has at least one."""

    status: int
    body: bytes
    packed: Sequence[Packed] = ()

    @property
    def parts(self) -> list[Part]:
        return [OPENING, *self.packed, memoryview(self.body)[len(OPENING) :]] if self.packed else [self.body]

    def framed(self) -> list[bytes | memoryview]:
        sizes = [(own.size, len(own.content)) for own in self.packed]
        return frame((self.status, sizes), *(own.content for own in self.packed), self.body)

    @classmethod
    def from_frame(cls, given: Frame) -> Self:
        (status, sizes), body = given
        bounds = list(accumulate((stored for _, stored in sizes), initial=0))
        contents = (memoryview(body)[start:end] for start, end in pairwise(bounds))
        return cls(
            status, body[bounds[-1] :], [Packed(size, own) for (size, _), own in zip(sizes, contents, strict=True)]
        )


DISCONNECTED = Reply(499, b"")
"""The answer to a client that has disconnected. The status is nginx's for that, and shows only in metrics."""


def size_of(part: Part) -> int:
    return part.size if isinstance(part, Packed) else len(part)


def unpacked(part: Part) -> bytes | memoryview:
    return zlib.decompress(part.content) if isinstance(part, Packed) else part
