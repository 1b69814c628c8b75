"""What one corpus, the general one or a domain's, says of words. Each part is loaded when first needed."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice, repeat
from typing import Literal

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints
from polyseme.core.tables import stored_table
from polyseme.lexicon.proximity import Proximity
from polyseme.lexicon.relation_wording import as_phrase
from polyseme.lexicon.relations import Relations
from polyseme.lexicon.sense_counts import SenseCounts
from polyseme.lexicon.thesaurus import Neighbours, Thesaurus
from polyseme.lexicon.triple_index import index_triples
from polyseme.store import hdf5
from polyseme.store.space import Space
from polyseme.text.morphology import Morphology

ContextKind = Literal["relations", "proximity"]
"""What words are compared by: their grammatical relations, or the words in a window around them."""

_SHARED_SHOWN = 5
_SPARE_FOR_OWN_COMPOUNDS = 60
# As many neighbours as a ranking of senses in a domain asks for.
_LISTED_WORDS, _LISTED_NEIGHBOURS = 8_000, 200 + _SPARE_FOR_OWN_COMPOUNDS


def count_endings(lemmas: Iterable[str], ending: str) -> int:
    """How many of some lemmas have an ending.

    >>> count_endings(["eat up", "up end", "give up"], " up")
    2
    """
    return "\n".join([*lemmas, ""]).count(f"{ending}\n")


class Statistics:
    """One corpus's counts and its two thesauruses, by relations and by proximity.

    The general corpus's forms and window contexts are the space's; a domain's file holds its own.
    """

    def __init__(self, relations: Relations, space: Space, morphology: Morphology) -> None:
        self.relations, self._space, self._morphology = relations, space, morphology
        self._is_domain = "form_counts" in relations.arrays
        self._candidates = lru_cache(None)(self._rows_with_letter)

    @cached_property
    def thesaurus(self) -> Thesaurus:
        relations = self.relations
        if not relations.is_parsed:
            relations.require()
        path = relations.cache / f"thesaurus-v2-{relations.fingerprint}.h5"
        return Thesaurus(hdf5.derived(path, lambda: index_triples(relations.triples())))

    @cached_property
    def proximity(self) -> Proximity:
        if self._is_domain:
            relations = self.relations
            ppmi = stored_table(relations.arrays, "ppmi", 1)
            return Proximity(relations.strings("forms"), relations.strings("columns"), ppmi)
        return Proximity(self._space.forms, self._space.columns, self._space.ppmi)

    def count(self, lemma: str, letter: str | None, contexts: ContextKind) -> int:
        """How often a headword occurs or, by proximity, a form in any part of speech."""
        if contexts == "relations":
            return self.relations.count(lemma, letter)
        row = self.proximity.row_of.get(lemma)
        return 0 if row is None else int(self._form_counts[row])

    def share(self, lemma: str, letter: str | None, contexts: ContextKind) -> float:
        """A word's relative frequency."""
        words: int = self.relations.header["words"]
        return self.count(lemma, letter, contexts) / words

    def shares(self, lemmas: Sequence[str], letter: str | None, contexts: ContextKind) -> Floats:
        """The same for many words."""
        if contexts == "relations":
            places, counts = self.relations.words.numbers(lemmas, letter), self.relations.arrays["word_counts"]
        else:
            places = np.fromiter(map(self.proximity.row_of.get, lemmas, repeat(-1)), np.int64)
            counts = self._form_counts
        shares: Floats = np.where(places >= 0, counts[places], 0) / self.relations.header["words"]
        return shares

    def neighbours(self, lemma: str, letter: str | None, contexts: ContextKind, count: int) -> dict[str, float]:
        """The nearest words with their similarities, nearest first. A word that the corpus lacks has none."""
        if not self.count(lemma, letter, contexts):
            return {}
        if contexts == "relations":
            numbers, scores = self.nearest(self.relations.words.number(lemma, letter), count + _SPARE_FOR_OWN_COMPOUNDS)
            lemmas = self.relations.words.lemmas(numbers.tolist())
        else:
            numbers, scores = self.proximity.neighbours(
                self.proximity.row_of[lemma], self._candidates(letter), count, self._is_lemma
            )
            lemmas = [self.proximity.forms[number] for number in numbers.tolist()]
        # "bow tie" is like "tie" only because its triples are some of that word's own.
        pairs: Iterable[tuple[str, float]] = zip(lemmas, scores.tolist(), strict=True)
        if count_endings(lemmas, ending := f" {lemma}"):
            pairs = (pair for pair in pairs if not pair[0].endswith(ending))
        return dict(islice(pairs, count))

    def nearest(self, word: int, count: int) -> Neighbours:
        """By relations, for a word's number."""
        if self._is_domain or count > _LISTED_NEIGHBOURS or (row := self._listed["rows"].item(word)) < 0:
            return self.thesaurus.neighbours(word, count)
        numbers, scores = self._listed["numbers"][row, :count], self._listed["scores"][row, :count]
        return Neighbours(numbers[numbers >= 0], scores[numbers >= 0])

    def shared(self, lemma: str, other: str, letter: str | None, contexts: ContextKind) -> list[str]:
        """The contexts that most make two words alike, such as "wear ~"."""
        if not (self.count(lemma, letter, contexts) and self.count(other, letter, contexts)):
            return []
        if contexts == "proximity":
            return self.proximity.shared(self.proximity.row_of[lemma], self.proximity.row_of[other], _SHARED_SHOWN)
        words = self.relations.words
        features = self.thesaurus.shared(words.number(lemma, letter), words.number(other, letter), 2 * _SHARED_SHOWN)
        phrases = (
            as_phrase(self.relations.names[side // 2], side % 2 == 0, letter, words[word].lemma, words[word].letter)
            for side, word in features
            if words[word].lemma not in (lemma, other)
        )
        return list(dict.fromkeys(phrases))[:_SHARED_SHOWN]

    @cached_property
    def sense_counts(self) -> SenseCounts:
        return SenseCounts(self.relations.arrays)

    @cached_property
    def _listed(self) -> Mapping[str, Array]:
        """The neighbours of the commonest words but names. They are the most often wanted, and the slowest to find."""
        relations = self.relations

        def derive() -> dict[str, Array]:
            words = np.flatnonzero(relations.words.letters != "p")[:_LISTED_WORDS]
            rows = np.full(len(relations.words), -1, np.int16)
            rows[words] = np.arange(len(words))
            numbers, scores = self.thesaurus.neighbour_lists(words.tolist(), _LISTED_NEIGHBOURS)
            return {"rows": rows, "numbers": numbers, "scores": scores}

        return hdf5.derived(relations.cache / f"neighbours-v2-{relations.fingerprint}.h5", derive)

    @cached_property
    def _form_counts(self) -> Ints:
        return self.relations.arrays["form_counts"] if self._is_domain else self._space.counts

    @cached_property
    def _row_letters(self) -> np.ndarray[tuple[int], np.dtype[np.str_]]:
        """Each row's commonest part of speech; "?" if it is not known, and "" if the form is no content word."""
        words = self.relations.words
        # Backwards, so that the commonest headword of a lemma is written last.
        known = dict(zip(words.lemmas()[::-1], words.letters[::-1].tolist(), strict=True))
        morphology, added = self._morphology, self.relations.header["rows"]

        def letter(row: int, form: str) -> str:
            if form in morphology.stop_words or not form[0].isalpha():
                return ""
            return known.get(form, "") if known and row < added else "?"

        return np.array([letter(row, form) for row, form in enumerate(self.proximity.forms)], "U1")

    def _is_lemma(self, form: str) -> bool:
        return self._morphology.base(form) == form

    def _rows_with_letter(self, letter: str | None) -> Ints:
        letters = self._row_letters
        return np.flatnonzero((letters == letter) | (letters == "?") if letter else letters != "")
