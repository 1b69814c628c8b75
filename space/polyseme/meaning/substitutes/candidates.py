"""The words that might replace each target of a batch, with their features."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np

from polyseme.core.arrays import Floats, Ints, Mask, bounds_of, owners
from polyseme.features.sense_blocks import SenseDistributions
from polyseme.lexicon.lexicon import Lexicon
from polyseme.lexicon.neighbours import Corpora
from polyseme.lexicon.relations import WORD_LETTER_OF_TAG
from polyseme.meaning.substitutes.corpus import CorpusFeatures
from polyseme.meaning.substitutes.links import SenseGraph
from polyseme.meaning.substitutes.offers import Offers
from polyseme.meaning.substitutes.senses import TargetSenses
from polyseme.schema.results import Fallback
from polyseme.text.batch import Batch

Source = Literal["given", "wordnet", "thesaurus"]
"""Each has its own weights. `thesaurus` serves every target with no sense, even if its candidates were given."""

_NEIGHBOURS = 40
_ENOUGH_NOUNS, _NEAREST = 3, 15
_CACHED = 2_000
_NEGATING = re.compile(r"(?:un|in|im|il|ir|dis|non|mis|anti|counter|ab|de|des|dé|dés|a)-?")


class Reading(NamedTuple):
    """What a target was taken for. `sense` is its number in WordNet, or -1. `given` are the user's candidates."""

    lemma: str
    letter: str | None
    sense: int
    fallback: Fallback | None
    given: list[str] | None

    @property
    def source(self) -> Source:
        return "thesaurus" if self.sense < 0 else "wordnet" if self.given is None else "given"

    @property
    def is_replaceable(self) -> bool:
        return self.fallback not in ("name", "function_word")


@dataclass(frozen=True)
class Candidates:
    """`readings` has an entry for each target, and the rest one for each candidate, in the order of their targets.

    `senses` holds the sense through which WordNet offered each, or -1. A last resort is an opposite that the user
    gave; or one of WordNet's words that the space lacks, or that cannot take the target's object: "rely" for "trust".
    """

    readings: list[Reading]
    target: Ints
    words: list[str]
    senses: Ints
    is_last_resort: Mask
    features: dict[str, Floats]


def is_negation(one: str, other: str) -> bool:
    """Whether two words differ by a negating prefix or suffix.

    >>> is_negation("happy", "unhappy"), is_negation("useless", "useful"), is_negation("rise", "arise")
    (True, True, False)
    """
    if len(one) > len(other):
        one, other = other, one
    if other.endswith("less") and other[:-4] == one.removesuffix("ful"):
        return True
    prefix = other.removesuffix(one)
    # Only a long word is negated by "a": "typical", but not "wake".
    return prefix != other and bool(_NEGATING.fullmatch(prefix)) and (prefix != "a" or one.endswith(("al", "ic")))


