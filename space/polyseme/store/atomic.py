"""Writing so that a reader sees the old thing or the new one, and never a part of either."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from polyseme.errors import StorageError


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Make the folder of `path`, and report a full or read-only disk as such."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        detail = f"Cannot write {path}: {reason}. Free some space, or choose a folder that can be written."
        raise StorageError("cannot_write", detail) from error


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Be the only writer of `path`, across processes. A killed holder frees the lock."""
    with writing_to(path), FileLock(path.with_name(f".{path.name}.lock")):
        yield


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write, a file or a folder, and move it to `path` when it is whole.

    The draft's name is fixed, so the next write clears what a killed one left.
    Writers that may meet must hold `locked(path)`.
    """
    draft = path.with_name(f".{path.name}.draft")
    with writing_to(path):
        _remove(draft)
        try:
            yield draft
            if draft.is_file():
                with draft.open("rb+") as written:
                    os.fsync(written.fileno())
            draft.replace(path)
        finally:
            _remove(draft)


def made_once(path: Path, make: Callable[[Path], object]) -> Path:
    """Have `make` write `path` unless it exists. Of two processes, one makes it and the other waits."""
    if not path.exists():
        with locked(path):
            if not path.exists():
                with replacing(path) as draft:
                    make(draft)
    return path


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
