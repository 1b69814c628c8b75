"""WordNet 3.0, memory-mapped.

An *entry* is a lemma in one part of speech. Its *senses* are numbered
consecutively, commonest first, and each belongs to a *synset*.
"""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Ints, owners
from polyseme.core.headwords import Headword
from polyseme.store import hdf5
from polyseme.store.strings import Strings
from polyseme.store.wordnet_files import wordnet_files
from polyseme.text.spelling import unaccented
from polyseme.wordnet.compilation import POINTERS, compile_wordnet

LETTER_OF_TAG = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
TAG_OF_LETTER = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}

_COMPILED = "wordnet-3.0-v1.h5"


class WordNet:
    """Arrays by synset, by entry and by sense. They are compiled into the cache on first use."""

    def __init__(self, cache: Path) -> None:
        self.cache = cache
        self._arrays = arrays = hdf5.derived(cache / _COMPILED, lambda: compile_wordnet(wordnet_files(cache)))
        # By synset.
        self.names, self.definitions = Strings(arrays, "names"), Strings(arrays, "definitions")
        self._synonyms, self._examples = Strings(arrays, "synonyms"), Strings(arrays, "examples")
        self.lexfiles, self.frames = arrays["lexfiles"], arrays["frames"]
        self.individuals = arrays["individuals"].view(np.bool_)
        # By entry. `letters` index LETTERS.
        self.letters = arrays["letters"]
        self.entries, self.entry_bounds = Strings(arrays, "entries"), arrays["entry_bounds"]
        # By sense. `tagged` is how often WordNet's makers met it in their tagged texts.
        self.keys, self.synsets = Strings(arrays, "keys"), arrays["synsets"]
        self.tagged, self.capitalised = arrays["tagged"], arrays["capitalised"].view(np.bool_)
        # "Earth" is written both ways, and "Paris" is always `capitalised`.
        self.can_be_name = arrays["can_be_name"].view(np.bool_)

    @cached_property
    def entry_numbers(self) -> dict[str, int]:
        """By the stored form of a headword, which is in lower case and has underscores for spaces."""
        return {entry: at for at, entry in enumerate(self.entries.all())}

    @cached_property
    def entry_of_sense(self) -> Ints:
        return owners(self.entry_bounds)

    @cached_property
    def ranks(self) -> Ints:
        """Each sense's number within its entry, from 1."""
        ranks: Ints = np.arange(len(self.synsets)) - self.entry_bounds[self.entry_of_sense] + 1
        return ranks

    def entry(self, lemma: str, letter: str) -> int | None:
        """The number of a headword, or None. It may be in any case, and have accents, which WordNet drops."""
        return self.entry_numbers.get(f"{letter} {unaccented(lemma.lower()).replace(' ', '_')}")

    def senses(self, entry: int) -> range:
        return range(self.entry_bounds.item(entry), self.entry_bounds.item(entry + 1))

    def reading(self, sense: int) -> tuple[str, str]:
        """A sense's lemma and Universal tag."""
        letter, lemma = self.headword(self.entry_of_sense[sense])
        return lemma, TAG_OF_LETTER[letter]

    def headword(self, entry: int) -> Headword:
        return Headword.from_stored(self.entries[entry].replace("_", " "))

    def headwords(self) -> Iterator[Headword]:
        """Of every entry, in order."""
        return (Headword.from_stored(entry.replace("_", " ")) for entry in self.entries.all())

    def synonyms(self, synset: int) -> list[str]:
        return [word.replace("_", " ") for word in self._synonyms[synset].split()]

    def examples(self, synset: int) -> list[str]:
        return [example for example in self._examples[synset].split("\t") if example]

    def links(self, kinds: str) -> sparse.csr_array:
        """A 1 from each synset to those that it points to by these kinds of pointer."""
        size, arrays = len(self.names), self._arrays
        chosen = np.isin(arrays["pointer_kinds"], [POINTERS.index(kind) for kind in kinds])
        sources = owners(arrays["pointer_bounds"])[chosen]
        pairs = (np.ones(len(sources), np.bool_), (sources, arrays["pointer_targets"][chosen]))
        return sparse.csr_array(pairs, (size, size)).astype(np.float32)
