"""Bounding the size of a cache that is keyed by word."""

from itertools import islice
from typing import Any


def keep_earliest(known: dict[Any, Any], count: int) -> None:
    """Drop all but the first `count` entries.

    Common words are met early, so they stay, and a lookup has no order of use to keep up.
    """
    kept = list(islice(known.items(), max(count, 0)))
    known.clear()
    known.update(kept)
