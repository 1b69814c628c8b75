"""What the two taggers of WordNet's senses share: finding candidates, and showing each synset once."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import lru_cache

import numpy as np

from polyseme.core.arrays import Floats, Ints, Mask, best_within
from polyseme.core.kernels import kernel
from polyseme.core.terms import Terms
from polyseme.schema.instances import Instance
from polyseme.schema.results import KeyedSense, WordNetSense
from polyseme.tagging.prediction import Score, predict_among
from polyseme.tagging.protocol import Distributions, Prediction
from polyseme.text.batch import Batch
from polyseme.text.contexts import Contexts
from polyseme.text.parse import Parse
from polyseme.text.spelling import unaccented
from polyseme.text.targets import Target
from polyseme.wordnet.candidates import Analysis, CandidateFinder
from polyseme.wordnet.database import WordNet

_CACHED_SENSES = 30_000
_EVERY_READING = Analysis({}, (), (), trusts_tags=False)


class WordNetTagger(ABC):
    user_texts = ()

    def __init__(self, wordnet: WordNet, candidates: CandidateFinder) -> None:
        self._wordnet, self._candidates = wordnet, candidates
        self.default_targets = candidates.every_word
        self._reading = lru_cache(_CACHED_SENSES)(wordnet.reading)
        self._fields = lru_cache(_CACHED_SENSES)(self._read_fields)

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
            prediction.distributions = scored = _one_sense_a_synset(scored, self._wordnet.synsets[scored.senses])
            winners = scored.senses[np.unique(best_within(scored.probabilities, scored.target))]
            best = dict(zip(prediction.ambiguous, winners.tolist(), strict=True))
        self._show_readings(prediction, prediction.certain | best)
        return prediction

    def describe_briefly(self, sense: int, probability: float) -> KeyedSense:
        label, _, key, _ = self._fields(sense)
        return KeyedSense(label, probability, key)

    def describe(self, sense: int, probability: float) -> WordNetSense:
        label, definition, key, synonyms = self._fields(sense)
        return WordNetSense(label, probability, definition, key, synonyms)

    def _read_fields(self, sense: int) -> tuple[str, str, str, tuple[str, ...]]:
        wordnet, synset = self._wordnet, self._wordnet.synsets[sense]
        return wordnet.names[synset], wordnet.definitions[synset], wordnet.keys[sense], tuple(wordnet.synonyms(synset))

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
                targets[at] = target._replace(lemma=lemma, pos=given.pos or pos)
        batch.contexts.targets = targets


def _are_spelled_alike(lemma: str, written: str) -> bool:
    return lemma == unaccented(written.lower()).replace("-", " ") or lemma == unaccented(written.lower())


def _one_sense_a_synset(scored: Distributions, synsets: Ints) -> Distributions:
    """Two readings can share a synset, as "profits" and "profit" do."""
    probabilities, listed = scored.probabilities.copy(), np.ones(len(synsets), np.bool_)
    _merge_repeats(synsets, scored.target, probabilities, listed)

    def attribute(weights: Floats) -> list[Terms]:
        every = np.zeros(len(listed), np.float32)
        every[listed] = weights
        return scored.attribute(every)

    return Distributions(
        scored.contexts, scored.target[listed], scored.senses[listed], probabilities[listed], attribute
    )


@kernel
def _merge_repeats(synsets: Ints, target: Ints, probabilities: Floats, listed: Mask) -> None:
    """Move all the probability of a target's synset to its likeliest sense. The others are no longer `listed`."""
    for at in range(len(target)):
        other = at - 1
        while other >= 0 and target[other] == target[at] and not (listed[other] and synsets[other] == synsets[at]):
            other -= 1
        if other >= 0 and target[other] == target[at]:
            kept, dropped = (at, other) if probabilities[at] > probabilities[other] else (other, at)
            probabilities[kept] += probabilities[dropped]
            probabilities[dropped], listed[dropped] = 0, False
