"""Users' own inventories of senses."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter
from scipy import sparse

from polyseme.core.arrays import Floats, Ints, bounds_of
from polyseme.errors import InputError
from polyseme.schema import results
from polyseme.schema.dictionaries import DictionarySense
from polyseme.schema.options import Measure
from polyseme.store import hdf5
from polyseme.store.atomic import replacing
from polyseme.store.named_files import NamedFiles
from polyseme.store.space import Space
from polyseme.text.matching import Matcher
from polyseme.text.parser import Parser
from polyseme.wordnet.database import LETTER_OF_TAG
from polyseme.wordnet.glosses import text_vectors
from polyseme.wordnet.relatedness import bags_of_words, distributional_lesk, largest_within, lesk

_REMEDY = "Restore it from a backup, or send the dictionary again."
_KEPT_OPEN = 16
_SENSES = TypeAdapter(list[DictionarySense])


class Dictionary:
    """A user's senses, with a vector for each one's definition and examples.

    The vectors are made on loading, from the space being served, so the stored dictionary suits any space.
    """

    def __init__(self, stored: results.Dictionary, space: Space, parser: Parser) -> None:
        self.senses, self.extends, self._space, self._parser = (senses := stored.senses), stored.extends, space, parser
        self._texts = [" ".join([sense.definition, *sense.examples]) for sense in senses]
        self.vectors = text_vectors(self._texts, parser, space, space.topical)
        self._by_lemma: dict[str, list[int]] = {}
        for number, sense in enumerate(senses):
            self._by_lemma.setdefault(sense.headword, []).append(number)
        self.matcher = Matcher(self._by_lemma, parser)

    def senses_of(self, lemma: str, letter: str | None = None) -> Ints:
        """The numbers of a lemma's senses. One that names no part of speech counts for any."""
        found = self._by_lemma.get(lemma.lower(), [])
        fitting = [at for at in found if not letter or LETTER_OF_TAG.get(self.senses[at].pos or "", letter) == letter]
        return np.array(fitting, np.int64)

    def relatedness(self, senses: Ints, neighbours: Sequence[str], letter: str, measure: Measure) -> Floats:
        """A score for each sense and neighbour. A neighbour that the dictionary lacks is compared as a bare word."""
        if measure == "jcn":
            detail = "jcn needs WordNet's hierarchy. With a dictionary, use lesk or distributional_lesk."
            raise InputError("invalid_field", detail)
        texts = [[f"{word} {self._texts[at]}" for at in self.senses_of(word, letter)] or [word] for word in neighbours]
        theirs = [text for definitions in texts for text in definitions]
        if measure == "lesk":
            numbers: defaultdict[str, int] = defaultdict(count().__next__)
            owners, words = bags_of_words([*(self._texts[at] for at in senses), *theirs], self._parser, numbers)
            counts = sparse.csr_array((np.ones(len(words)), (owners, words)), (len(senses) + len(theirs), len(numbers)))
            scores = lesk(counts[: len(senses)], counts[len(senses) :])
        else:
            scores = distributional_lesk(
                self.vectors[senses], text_vectors(theirs, self._parser, self._space, self._space.topical)
            )
        return largest_within(scores, bounds_of(list(map(len, texts))))


class Dictionaries(NamedFiles):
    """The stored dictionaries, by name. One is loaded again when its file changes."""

    def __init__(self, home: Path, space: Space, parser: Parser) -> None:
        super().__init__(home / "dictionaries", "dictionary")
        self._open: Callable[[str, object], Dictionary] = lru_cache(_KEPT_OPEN)(
            lambda name, _: Dictionary(self.read(name), space, parser)
        )

    def __getitem__(self, name: str) -> Dictionary:
        return self._open(name, self.version(name))

    def read(self, name: str) -> results.Dictionary:
        self.require(name)
        with hdf5.readable(self.path(name), _REMEDY):
            stored = hdf5.read(self.path(name), "dictionary", remedy=_REMEDY)
            senses = _SENSES.validate_python(hdf5.unpacked(stored.arrays["senses"]))
            return results.Dictionary(name, senses, stored.header.get("extends"))

    def save(self, dictionary: results.Dictionary) -> None:
        senses = hdf5.packed(_SENSES.dump_python(dictionary.senses))
        with self.lock(dictionary.name), replacing(self.path(dictionary.name)) as draft:
            hdf5.write(draft, "dictionary", {"extends": dictionary.extends}, {"senses": senses})
