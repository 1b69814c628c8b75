"""Compiling WordNet's database files into arrays."""

import re
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Array, bounds_of
from polyseme.store.strings import string_arrays

LETTERS = "nvar"
POINTERS = ("@", "~", "&", "+", "\\", "!", ";", "-", "#", "%", "=", "^", "$", "*", ">", "<")
"""The first character of each kind of pointer: hypernym, hyponym, similar, derived, pertainym, antonym..."""

_FILES = dict(zip(LETTERS, ("data.noun", "data.verb", "data.adj", "data.adv"), strict=True))
_LETTER_OF_KEY = dict(zip("12345", "nvara", strict=True))
_EXAMPLES_BEGIN = re.compile(r'[;:,]?\s*(?:e\.g\.,? )?(?<![\w(] )"')
_EXAMPLE = re.compile(r'"([^"]+)"')
_ADJECTIVE_MARKER = re.compile(r"\(\w+\)$")


class _Synset(NamedTuple):
    kind: str
    lexfile: int
    words: list[str]
    pointers: list[tuple[int, tuple[str, str]]]
    frames: int
    gloss: str


class _Sense(NamedTuple):
    lemma: str
    letter: str
    number: int
    key: str
    synset: int
    tagged: int


def compile_wordnet(files: Mapping[str, bytes]) -> dict[str, Array]:
    lines = [
        (letter, line)
        for letter, name in _FILES.items()
        for line in files[name].decode().splitlines()
        if not line.startswith(" ")
    ]
    place = {(letter, line[:8]): at for at, (letter, line) in enumerate(lines)}
    synsets = [_synset(line) for _, line in lines]
    senses = sorted(_sense(line, place) for line in files["index.sense"].decode().splitlines())
    number = {(sense.lemma, sense.synset): sense.number for sense in senses}
    entries = [(entry, len(list(own))) for entry, own in groupby(senses, lambda s: f"{s.letter} {s.lemma}")]
    glosses = [_EXAMPLES_BEGIN.split(synset.gloss, maxsplit=1)[0] for synset in synsets]
    names = [f"{(first := s.words[0].lower())}.{s.kind}.{number[first, at]:02}" for at, s in enumerate(synsets)]
    examples = (_EXAMPLE.findall(s.gloss, len(gloss)) for s, gloss in zip(synsets, glosses, strict=True))
    return {
        **string_arrays("names", names),
        **string_arrays("definitions", (gloss.strip(" ;") for gloss in glosses)),
        **string_arrays("examples", map("\t".join, examples)),
        **string_arrays("synonyms", (" ".join(synset.words) for synset in synsets)),
        "lexfiles": np.array([synset.lexfile for synset in synsets], np.int8),
        "individuals": np.array([" @i " in line for _, line in lines], np.uint8),
        "frames": np.array([synset.frames for synset in synsets], np.int64),
        "pointer_bounds": bounds_of([len(synset.pointers) for synset in synsets]),
        "pointer_kinds": np.array([kind for s in synsets for kind, _ in s.pointers], np.int8),
        "pointer_targets": np.array([place[target] for s in synsets for _, target in s.pointers], np.int32),
        **string_arrays("entries", (entry for entry, _ in entries)),
        "letters": np.array([LETTERS.index(entry[0]) for entry, _ in entries], np.int64),
        "entry_bounds": bounds_of([size for _, size in entries]),
        **string_arrays("keys", (sense.key for sense in senses)),
        "synsets": np.array([sense.synset for sense in senses], np.int32),
        "tagged": np.array([sense.tagged for sense in senses], np.int32),
        "can_be_name": np.array([_is_ever_capitalised(s.lemma, synsets[s.synset].words) for s in senses], np.uint8),
        "capitalised": np.array([sense.lemma not in synsets[sense.synset].words for sense in senses], np.uint8),
    }


def _is_ever_capitalised(lemma: str, words: list[str]) -> bool:
    return any(word != lemma and word.lower() == lemma for word in words)


def _synset(line: str) -> _Synset:
    """A line is: offset, file, kind, counted words, counted pointers, a verb's counted frames, `|`, gloss."""
    data, _, gloss = line.partition(" | ")
    fields = data.split()
    words_end = 4 + 2 * int(fields[3], 16)
    pointers_end = words_end + 1 + 4 * int(fields[words_end])
    pointers = [
        (POINTERS.index(fields[at][0]), (fields[at + 2].replace("s", "a"), fields[at + 1]))
        for at in range(words_end + 1, pointers_end, 4)
    ]
    words = [_ADJECTIVE_MARKER.sub("", word) for word in fields[4:words_end:2]]
    frames = sum({1 << int(frame) for frame in fields[pointers_end + 2 :: 3]})
    return _Synset(fields[2], int(fields[1]), words, pointers, frames, gloss.strip())


def _sense(line: str, place: Mapping[tuple[str, str], int]) -> _Sense:
    key, offset, number, tagged = line.split()
    lemma, _, kind = key.partition("%")
    letter = _LETTER_OF_KEY[kind[0]]
    return _Sense(lemma, letter, int(number), key, place[letter, offset], int(tagged))
