"""The paths that a command is told to write to, checked before its work begins."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from polyseme.errors import InputError
from polyseme.store.atomic import locked, replacing, require_absent

# These name what the shell has opened. It may be a regular file, and still is not ours to replace.
_DESCRIPTORS = ("/dev/stderr", "/dev/fd/", "/proc/self/fd/")


@dataclass(frozen=True)
class Destination:
    """A file, which is replaced whole, or a stream such as a named pipe, which is written as it comes."""

    path: Path
    force: bool

    @property
    def is_stdout(self) -> bool:
        return str(self.path) == "-" or _is_same_file(self.path, sys.stdout)

    @property
    def is_stream(self) -> bool:
        is_special = self.path.exists() and not (self.path.is_file() or self.path.is_dir())
        return is_special or self.is_stdout or str(self.path).startswith(_DESCRIPTORS)

    def check(self, inputs: Iterable[Path | IO[str]] = ()) -> None:
        if self.path.is_dir():
            raise InputError("invalid_option", f"{self.path} is a folder. Name a file.")
        if self.path.is_file() and any(_is_same_file(self.path, one) for one in inputs):
            raise InputError("invalid_option", f"{self.path} is the input. Write to another file.")
        if not (self.force or self.is_stream):
            require_absent(self.path)

    @contextmanager
    def open_stream(self) -> Iterator[IO[bytes]]:
        if self.is_stdout:
            yield sys.stdout.buffer
        else:
            with self.path.open("ab") as stream:
                yield stream

    def write(self, contents: bytes) -> None:
        if self.is_stream:
            with self.open_stream() as stream:
                stream.write(contents)
        else:
            with locked(self.path), replacing(self.path) as draft:
                self.check()
                draft.write_bytes(contents)


def _is_same_file(path: Path, other: Path | IO[str] | None) -> bool:
    """Under any name or link. A stream that is closed, or is no file, is the same as nothing."""
    with suppress(OSError, ValueError):
        if other is not None:
            return os.path.samestat(path.stat(), other.stat() if isinstance(other, Path) else os.fstat(other.fileno()))
    return False
