"""Files compressed with gzip, bzip2 or xz."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable
from typing import IO, Any, cast

from polyseme.errors import LimitError

OPENERS: dict[str, Callable[..., IO[Any]]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error)

_SIGNATURES = {".gz": rb"\x1f\x8b", ".bz2": rb"BZh[1-9](1AY&SY|\x17rE8P)", ".xz": rb"\xfd7zXZ\0"}


def unpacked(stream: IO[bytes], name: str, most_bytes: int | None) -> "io.BufferedReader[Any]":
    """A stream that can be peeked into, decompressed if its first bytes say so."""
    buffered = stream if isinstance(stream, io.BufferedReader) else _buffered(stream)
    suffix = next((suffix for suffix, signature in _SIGNATURES.items() if re.match(signature, buffered.peek())), None)
    if suffix is None:
        return buffered
    if most_bytes is None:
        return _buffered(OPENERS[suffix](buffered))
    with OPENERS[suffix](buffered) as packed:
        contents = packed.read(most_bytes + 1)
    if len(contents) > most_bytes:
        remedy = "Unpack it first, or give it to the command line."
        raise LimitError("max_unpacked_bytes", f"{name}: this unpacks to over {most_bytes:,} bytes. {remedy}")
    return _buffered(io.BytesIO(contents))


def _buffered(stream: IO[bytes]) -> "io.BufferedReader[Any]":
    return io.BufferedReader(cast(io.RawIOBase, stream))
