"""The model `wordnet`: a softmax over each word's senses, of an encoder's evidence and a prior."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import best_within
from polyseme.encoders.lone_senses import doubts
from polyseme.encoders.protocol import Encoder
from polyseme.encoders.scoring import SenseScorer
from polyseme.lexicon.sense_rankings import Rankings
from polyseme.store.fitted import Calibration, Weights
from polyseme.tagging.domain_prior import prior_in_domain
from polyseme.tagging.prediction import Score
from polyseme.tagging.protocol import Distributions, Prediction
from polyseme.tagging.wordnet_senses import WordNetTagger
from polyseme.text.batch import Batch
from polyseme.text.contexts import Contexts
from polyseme.wordnet.candidates import Analysis
from polyseme.wordnet.entries import WordSenses

UNSURE = 0.7


class CalibratedEncoder(NamedTuple):
    encoder: Encoder
    calibration: Calibration

    def read(self, contexts: Contexts, explain: bool) -> SenseScorer:
        return SenseScorer(self.encoder.inventory, self.encoder.read(contexts, explain=explain), self.calibration)


class EncoderTagger(WordNetTagger):
    """With `second_opinion`, that encoder scores the targets whose likeliest sense is under UNSURE."""

    def __init__(
        self,
        first: CalibratedEncoder,
        rankings: Rankings,
        lone_sense: Weights,
        second_opinion: CalibratedEncoder | None = None,
    ) -> None:
        super().__init__(first.encoder.inventory.wordnet, first.encoder.inventory.finder)
        self._first, self._second_opinion, self._rankings = first, second_opinion, rankings
        self._lone_sense = lone_sense

    def predict(self, batch: Batch, domain: str | None, explain: bool) -> Prediction:
        prediction = super().predict(batch, domain, explain)
        if lone := prediction.certain:
            contexts, senses = prediction.batch.contexts.subset(list(lone)), np.array(list(lone.values()))
            found = doubts(self._first.encoder.inventory, contexts, senses, self._lone_sense)
            prediction.doubts = dict(zip(lone, found.tolist(), strict=True))
        return prediction

    def analyse(self, batch: Batch, domain: str | None, explain: bool) -> tuple[Analysis, Score]:
        scorer = self._first.read(batch.contexts, explain)
        adjust = partial(prior_in_domain, self._rankings, domain) if domain else None
        lacks_lemma = np.array([instance.lemma is None for instance in batch.instances])
        undecided = np.flatnonzero(lacks_lemma[batch.contexts.instance]).tolist()
        analysis = scorer.analyse(batch.contexts.subset(undecided))

        def score(contexts: Contexts, listed: Sequence[WordSenses]) -> Distributions:
            scores = scorer.score(contexts, listed, analysis.names, adjust)
            target, probabilities = scores.target, scores.probabilities
            if self._second_opinion and (is_unsure := probabilities[best_within(probabilities, target)] < UNSURE).any():
                unsure = np.unique(target[is_unsure]).tolist()
                asked = contexts.subset(unsure)
                again = self._second_opinion.read(asked, explain=False).score(
                    asked, [listed[at] for at in unsure], analysis.names, adjust
                )
                probabilities[is_unsure] = again.probabilities
            return Distributions(contexts, target, scores.senses, probabilities, scores.attribute)

        return analysis, score