class CandidateSource:
    """Candidates are the user's, or else the words that WordNet links to the chosen sense.

    Neighbours in the thesaurus are often opposites or alternatives, so they serve only where there is no sense,
    or where WordNet links few words to it and a neighbour has a sense much like it.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._by_corpus = lexicon, CorpusFeatures(lexicon)
        self._offers = lru_cache(2)(lambda wordnet, space: Offers(SenseGraph(wordnet), space))
        self._neighbours = lru_cache(_CACHED)(self._nearest)

    def __call__(self, batch: Batch, found: SenseDistributions | None, corpora: Sequence[Corpora]) -> Candidates:
        senses = TargetSenses(self._offers(found.inventory.wordnet, found.inventory.space), found) if found else None
        readings = self._readings(batch, senses)
        neighbours = [
            self._neighbours(own, word.lemma, word.letter) if word.sense < 0 and word.is_replaceable else {}
            for own, word in zip(corpora, readings, strict=True)
        ]
        lists = [
            list(own if word.given is None else word.given) for own, word in zip(neighbours, readings, strict=True)
        ]
        target, words = owners(bounds_of(list(map(len, lists)))), list(chain.from_iterable(lists))
        listed = Candidates(readings, target, words, np.full(len(words), -1), np.zeros(len(words), np.bool_), {})
        listed = self._with_wordnet(listed, senses, corpora) if senses else listed

        pairs = list(zip(listed.target.tolist(), listed.words, strict=True))
        own = self._by_corpus.locate([word.lemma for word in readings], [word.letter for word in readings])
        theirs = self._by_corpus.locate(listed.words, [readings[at].letter for at, _ in pairs])
        features = listed.features | self._by_corpus(batch.contexts, own, listed.target, theirs)
        if found and senses and found.inventory.space.fingerprint == self._lexicon.space.fingerprint:
            features["like_gloss"] = senses.like_gloss(listed.target, theirs[0])
        if any(neighbours):
            features["lin"] = np.sqrt([neighbours[at].get(word, 0) for at, word in pairs])
        # The object in "take place" is part of the target.
        is_one_word = np.array([" " not in word.lemma for word in readings], np.bool_)[listed.target]
        is_unfit = (theirs[1] < 0) | (is_one_word & (features.pop("intransitive", 0) > 0))
        is_negated = [
            readings[at].given is not None and is_negation(word.lower(), readings[at].lemma) for at, word in pairs
        ]
        is_last_resort = listed.is_last_resort | (is_unfit & (listed.senses >= 0)) | np.array(is_negated, np.bool_)
        return replace(listed, is_last_resort=is_last_resort, features=features)

    def _readings(self, batch: Batch, senses: TargetSenses | None) -> list[Reading]:
        readings, space, is_content = [], self._lexicon.space, batch.contexts.parsed.parse.is_content
        for at, (target, fallback) in enumerate(zip(batch.contexts.targets, batch.contexts.fallbacks(), strict=True)):
            lemma, letter, sense = target.lemma.lower(), WORD_LETTER_OF_TAG.get(target.pos), -1
            if senses and (sense := int(senses.chosen[at])) >= 0:
                letter, lemma = senses.wordnet.headword(senses.entries[at])
            elif space.row(lemma) < 0:
                lemma = self._lexicon.morphology.plain(lemma)
            if senses.is_name[at] if senses else target.pos == "PROPN":
                fallback = "name"
            elif senses and (target.pos == "NUM" or (sense < 0 and not is_content[target.head])):
                fallback = "function_word"
            elif senses and sense < 0 and fallback != "unknown_word":
                fallback = "no_senses"
            given = batch.instances[target.instance].candidates
            readings.append(Reading(lemma, letter, sense, fallback, given and list(dict.fromkeys(given))))
        return readings

    def _with_wordnet(self, listed: Candidates, senses: TargetSenses, corpora: Sequence[Corpora]) -> Candidates:
        """With the words that WordNet offers, without opposites that nobody asked for, and with WordNet's features."""
        wordnet, readings = senses.wordnet, listed.readings
        pairs = zip(listed.target.tolist(), listed.words, strict=True)
        known = (wordnet.entry(word, readings[at].letter or "") for at, word in pairs)
        own_entries = np.array([-1 if entry is None else entry for entry in known], np.int64)
        wanted = np.array([word.given is None and word.is_replaceable for word in readings])
        owner, offered = senses.offered(wanted)
        # An adjective's neighbours are often its alternatives, as "monthly" is to "annual", so they are a last try.
        enough = [_ENOUGH_NOUNS if word.letter == "n" else 1 for word in readings]
        few = wanted & (senses.chosen >= 0) & (np.bincount(owner, minlength=len(readings)) < enough)
        neighbours = {
            at: list(self._neighbours(corpora[at], readings[at].lemma, readings[at].letter))[:_NEAREST]
            for at in np.flatnonzero(few).tolist()
            if senses.is_open_to_neighbours(at)
        }
        if neighbours:
            owner, offered = senses.with_neighbours(owner, offered, neighbours)
        target, through = np.append(listed.target, owner), np.append(listed.senses, offered)
        entries = np.append(own_entries, more := wordnet.entry_of_sense[offered])
        words = listed.words + [wordnet.headword(entry).lemma for entry in more.tolist()]
        is_opposite = senses.are_opposite(target, entries)
        is_given = np.array([word.given is not None for word in readings])[target]
        kept = np.flatnonzero(is_given | ~is_opposite)
        kept = kept[np.argsort(target[kept], kind="stable")]
        words, features = [words[at] for at in kept.tolist()], senses.features(target[kept], entries[kept])
        return Candidates(readings, target[kept], words, through[kept], is_opposite[kept], features)

    def _nearest(self, corpora: Corpora, lemma: str, letter: str | None) -> dict[str, float]:
        return corpora.neighbours(lemma, letter, corpora.best_contexts(lemma, letter), _NEIGHBOURS)
