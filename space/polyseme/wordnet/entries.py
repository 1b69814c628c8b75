"""Which of WordNet's senses a word could have, given its form, lemma and part of speech."""

from collections import ChainMap
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Ints
from polyseme.schema.results import Fallback
from polyseme.text.morphology import Morphology
from polyseme.text.parse import Parse
from polyseme.text.targets import Target
from polyseme.wordnet.database import LETTER_OF_TAG, TAG_OF_LETTER, WordNet
from polyseme.wordnet.slurs import Slurs

_CACHED = 40_000
_ROLES = {
    **dict.fromkeys(["amod", "compound", "nmod", "acomp", "oprd"], "a"),
    **dict.fromkeys(["nsubj", "nsubjpass", "dobj", "pobj", "attr", "appos"], "n"),
    **dict.fromkeys(["advmod", "npadvmod"], "r"),
}
_OTHER_LETTERS = {"n": "avr", "v": "anr", "a": "nvr", "r": "anv", None: "ranv"}


ITSELF, OTHER_LEMMA = 1, 2
"""An entry's reading is 0 if it has the parser's lemma, ITSELF if it is the inflected form itself ("glasses"),
and OTHER_LEMMA for any other ("leaf" for "leaves")."""


class WordSenses(NamedTuple):
    """The senses to choose from, and the reading that each belongs to."""

    senses: Ints
    readings: Ints
    fallback: Fallback | None = None
    has_slur: bool = False


def word_senses(senses: Ints, fallback: Fallback | None = None) -> WordSenses:
    return WordSenses(senses, _zeros(len(senses)), fallback)


@lru_cache(256)
def _zeros(count: int) -> Ints:
    """Shared, since senses are remembered in their tens of thousands."""
    return np.zeros(count, np.int64)


A_NAME = -1
"""Among a word's senses, this stands for any name that the inventory lacks."""

_NAME_ALONE = np.array([A_NAME])
_NO_SENSES, UNLISTED_NAME = word_senses(_zeros(0), "no_senses"), word_senses(_zeros(0), "name")


def or_a_name(listed: WordSenses) -> WordSenses:
    senses, readings = np.concatenate((listed.senses, _NAME_ALONE)), np.concatenate((listed.readings, _zeros(1)))
    return WordSenses(senses, readings, listed.fallback)


