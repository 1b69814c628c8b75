"""The senses and words that WordNet marks as slurs or obscenities, by a usage domain or in a gloss."""

import re

import numpy as np

from polyseme.core.arrays import Ints
from polyseme.store import hdf5
from polyseme.wordnet.compilation import LETTERS
from polyseme.wordnet.database import WordNet

_DOMAINS = ("ethnic_slur.n.01", "disparagement.n.01", "obscenity.n.02")
_IN_COMMON_USE = 3
# Football has offensive players, and smells can be offensive too, so the gloss must be speaking of the word.
_SAYS_SO = re.compile(
    r"ethnic slur|term of abuse|(?:now considered|regarded as|sometimes) offensive|used pejoratively"
    r"|\((?:often |sometimes )?(?:offensive|derogatory)"
    r"|(?:offensive|derogatory|disparaging|pejorative|insulting|contemptuous)\)? (?:term|name|reference)"
)


class Slurs:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        marked = hdf5.derived(wordnet.cache / "slurs-v1.h5", self._find_marked)
        self._glossed = frozenset(marked["glossed"].tolist())
        self._synsets = self._glossed.union(marked["in_domain"].tolist())
        self.entries = frozenset(wordnet.entry_of_sense[np.isin(wordnet.synsets, list(self._synsets))].tolist())
        """Those that have such a sense."""

    def has_synset(self, synset: int) -> bool:
        return synset in self._synsets

    def is_glossed_as_one(self, synset: int) -> bool:
        """Whether the definition says so. That is surer than a usage domain, which may be meant for one synonym."""
        return synset in self._glossed

    def has_word(self, word: str) -> bool:
        """Whether it can be a slur and, unlike "boy" or "queen", has no harmless sense that is in common use."""
        wordnet = self._wordnet
        for letter in LETTERS:
            if wordnet.entry(word, letter) in self.entries:
                harmless = [
                    sense for sense in self._senses(word, letter) if not self.has_synset(wordnet.synsets[sense])
                ]
                if wordnet.tagged[harmless].sum() < _IN_COMMON_USE:
                    return True
        return False

    def _find_marked(self) -> dict[str, Ints]:
        wordnet = self._wordnet.original
        domains = [
            synset
            for name in _DOMAINS
            for synset in wordnet.synsets[self._senses(name.partition(".")[0], "n")].tolist()
            if wordnet.names[synset] == name
        ]
        glossed = [at for at, definition in enumerate(wordnet.definitions.all()) if _SAYS_SO.search(definition)]
        return {"glossed": np.array(glossed), "in_domain": wordnet.links(";")[:, domains].nonzero()[0]}

    def _senses(self, word: str, letter: str) -> list[int]:
        entry = self._wordnet.entry(word, letter)
        return [] if entry is None else list(self._wordnet.senses(entry))
