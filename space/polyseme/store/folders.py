"""Where Polyseme keeps things."""

import os
from pathlib import Path

import platformdirs

BUNDLED = Path(__file__).parent.parent / "data"


def cache_folder(chosen: str | Path | None = None) -> Path:
    """Holds what can be fetched or unpacked again."""
    folder = chosen or os.environ.get("POLYSEME_CACHE") or platformdirs.user_cache_dir("polyseme")
    return Path(folder).expanduser().absolute()


def home_folder(chosen: str | Path | None = None) -> Path:
    """Holds users' models."""
    folder = chosen or os.environ.get("POLYSEME_HOME") or platformdirs.user_data_dir("polyseme")
    return Path(folder).expanduser().absolute()
