"""Keeping what is remembered of each word within bounds."""

from itertools import islice
from typing import Any


def keep_earliest(known: dict[Any, Any], count: int) -> None:
    """Forget the rest. Common words are met early, so they stay, at no cost to a lookup."""
    kept = list(islice(known.items(), max(count, 0)))
    known.clear()
    known.update(kept)
