"""Files compressed with gzip, bzip2 or xz, known by their suffixes."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable
from typing import IO, Any

OPENERS: dict[str, Callable[..., IO[Any]]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error)
