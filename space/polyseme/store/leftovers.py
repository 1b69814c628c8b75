"""Removing the derived files that an earlier release left in the cache.

Only files that can be made again are removed. A process that has one mapped goes on reading it.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from polyseme.errors import StorageError
from polyseme.store import hdf5

_DIGEST = "[0-9a-f]{16}"
# Forms that this release does not read, whichever space they came from.
_RETIRED = re.compile(
    r"graph-v1|gloss-words-v1|wordnet-3\.0-v1"
    rf"|(thesaurus-v1|substitutes-v[12]|words|unpacked/(matrix|relations|all-words))-{_DIGEST}"
)
# These come from the bundled data alone, so the one in use supersedes the rest. Others may be of a user's space.
_ONE_AT_A_TIME = re.compile(
    rf"(glosses-v1|sense-groups-v1|supplement|supplement-senses|words-v2|unpacked/encoder|unpacked/names)(-{_DIGEST})+"
)


def remove_leftovers(cache: Path) -> int:
    """Gives the bytes that were freed. Call it once this process has opened all that it uses."""
    freed = 0
    for path in list(_leftovers(cache)):
        # A file that is not Polyseme's has no fingerprint. One that is read-only or, on Windows, open, stays too.
        with suppress(StorageError, OSError):
            hdf5.fingerprint_of(path, "")
            size = path.stat().st_size
            path.unlink()
            freed += size
    return freed


def _leftovers(cache: Path) -> Iterator[Path]:
    paths = (*cache.glob("*.h5"), *cache.glob("unpacked/*.h5"))
    names = {path: path.relative_to(cache).as_posix().removesuffix(".h5") for path in paths}
    families = {path: found[1] for path, name in names.items() if (found := _ONE_AT_A_TIME.fullmatch(name))}
    in_use = {family for path, family in families.items() if path in hdf5.cached_files}
    for path, name in names.items():
        if path not in hdf5.cached_files and (_RETIRED.fullmatch(name) or families.get(path) in in_use):
            yield path
