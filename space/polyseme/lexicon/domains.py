"""The domains of a space, found anew at each call so that one that was just built is offered at once."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from polyseme.errors import NotFoundError, quoted
from polyseme.lexicon import relations
from polyseme.lexicon.detector import GENERAL, DomainDetector
from polyseme.lexicon.relations import Relations
from polyseme.store.folders import BUNDLED, check_name
from polyseme.store.space import Space

AUTO = "auto"

_KEPT_OPEN = 32


def domain_folders(space_folder: Path, home: Path) -> list[Path]:
    """New domains go into the last. The bundled space's own folder belongs to the installation."""
    return [space_folder / "domains", *[home / "domains"] * (space_folder == BUNDLED)]


def domain_path(folder: Path, name: str) -> Path:
    check_name(name, "domain", (GENERAL, AUTO))
    return folder / f"{name.lower()}.h5"


class Domains:
    """The relations file of each domain, by name. `general` is the space's own corpus."""

    def __init__(self, space: Space, folder: Path, home: Path, cache: Path) -> None:
        self._general, self._folders = folder / relations.FILE, domain_folders(folder, home)
        self._open: Callable[[Path, object], Relations] = lru_cache(_KEPT_OPEN)(lambda path, _: Relations(path, cache))
        self._detector: Callable[[tuple[tuple[str, Relations], ...]], DomainDetector] = lru_cache(1)(
            lambda domains: DomainDetector(space, dict(domains))
        )

    def names(self) -> list[str]:
        return list(self.files())

    def files(self) -> dict[str, Path]:
        return {GENERAL: self._general, **self._paths()}

    def require(self, name: str) -> Path:
        """The file of a domain, which must exist."""
        path = self._general if name.lower() == GENERAL else self._paths().get(name.lower())
        if path is None:
            raise NotFoundError(
                "domain_not_found",
                f"There is no domain {quoted(name)}. Use one of {', '.join(self.names())}, "
                "or add it with `polyseme build --domain`.",
            )
        return path

    def __getitem__(self, name: str) -> Relations:
        path = self.require(name)
        stat = path.stat() if path.exists() else None
        return self._open(path, stat and (stat.st_ino, stat.st_mtime_ns, stat.st_size))

    def detector(self) -> DomainDetector:
        return self._detector(tuple((name, self[name]) for name in self._paths()))

    def _paths(self) -> dict[str, Path]:
        return dict(
            sorted({path.stem.lower(): path for folder in self._folders for path in folder.glob("[!.]*.h5")}.items())
        )
