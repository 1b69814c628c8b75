"""A program that finds how much memory a Parquet file's rows take, while it is itself held to a little.

One cell can hold a list of billions of values in a few bytes, and PyArrow has no way to stop partway through it.
The arguments are the rows in a batch and the most bytes for one. The file comes on standard input.
"""

import io
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

TOO_LARGE = 3
"""The exit status."""

# About what a value in a list takes once it is Python's.
_BYTES_IN_A_VALUE = 32
# PyArrow's buffers double as they grow, and it keeps two levels beside each value.
_ROOM_TO_UNPACK = 8


def _size(array: Any) -> int:
    """A value that is stored once counts wherever it stands."""
    from pyarrow import types

    if types.is_dictionary(array.type):
        return _size(array.dictionary_decode())
    if types.is_struct(array.type):
        return _BYTES_IN_A_VALUE * len(array) + sum(map(_size, array.flatten()))
    if hasattr(array, "values") and types.is_nested(array.type):
        return _BYTES_IN_A_VALUE * len(array) + _size(array.values)
    return int(max(_BYTES_IN_A_VALUE * len(array), array.nbytes))


def _hold_to(more_bytes: int) -> None:
    """Only Linux can."""
    with suppress(ImportError, OSError, ValueError):
        import resource

        used = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_DATA, (used + more_bytes,) * 2)


def _fits(rows: int, most_bytes: int) -> bool:
    from pyarrow import compute  # noqa: F401 (loaded before the memory is limited)
    from pyarrow.parquet import ParquetFile

    parquet = ParquetFile(io.BytesIO(sys.stdin.buffer.read()), pre_buffer=False)
    _hold_to(_ROOM_TO_UNPACK * most_bytes)
    try:
        return all(sum(map(_size, one.columns)) <= most_bytes for one in parquet.iter_batches(rows, use_threads=False))
    except MemoryError:
        return False
    except OSError as error:
        # PyArrow's reader passes some failures on as text.
        if "alloc" in str(error):
            return False
        raise


if __name__ == "__main__":
    sys.exit(0 if _fits(*map(int, sys.argv[1:])) else TOO_LARGE)
