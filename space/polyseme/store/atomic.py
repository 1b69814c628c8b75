"""Atomic writes: a reader sees the old file or folder, or the new one, and never a part of either."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from polyseme.errors import InputError, StorageError

_PRIVATE = 0o600


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Make the folder of `path`, and report a full or read-only disk as such."""
    try:
        followed(path).parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        detail = f"Cannot write {path}: {reason}. Free some space, or choose a folder that can be written."
        raise StorageError("cannot_write", detail) from error


def followed(path: Path) -> Path:
    """What a symbolic link leads to, which need not exist yet. That is written, and the link stays."""
    return Path(os.path.realpath(path))


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Be the only writer of `path`, across processes. A killed holder frees the lock."""
    target = followed(path)
    lock = target.with_name(f".{target.name}.lock")
    with writing_to(path), FileLock(lock):
        try:
            yield
        finally:
            # Only the holder may delete it. A waiter sees that it has locked a deleted file, and tries again.
            with suppress(OSError):
                lock.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write, a file or a folder, and move it to `path` when it is whole.

    The draft's name is fixed, so the next write clears what a killed one left.
    Writers that may meet must hold `locked(path)`.
    """
    target = followed(path)
    draft = target.with_name(f".{target.name}.draft")
    if os.path.exists(target) and not (target.is_file() or target.is_dir()):  # noqa: PTH110 (never raises)
        raise StorageError("cannot_write", f"Cannot write {path}: it is a device or a pipe. Name a file.")
    with writing_to(path):
        _remove(draft)
        try:
            begin_draft(draft, target)
            yield draft
            commit_draft(draft, target)
        finally:
            _remove(draft)


def begin_draft(draft: Path, target: Path) -> None:
    """Make a draft readable by its owner alone, since the file that it will replace may be private."""
    if target.is_file():
        draft.touch(_PRIVATE)
        # Some file systems have no modes to set.
        with suppress(OSError):
            draft.chmod(_PRIVATE)


def commit_draft(draft: Path, target: Path) -> None:
    """Move a draft into place, with the owner, group and mode of the file that was there."""
    if draft.is_file():
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
    if target.is_file():
        old = target.stat()
        if hasattr(os, "chown"):
            # Anyone may keep a group of theirs, and only root an owner.
            with suppress(OSError):
                os.chown(draft, -1, old.st_gid)
                os.chown(draft, old.st_uid, -1)
        with suppress(OSError):
            shutil.copymode(target, draft)
    draft.replace(target)


def require_absent(*paths: Path) -> None:
    """Refuse to replace anything, for a command that was not given --force."""
    for path in paths:
        if path.exists():
            raise InputError("output_exists", f"{path} exists. Choose another name, or give --force to replace it.")


def made_once(path: Path, make: Callable[[Path], object]) -> Path:
    """Have `make` write `path` unless it exists. Of two processes, one makes it and the other waits."""
    if not path.exists():
        with locked(path):
            if not path.exists():
                with replacing(path) as draft:
                    make(draft)
    return path


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
