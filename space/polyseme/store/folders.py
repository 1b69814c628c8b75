"""The folders of the bundled data, the cache and users' models, and the names allowed in them."""

import os
import re
from collections.abc import Collection
from pathlib import Path

import platformdirs

from polyseme.errors import InputError, quoted

BUNDLED = Path(__file__).parent.parent / "data"
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")


def cache_folder(chosen: str | Path | None = None) -> Path:
    """Holds what can be fetched or unpacked again."""
    folder = chosen or os.environ.get("POLYSEME_CACHE") or platformdirs.user_cache_dir("polyseme")
    return Path(folder).expanduser().absolute()


def home_folder(chosen: str | Path | None = None) -> Path:
    """Holds users' models."""
    folder = chosen or os.environ.get("POLYSEME_HOME") or platformdirs.user_data_dir("polyseme")
    return Path(folder).expanduser().absolute()


def check_name(name: str, noun: str, reserved: Collection[str]) -> None:
    """Refuse a name that is reserved, or is not safe as a file's name."""
    if name.lower() in reserved:
        raise InputError("reserved_name", f"The name {quoted(name)} is reserved. Choose another.")
    if not NAME.fullmatch(name):
        raise InputError(
            "invalid_name",
            f"{quoted(name)} cannot name a {noun}. Use 1 to 64 letters, digits, dots, hyphens and "
            "underscores, beginning with a letter or a digit.",
        )
