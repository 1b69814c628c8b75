"""Messages between the listening process and a worker: two lengths, a JSON header, and a body."""

import struct
from typing import Any, BinaryIO

import orjson

_LENGTHS = struct.Struct("<IQ")

Frame = tuple[Any, bytes]

CANCEL = "cancel"
"""A header that cancels the current job. Nothing else is sent to a worker while it has one."""


def frame(header: Any, *body: bytes | memoryview) -> list[bytes | memoryview]:
    """The body's pieces are not joined, since they may be hundreds of megabytes."""
    encoded = orjson.dumps(header)
    return [_LENGTHS.pack(len(encoded), sum(map(len, body))) + encoded, *body]


def read_frame(stream: BinaryIO) -> Frame | None:
    """None when the other side has gone."""
    if len(lengths := stream.read(_LENGTHS.size)) < _LENGTHS.size:
        return None
    header, body = _LENGTHS.unpack(lengths)
    return orjson.loads(stream.read(header)), stream.read(body)


def take_frame(unread: bytearray) -> Frame | None:
    """Remove the first frame, if all of it is there."""
    if len(unread) < _LENGTHS.size:
        return None
    header, body = _LENGTHS.unpack_from(unread)
    if len(unread) < (end := _LENGTHS.size + header + body):
        return None
    taken = orjson.loads(unread[_LENGTHS.size : end - body]), bytes(memoryview(unread)[end - body : end])
    del unread[:end]
    return taken
