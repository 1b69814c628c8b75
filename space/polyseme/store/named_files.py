"""A folder of users' files of one kind, each known by its name."""

import os
from contextlib import AbstractContextManager
from pathlib import Path

from polyseme.errors import NotFoundError, quoted
from polyseme.store import hdf5
from polyseme.store.atomic import locked, writing_to
from polyseme.store.folders import NAME, check_name

RESERVED_NAMES = ("wordnet", "ranking")

_NAMES_LISTED = 20


class NamedFiles:
    def __init__(self, folder: Path, noun: str) -> None:
        self.folder, self._noun = folder, noun

    def __contains__(self, name: str) -> bool:
        return os.path.exists(self.path(name))  # noqa: PTH110 (Path.exists raises where it may not look)

    def names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("*.h5") if NAME.fullmatch(path.stem))

    def path(self, name: str) -> Path:
        check_name(name, self._noun, RESERVED_NAMES)
        return self.folder / f"{name}.h5"

    def check_name(self, name: str) -> None:
        """Refuse a name that cannot be a file's."""
        self.path(name)

    def require(self, name: str) -> None:
        """Refuse a name that nothing is stored under."""
        self.version(name)

    def version(self, name: str) -> tuple[int, int, int]:
        """Changes whenever the file is replaced."""
        path = self.path(name)
        with hdf5.readable(path, "Check who may read it."):
            try:
                stat = path.stat()
            except (FileNotFoundError, NotADirectoryError):
                known = ", ".join(self.names()[:_NAMES_LISTED]) or "none yet"
                detail = f"There is no {self._noun} {quoted(name)}. Make it first, or use one of those stored: {known}."
                raise NotFoundError(f"{self._noun}_not_found", detail) from None
        return stat.st_ino, stat.st_mtime_ns, stat.st_size

    def lock(self, name: str) -> AbstractContextManager[None]:
        """Hold this from reading a file to replacing it, so that no writer's work is lost."""
        return locked(self.path(name))

    def delete(self, name: str) -> None:
        self.require(name)
        with self.lock(name), writing_to(self.path(name)):
            self.path(name).unlink(missing_ok=True)
