"""Messages between the listening process and a worker: two lengths, a JSON header, and a body."""

import struct
from asyncio import StreamReader
from typing import Any, BinaryIO

import orjson

_LENGTHS = struct.Struct("<IQ")

Frame = tuple[Any, bytes]


def frame(header: Any, body: bytes = b"") -> list[bytes]:
    encoded = orjson.dumps(header)
    return [_LENGTHS.pack(len(encoded), len(body)) + encoded, body]


def read_frame(stream: BinaryIO) -> Frame | None:
    """None when the other side has gone."""
    if len(lengths := stream.read(_LENGTHS.size)) < _LENGTHS.size:
        return None
    header, body = _LENGTHS.unpack(lengths)
    return orjson.loads(stream.read(header)), stream.read(body)


async def receive_frame(stream: StreamReader) -> Frame:
    header, body = _LENGTHS.unpack(await stream.readexactly(_LENGTHS.size))
    return orjson.loads(await stream.readexactly(header)), await stream.readexactly(body)