class Entries:
    def __init__(self, wordnet: WordNet, morphology: Morphology) -> None:
        self._wordnet, self._morphology = wordnet, morphology
        self._slurs = Slurs(wordnet)
        # Those of a new word are asked for several times in a row.
        self._entries = lru_cache(64)(self._entries_of)
        self.of_word = lru_cache(_CACHED)(self._of_word)
        self.of_form = lru_cache(_CACHED)(self._of_form)
        self.of_lemma = lru_cache(_CACHED)(self._of_lemma)
        self.of_name = lru_cache(_CACHED // 2)(self._of_name)
        self.of_entry = lru_cache(_CACHED // 2)(self._of_entry)

    def _of_entry(self, entry: int) -> WordSenses:
        return self.of_readings({entry: 0})

    def of_readings(self, readings: Mapping[int, int], fallback: Fallback | None = None) -> WordSenses:
        """The senses of several entries, given the reading that each is."""
        senses: list[int] = []
        kinds: list[int] = []
        for entry, reading in readings.items():
            senses += (own := self._wordnet.senses(entry))
            kinds += [reading] * len(own)
        by_sense = np.array(kinds) if any(kinds) else _zeros(len(kinds))
        return WordSenses(np.array(senses), by_sense, fallback, not self._slurs.entries.isdisjoint(readings))

    def without_slurs(self, listed: WordSenses, *, is_sure: bool, is_counted: bool) -> WordSenses:
        """For a name. Unless it `is_sure` to be one, only the slurs that WordNet spells as names go, such as Jerry.

        A plural or a noun after "a" (`is_counted`) loses only the senses whose gloss calls them offensive, since a
        synset's usage label may be meant for another of its lemmas.
        """
        wordnet, is_slur = self._wordnet, self._slurs.is_glossed_as_one if is_counted else self._slurs.has_synset
        dropped = np.array(list(map(is_slur, wordnet.synsets[listed.senses].tolist())))
        kept = ~(dropped & (is_sure | wordnet.can_be_name[listed.senses]))
        return WordSenses(listed.senses[kept], listed.readings[kept], listed.fallback) if kept.any() else UNLISTED_NAME

    def _of_word(self, form: str, lemma: str, tag: str, role: str | None = None) -> WordSenses:
        """The parser's reading, and those that it is often confused with. If WordNet lacks it, any other.

        `role` is what the word does in its sentence. Without one, its tag is taken on trust.
        """
        own = LETTER_OF_TAG.get(tag)
        for letter in (own or "") + _OTHER_LETTERS[own]:
            if entries := self._readings(form, lemma if letter == own else None, letter):
                break
        else:
            return _NO_SENSES
        itself = self._wordnet.entry(form, letter)
        readings = {
            entry: 0 if entry == entries[0] else ITSELF if entry == itself else OTHER_LEMMA for entry in entries
        }
        for other in "" if role is None else _confusable(form, lemma, letter, role):
            readings |= dict.fromkeys(self._readings(form, None, other)[:1], OTHER_LEMMA)
        fallback: Fallback | None = None if letter == own else "other_pos"
        if list(readings.values()) == [0]:
            only = self.of_entry(entries[0])
            return only._replace(fallback=fallback) if fallback else only
        return self.of_readings(readings, fallback)

    def _of_form(self, form: str, lemma: str) -> WordSenses:
        """The senses of every lemma and part of speech that a form allows. `lemma` is the parser's."""
        readings: dict[int, int] = {}
        lemmas = self._morphology.lemmas(form)
        if not any(map(self._entries, (form, lemma, *(word for word, _ in lemmas)))):
            return _NO_SENSES
        for letter, tag in TAG_OF_LETTER.items():
            plausible = [word for word, pos in lemmas if pos == tag]
            words = {lemma: 0} if lemma == form or lemma in plausible else {}
            for word in (form, *plausible):
                words.setdefault(word, ITSELF if word == form else OTHER_LEMMA)
            for word, reading in words.items():
                if (entry := self._entries(word).get(letter)) is not None:
                    readings.setdefault(entry, reading)
        if readings:
            return self.of_readings(readings)
        guessed = self._of_word(form, lemma, "X")
        return guessed._replace(fallback=None) if len(guessed.senses) else guessed

    def _readings(self, form: str, lemma: str | None, letter: str) -> list[int]:
        """A form's entries in one part of speech, the likeliest first."""
        plausible = [word for word, pos in self._morphology.lemmas(form) if pos == TAG_OF_LETTER[letter]]
        words = [lemma, form, *plausible] if lemma else [*plausible, form] if letter == "v" else [form, *plausible]
        entries = list(dict.fromkeys(entry for word in words if (entry := self._entries(word).get(letter)) is not None))
        return entries[:1] if lemma == form and letter == "n" else entries

    def _of_lemma(self, lemma: str, tag: str) -> WordSenses:
        """The senses of a lemma that the user gave."""
        own = LETTER_OF_TAG.get(tag)
        for letter in (own or "") + _OTHER_LETTERS[own]:
            if (entry := self._entries(lemma).get(letter)) is not None:
                return self.of_entry(entry)._replace(fallback=None if letter == own else "other_pos")
        return UNLISTED_NAME if tag == "PROPN" else _NO_SENSES

    def _of_name(self, form: str, in_longer_name: bool) -> WordSenses:
        """Only the senses that WordNet capitalises. The Smith of "Ann Smith" is none of its Smiths."""
        wordnet = self._wordnet
        word = self.of_word(form, self._morphology.base(form), "NOUN")
        if not len(senses := word.senses):
            return UNLISTED_NAME
        senses = senses[wordnet.can_be_name[senses]]
        if in_longer_name:
            senses = senses[~wordnet.are_people(wordnet.synsets[senses])]
        return word_senses(senses)._replace(has_slur=word.has_slur) if len(senses) else UNLISTED_NAME

    def _entries_of(self, word: str) -> dict[str, int]:
        """By letter, under the first of its spellings that has one."""
        if word.isalpha():
            return self._wordnet.entries_of(word)
        spellings = (word, word.replace("-", " "), word.replace(" ", "-"), word.replace("-", ""), word.rstrip("."))
        return dict(ChainMap(*map(self._wordnet.entries_of, dict.fromkeys(spellings))))


def role_of(parse: Parse, target: Target) -> str:
    """The part of speech that a word's place in the sentence suggests, or "" if none."""
    return _ROLES.get(parse.deps[target.head], "")


def _confusable(form: str, lemma: str, letter: str, role: str) -> str:
    """Where the parser and WordNet draw the lines between parts of speech differently."""
    if letter == "v":
        return "" if form == lemma or form.endswith("s") else "an" if form.endswith("ing") else "a"
    by_role = role if role + letter in ("an", "na", "ra", "ar") else ""
    return by_role + "v" * form.endswith(("ing", "ed"))
