"""Tokenising or parsing a shard once, into a file of numbers that all later steps read."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice
from pathlib import Path

import numpy as np

from polyseme.core.arrays import Array, Ints, Mask, bounds_of, ranges
from polyseme.store import hdf5
from polyseme.store.atomic import made_once
from polyseme.text import sentences
from polyseme.text.chunks import forms_of
from polyseme.text.markup import visible
from polyseme.text.parser import Parser
from polyseme.text.paths import Tree

SENTENCE, PARAGRAPH, DOCUMENT = 1, 2, 3
"""What a token opens, if anything."""

_CHUNKS_AT_ONCE = 20_000
_CHUNKS_REMEMBERED = 1_500_000
_CHARACTERS_AT_ONCE = 100_000


@dataclass(frozen=True)
class ParserSpec:
    """The arguments of a `Parser`, which can be sent to a worker so that it loads the same one."""

    name: str | None
    language: str
    cache: Path

    @lru_cache(None)  # noqa: B019 (a worker keeps its one parser for good)
    def load(self) -> Parser:
        return Parser(self.name, self.cache, self.language)


class Shard:
    """Columns with an entry for each token. Those of strings hold numbers into `names(column)`."""

    def __init__(self, path: Path) -> None:
        self._arrays = hdf5.read(path, "shard", remedy="Delete it, and run the build again.").arrays

    def __getitem__(self, column: str) -> Array:
        return self._arrays[column]

    def names(self, column: str) -> list[str]:
        names: list[str] = hdf5.unpacked(self._arrays[f"{column}_names"])
        return names

    def mapped(self, column: str, values: Mapping[str, int], default: int = -1) -> Ints:
        """A column of strings, as the numbers that `values` gives them."""
        numbers: Ints = np.array([values.get(name, default) for name in self.names(column)], np.int32)[self[column]]
        return numbers

    def write_part(self, kept: Mask, destination: Path) -> None:
        """Write some of the sentences as a shard of their own."""
        arrays = {name: array if name.endswith("_names") else array[kept] for name, array in self._arrays.items()}
        hdf5.write(destination, "shard", {}, arrays)


def make_shard(text_file: Path, destination: Path, parser_spec: ParserSpec, parse: bool) -> Path:
    def make(draft: Path) -> None:
        paragraphs = _paragraphs(text_file.read_bytes().decode())
        hdf5.write(draft, "shard", {}, (_parsed if parse else _tokenized)(paragraphs, parser_spec.load()))

    return made_once(destination, make)


def count_forms(path: Path) -> Counter[str]:
    shard = Shard(path)
    names = shard.names("form")
    counts = np.bincount(shard["form"], minlength=len(names)).tolist()
    return Counter({name: n for name, n in zip(names, counts, strict=True) if n})


def is_word(form: str) -> bool:
    return bool(sentences.traits(form) & sentences.WORD)


def _paragraphs(text: str) -> Iterator[tuple[str, int]]:
    """Each line with what it opens: a document, if a blank line went before."""
    opens = PARAGRAPH
    for line in text.split("\n"):
        if line.strip():
            yield line, opens
        opens = PARAGRAPH if line.strip() else DOCUMENT


@lru_cache(None)
def _forms_by_chunk(parser: Parser) -> dict[str, tuple[str, ...]]:
    """Far more chunks than the parser remembers, and only their forms."""
    return {}


def _tokenized(paragraphs: Iterator[tuple[str, int]], parser: Parser) -> dict[str, Array]:
    """Each different chunk is tokenised once, and its tokens are then copied to wherever it stands."""
    chunk_numbers: defaultdict[str, int] = defaultdict(count().__next__)
    stream: list[int] = []
    openings = {}
    for line, level in paragraphs:
        openings[len(stream)] = level
        stream += map(chunk_numbers.__getitem__, (seen.text if (seen := visible(line)) else line).split())

    known = _forms_by_chunk(parser)
    if len(known) > _CHUNKS_REMEMBERED:
        known.clear()
    new = iter([chunk for chunk in chunk_numbers if chunk not in known])
    while some := list(islice(new, _CHUNKS_AT_ONCE)):
        known.update(zip(some, map(forms_of, parser.split_chunks(some)), strict=True))
    by_chunk = list(map(known.__getitem__, chunk_numbers))
    form_numbers: defaultdict[str, int] = defaultdict(count().__next__)
    forms = np.array([form_numbers[form] for chunk in by_chunk for form in chunk], np.int32)

    sizes, order = np.fromiter(map(len, by_chunk), np.int64), np.array(stream, np.int64)
    bounds = bounds_of(sizes)
    tokens = forms[ranges(bounds[order], bounds[order + 1])[1]]
    opens = np.zeros(len(tokens) + 1, np.uint8)
    opens[bounds_of(sizes[order])[list(openings)]] = list(openings.values())
    return {"form": tokens, "form_names": hdf5.packed(list(form_numbers)), "opens": opens[:-1]}


def _parsed(paragraphs: Iterator[tuple[str, int]], parser: Parser) -> dict[str, Array]:
    """With lemmas, parts of speech and collapsed dependencies. `head` is the step to a token's head."""
    numbers: dict[str, defaultdict[str, int]] = {
        name: defaultdict(count().__next__) for name in ("form", "lemma", "pos", "label")
    }
    parts: dict[str, list[Array]] = defaultdict(list)
    for lines, levels in _batches(paragraphs):
        tokens = parser.tokenize(lines)
        tree = Tree(parse := parser.parse(tokens))
        for name, values in zip(numbers, (tokens.forms, parse.lemmas, parse.pos, tree.labels), strict=True):
            parts[name].append(np.fromiter(map(numbers[name].__getitem__, values), np.int32))
        parts["head"].append((tree.heads - np.arange(len(tokens))).astype(np.int16))
        opens = np.zeros(len(tokens) + 1, np.uint8)
        opens[tokens.sentence_bounds] = SENTENCE
        opens[tokens.text_bounds[:-1]] = levels
        parts["opens"].append(opens[:-1])
    columns = {name: np.concatenate(values) for name, values in parts.items()}
    return columns | {f"{name}_names": hdf5.packed(list(known)) for name, known in numbers.items()}


def _batches(paragraphs: Iterator[tuple[str, int]]) -> Iterator[tuple[list[str], list[int]]]:
    lines, levels, size = [], [], 0
    for line, level in paragraphs:
        lines.append(line)
        levels.append(level)
        if (size := size + len(line)) > _CHARACTERS_AT_ONCE:
            yield lines, levels
            lines, levels, size = [], [], 0
    yield lines, levels
