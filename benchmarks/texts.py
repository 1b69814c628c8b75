"""Natural sentences to time things on, from any corpus that `polyseme build` reads."""

import re
from pathlib import Path

from polyseme.building.corpus import corpus_files, shards


def sentences(corpus: Path, count: int) -> list[str]:
    """The first `count` different ones."""
    found: dict[str, None] = {}
    for shard in shards(corpus_files([corpus]), lambda _: None):
        found |= dict.fromkeys(s for s in re.split(r"(?<=[a-z][.!?]) +(?=[A-Z])|\n", shard) if " " in s.strip())
        if len(found) >= count:
            break
    return list(found)[:count]
