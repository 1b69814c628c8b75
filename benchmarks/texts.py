"""Natural text to time things on, from any corpus that `polyseme build` reads. No sentence is given twice."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from polyseme.building.corpus import corpus_files, shards

Instance = dict[str, Any]

SHORT, LONG = range(2, 11), range(40, 200)

_SENTENCE_END = re.compile(r"(?<=[a-z][.!?]) +(?=[A-Z])|\n")


class Texts:
    def __init__(self, corpus: Path) -> None:
        self._unused = self._different(corpus)

    def sentences(self, count: int, words: range = range(2, 1_000)) -> list[str]:
        return self._exactly(count, (text for text in self._unused if len(text.split()) in words))

    def document(self, characters: int) -> str:
        parts: list[str] = []
        room = characters
        while room > 0:
            parts += self.sentences(1)
            room -= len(parts[-1]) + 1
        return " ".join(parts[:-1])

    def uses(self, pattern: str, count: int) -> list[Instance]:
        """Each with a made-up label, for timing training."""
        word = re.compile(rf"\b({pattern})\b")
        found = self._exactly(count, filter(None, map(word.search, self._unused)))
        return [marked(use) | {"label": f"sense {len(use.string) % 4}"} for use in found]

    @staticmethod
    def _exactly(count: int, source: Iterator[Any]) -> list[Any]:
        if len(taken := list(islice(source, count))) < count:
            raise SystemExit("The corpus has too few sentences.")
        return taken

    @staticmethod
    def _different(corpus: Path) -> Iterator[str]:
        seen: set[int] = set()
        for shard in shards(corpus_files([corpus]), lambda _: None):
            for text in map(str.strip, _SENTENCE_END.split(shard)):
                if " " in text and hash(text) not in seen:
                    seen.add(hash(text))
                    yield text


def marked(word: re.Match[str]) -> Instance:
    return {"text": word.string, "start": word.start(), "end": word.end()}


def targeted(texts: list[str]) -> list[Instance]:
    """Each with its longest word as its target."""
    return [marked(max(re.finditer(r"\w+|\S", text), key=lambda word: len(word[0]))) for text in texts]


def words_in(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)
