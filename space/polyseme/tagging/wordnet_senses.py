"""What the two taggers of WordNet's senses share: finding candidates, and showing each synset once."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from polyseme.core.arrays import Floats, Ints, Mask, best_within
from polyseme.core.kernels import kernel
from polyseme.core.terms import Terms
from polyseme.schema.instances import Instance
from polyseme.schema.results import WordNetSense
from polyseme.tagging.inventory import predict_among
from polyseme.tagging.protocol import Distributions, Prediction
from polyseme.text.batch import Batch
from polyseme.text.contexts import Contexts
from polyseme.text.parse import Parse
from polyseme.text.targets import Target
from polyseme.wordnet.candidates import CandidateFinder
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.entries import WordSenses

_CACHED_SENSES = 30_000


class WordNetTagger(ABC):
    user_texts = ()

    def __init__(self, wordnet: WordNet, candidates: CandidateFinder) -> None:
        self._wordnet, self._candidates = wordnet, candidates
        self.default_targets = candidates.every_word
        self._fields = lru_cache(_CACHED_SENSES)(self._read_fields)

    @abstractmethod
    def score(self, contexts: Contexts, candidates: Sequence[WordSenses], domain: str | None) -> Distributions: ...

    def possible_senses(self, parse: Parse, target: Target, instance: Instance) -> list[int]:
        return list(self._candidates.senses_of(parse, target, instance)[1].senses.tolist())

    def predict(self, batch: Batch, domain: str | None) -> Prediction:
        parse = batch.contexts.parsed.parse
        found = [self._candidates.senses_of(parse, t, batch.instances[t.instance]) for t in batch.contexts.targets]
        prediction = predict_among(batch, found, partial(self.score, domain=domain))
        if scored := prediction.distributions:
            prediction.distributions, listed = _one_sense_a_synset(scored, self._wordnet.synsets[scored.senses])
            readings = np.concatenate([found[at][1].readings for at in prediction.ambiguous])[listed]
            self._show_winning_readings(prediction, prediction.distributions, readings)
        return prediction

    def describe(self, sense: int, probability: float) -> WordNetSense:
        label, definition, key, synonyms = self._fields(sense)
        return WordNetSense(label, probability, definition, key, synonyms)

    def _read_fields(self, sense: int) -> tuple[str, str, str, tuple[str, ...]]:
        wordnet, synset = self._wordnet, self._wordnet.synsets[sense]
        return wordnet.names[synset], wordnet.definitions[synset], wordnet.keys[sense], tuple(wordnet.synonyms(synset))

    def _show_winning_readings(self, prediction: Prediction, scored: Distributions, readings: Ints) -> None:
        """Where a sense of another reading than the parser's has won, show that reading's lemma and tag."""
        best, targets = (
            np.unique(best_within(scored.probabilities, scored.target)),
            [*prediction.batch.contexts.targets],
        )
        for at in np.flatnonzero(readings[best]).tolist():
            lemma, pos = self._wordnet.reading(scored.senses[best[at]])
            targets[prediction.ambiguous[at]] = targets[prediction.ambiguous[at]]._replace(lemma=lemma, pos=pos)
        prediction.batch.contexts.targets = targets


def _one_sense_a_synset(scored: Distributions, synsets: Ints) -> tuple[Distributions, Mask]:
    """Two readings can share a synset, as "profits" and "profit" do. Also gives which candidates were kept."""
    probabilities, listed = scored.probabilities.copy(), np.ones(len(synsets), np.bool_)
    _merge_repeats(synsets, scored.target, probabilities, listed)

    def attribute(weights: Floats) -> list[Terms]:
        every = np.zeros(len(listed), np.float32)
        every[listed] = weights
        return scored.attribute(every)

    kept = Distributions(
        scored.contexts, scored.target[listed], scored.senses[listed], probabilities[listed], attribute
    )
    return kept, listed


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
