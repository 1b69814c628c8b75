"""Sentences with senses: on each line their keys, their labels or "name", a tab, and a sentence with a [target]."""

import re
from collections.abc import Iterator
from pathlib import Path

from polyseme.files.records import Fields, bad_file

NAME_LABEL = "name"

_LINE = re.compile(r"(\S+%[^\t]+|\S+\.[nvasr]\.[^\t]+|name)\t(.*)\[(.+)\](.*)")


def holds_marked_sentences(path: Path) -> bool:
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        return bool(_LINE.match(next((line for line in lines if not line.startswith("#")), "")))


def read_marked_sentences(path: Path) -> Iterator[Fields]:
    """Lines that begin with # are comments."""
    for number, line in enumerate(path.read_text(encoding="utf-8-sig", errors="replace").splitlines(), 1):
        if parts := _LINE.fullmatch(line):
            keys, before, word, after = parts.groups()
            yield {
                "text": before + word + after,
                "start": len(before),
                "end": len(before + word),
                "labels": keys.split(),
            }
        elif line.strip() and not line.startswith("#"):
            raise bad_file(
                str(path), "give sense keys or labels, a tab, and a sentence with its target in [ ].", number
            )
