"""What the two taggers of WordNet's senses share: finding candidates, and showing each synset once."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache, partial
from typing import Self

import numpy as np

from polyseme.core.arrays import best_within, rounded
from polyseme.encoders.coarse import SenseGroups
from polyseme.schema.instances import Instance
from polyseme.schema.results import KeyedSense, KeyedSenseGroup, SenseGroup, WordNetSense
from polyseme.tagging.merging import merged
from polyseme.tagging.prediction import Score, predict_among
from polyseme.tagging.protocol import Distributions, Prediction
from polyseme.text.batch import Batch
from polyseme.text.contexts import Contexts
from polyseme.text.parse import Parse
from polyseme.text.spelling import unaccented
from polyseme.text.targets import Target
from polyseme.wordnet.candidates import Analysis, CandidateFinder, as_name, name_of
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.entries import A_NAME

_CACHED_SENSES = 30_000
_EVERY_READING = Analysis({}, {}, (), trusts_tags=False)


class WordNetTagger(ABC):
    user_texts: Sequence[str] = ()

    def __init__(self, wordnet: WordNet, candidates: CandidateFinder) -> None:
        self._wordnet, self._candidates = wordnet, candidates
        self.first_added = len(wordnet.original.synsets)
        self.default_targets = candidates.every_word
        self._reading = lru_cache(_CACHED_SENSES)(wordnet.reading)
        self._fields = lru_cache(_CACHED_SENSES)(self._read_fields)
        self._groups: SenseGroups | None = None
        self._members: Callable[[int], tuple[str, ...]] = lambda _: ()

    def coarse(self, groups: SenseGroups) -> Self:
        """The same tagger, giving groups of senses."""
        tagger = copy(self)
        tagger._groups, tagger._members = groups, lru_cache(_CACHED_SENSES)(partial(self._list_members, groups))
        return tagger

    @abstractmethod
    def analyse(self, batch: Batch, domain: str | None, explain: bool) -> tuple[Analysis, Score]:
        """Which tokens are names, function words or multiwords; and a function that scores senses."""

    def possible_senses(self, parse: Parse, target: Target, instance: Instance) -> list[int]:
        return list(self._candidates.senses_of(parse, target, instance, _EVERY_READING)[1].senses.tolist())

    def predict(self, batch: Batch, domain: str | None, explain: bool) -> Prediction:
        (analysis, score), finder, parsed = (
            self.analyse(batch, domain, explain),
            self._candidates,
            batch.contexts.parsed,
        )
        names_none = [not instance.names_one_word and instance.words is None for instance in batch.instances]
        settled = (
            finder.settled(parsed.parse, t, analysis) if names_none[t.instance] else t for t in batch.contexts.targets
        )
        batch = replace(batch, contexts=Contexts(parsed, targets := list(filter(None, settled))))
        found = [finder.senses_of(parsed.parse, t, batch.instances[t.instance], analysis) for t in targets]
        prediction, best = predict_among(batch, found, score), {}
        if scored := prediction.distributions:
            scored = merged(_without_names(prediction, scored), self._wordnet.synsets.take)
            if self._groups:
                scored = merged(scored, self._groups.of)
            prediction.distributions, winners = scored, np.unique(best_within(scored.probabilities, scored.target))
            ambiguous = np.array(prediction.ambiguous)[scored.target[winners]]
            best = dict(zip(ambiguous.tolist(), scored.senses[winners].tolist(), strict=True))
        self._show_readings(prediction, prediction.certain | best)
        _show_names(prediction, analysis)
        return prediction

    def describe_briefly(self, sense: int, probability: float) -> KeyedSense:
        label, _, key, offset, supersense, hypernym, _ = self._fields(sense)
        if self._groups:
            return KeyedSenseGroup(label, probability, key, offset, supersense, hypernym, self._members(sense))
        return KeyedSense(label, probability, key, offset, supersense, hypernym)

    def describe(self, sense: int, probability: float) -> WordNetSense:
        label, definition, key, offset, supersense, hypernym, synonyms = self._fields(sense)
        if self._groups:
            members = self._members(sense)
            return SenseGroup(label, probability, definition, key, offset, supersense, hypernym, synonyms, members)
        return WordNetSense(label, probability, definition, key, offset, supersense, hypernym, synonyms)

    def _read_fields(
        self, sense: int
    ) -> tuple[str, str, str | None, str | None, str | None, str | None, tuple[str, ...]]:
        wordnet, synset = self._wordnet, self._wordnet.synsets.item(sense)
        hypernym = None if (above := wordnet.hypernym(synset)) is None else wordnet.names[above]
        places = wordnet.key(sense), wordnet.offset(synset), wordnet.supersense(synset), hypernym
        return wordnet.names[synset], wordnet.definitions[synset], *places, tuple(wordnet.synonyms(synset))

    def _list_members(self, groups: SenseGroups, sense: int) -> tuple[str, ...]:
        wordnet = self._wordnet
        senses = np.array(wordnet.senses(wordnet.entry_of_sense.item(sense)))
        members = senses[groups.of(senses) == groups.of(np.array([sense]))]
        return tuple(wordnet.names[synset] for synset in wordnet.synsets[members].tolist())

    def _show_readings(self, prediction: Prediction, best: dict[int, int]) -> None:
        """Where a sense of another lemma or part of speech than the parser's has won, show that one's."""
        batch, targets = prediction.batch, list(prediction.batch.contexts.targets)
        for at, sense in best.items():
            target, (lemma, pos) = targets[at], self._reading(sense)
            if (lemma, pos) == (target.lemma, target.pos):
                continue
            given, is_name = (
                batch.instances[target.instance],
                target.pos == "PROPN" and self._wordnet.can_be_name[sense],
            )
            if given.lemma or is_name or prediction.fallbacks[at] == "other_pos":
                continue
            if not _are_spelled_alike(lemma, target.lemma) or pos != ("VERB" if target.pos == "AUX" else target.pos):
                targets[at] = target.read_as(lemma, given.pos or pos)
        batch.contexts.targets = targets


def _are_spelled_alike(lemma: str, written: str) -> bool:
    return lemma == unaccented(written.lower()).replace("-", " ") or lemma == unaccented(written.lower())


def _without_names(prediction: Prediction, scored: Distributions) -> Distributions:
    """Move "a name" from the candidates into the prediction. Where it wins, no sense is left."""
    if not (is_name := scored.senses == A_NAME).any():
        return scored
    has_won, places = is_name[best_within(scored.probabilities, scored.target)], np.array(prediction.ambiguous)
    named = places[scored.target[is_name]].tolist()
    prediction.name_probabilities |= zip(named, rounded(scored.probabilities[is_name]).tolist(), strict=True)
    for at in places[scored.target[is_name & has_won]].tolist():
        prediction.fallbacks[at] = "name"
    return scored.where(~is_name & ~has_won)


def _show_names(prediction: Prediction, analysis: Analysis) -> None:
    contexts = prediction.batch.contexts
    parse, targets = contexts.parsed.parse, list(contexts.targets)
    for at in (at for at, fallback in enumerate(prediction.fallbacks) if fallback == "name"):
        given, name = prediction.batch.instances[targets[at].instance], name_of(targets[at], analysis.names)
        prediction.name_types[at] = name.type if name else "other"
        if not (given.lemma or given.pos):
            targets[at] = as_name(parse, targets[at])
        prediction.name_probabilities.setdefault(at, round(name.probability, 6) if name and name.is_likely else 1.0)
    contexts.targets = targets
