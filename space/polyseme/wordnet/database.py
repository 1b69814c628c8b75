"""WordNet 3.0, memory-mapped.

An *entry* is a lemma in one part of speech. Its *senses* are numbered
consecutively, commonest first, and each belongs to a *synset*.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Ints, Mask, owners
from polyseme.core.headwords import Headword
from polyseme.store import hdf5
from polyseme.store.strings import Strings
from polyseme.store.wordnet_files import wordnet_files
from polyseme.text.spelling import unaccented
from polyseme.wordnet.compilation import POINTERS, compile_wordnet

LETTER_OF_TAG = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
TAG_OF_LETTER = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
PERSON_LEXFILE = 18

_COMPILED = "wordnet-3.0-v2.h5"


class WordNet:
    """Arrays by synset, by entry and by sense. They are compiled into the cache on first use."""

    def __init__(self, cache: Path) -> None:
        self.cache = cache
        self.original = self
        """WordNet 3.0 itself, whatever has been added to it."""
        self._arrays = arrays = hdf5.derived(cache / _COMPILED, lambda: compile_wordnet(wordnet_files(cache)))
        # By synset.
        self.names, self.definitions = Strings(arrays, "names"), Strings(arrays, "definitions")
        self._synonyms, self._examples = Strings(arrays, "synonyms"), Strings(arrays, "examples")
        self.lexfiles, self.frames = arrays["lexfiles"], arrays["frames"]
        self._lexfile_names = Strings(arrays, "lexfile_names").all()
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
        return dict(zip(self.entries.all(), count()))

    @cached_property
    def entry_of_sense(self) -> Ints:
        return owners(self.entry_bounds)

    @cached_property
    def ranks(self) -> Ints:
        """Each sense's number within its entry, from 1."""
        ranks: Ints = np.arange(len(self.synsets)) - self.entry_bounds[self.entry_of_sense] + 1
        return ranks

    @cached_property
    def nearest(self) -> Ints:
        """For each synset, the nearest that has a row in tables of WordNet 3.0: itself, unless it was added."""
        return np.arange(len(self.names), dtype=np.int32)

    def entry(self, lemma: str, letter: str) -> int | None:
        """The number of a headword, or None. It may be in any case, and have accents, which WordNet drops."""
        return self.entry_numbers.get(f"{letter} {_as_stored(lemma)}")

    def entries_of(self, lemma: str) -> dict[str, int]:
        """As `entry`, by letter, for every part of speech that has the word."""
        stored, numbers = f" {_as_stored(lemma)}", self.entry_numbers
        return {letter: numbers[key] for letter in TAG_OF_LETTER if (key := letter + stored) in numbers}

    def are_people(self, synsets: Ints) -> Mask:
        """Whether each synset is one particular person."""
        return np.asarray(self.individuals[synsets] & (self.lexfiles[synsets] == PERSON_LEXFILE))

    def senses(self, entry: int) -> Sequence[int]:
        return range(self.entry_bounds.item(entry), self.entry_bounds.item(entry + 1))

    def reading(self, sense: int) -> tuple[str, str]:
        """A sense's lemma and Universal tag."""
        letter, lemma = self.headword(self.entry_of_sense.item(sense))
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

    def key(self, sense: int) -> str | None:
        return self.keys[sense]

    def letter(self, synset: int) -> str:
        """Its part of speech, which is "a" for a satellite adjective too."""
        return self.names[synset][-4].replace("s", "a")

    def offset(self, synset: int) -> str | None:
        """As in "03126707-n"."""
        return f"{self._arrays['offsets'].item(synset):08}-{self.letter(synset)}"

    def supersense(self, synset: int) -> str | None:
        """The name of its lexicographer file, such as noun.artifact."""
        return self._lexfile_names[int(self.lexfiles.item(synset))]

    def hypernym(self, synset: int) -> int | None:
        """The first, if it has several."""
        own = slice(*self._arrays["pointer_bounds"][synset : synset + 2].tolist())
        kinds, kind = self._arrays["pointer_kinds"][own].tolist(), POINTERS.index("@")
        return self._arrays["pointer_targets"].item(own.start + kinds.index(kind)) if kind in kinds else None

    def synset(self, name: str) -> int | None:
        """The number of the synset with a name such as crane.n.04, or None."""
        lemma, _, kind = name.rpartition(".")[0].rpartition(".")
        entry = self.entry(lemma, "a" if kind == "s" else kind)
        synsets = [] if entry is None else self.synsets[self.senses(entry)].tolist()
        return next((synset for synset in synsets if self.names[synset] == name.lower()), None)

    def links(self, kinds: str) -> sparse.csr_array:
        """A 1 from each synset to those that it points to by these kinds of pointer."""
        size, arrays = len(self.names), self._arrays
        chosen = np.isin(arrays["pointer_kinds"], [POINTERS.index(kind) for kind in kinds])
        sources = owners(arrays["pointer_bounds"])[chosen]
        pairs = (np.ones(len(sources), np.bool_), (sources, arrays["pointer_targets"][chosen]))
        return sparse.csr_array(pairs, (size, size)).astype(np.float32)


def _as_stored(lemma: str) -> str:
    return unaccented(lemma.lower()).replace(" ", "_")
