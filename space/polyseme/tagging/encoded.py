"""The model `wordnet`: a softmax over each word's senses, of the encoder's evidence and a prior."""

from collections.abc import Sequence

from polyseme.core.arrays import softmax_within
from polyseme.encoders.protocol import Encoder
from polyseme.lexicon.sense_rankings import Rankings
from polyseme.store.fitted import Calibration
from polyseme.tagging.domain_prior import prior_in_domain
from polyseme.tagging.protocol import Distributions
from polyseme.tagging.wordnet_senses import WordNetTagger
from polyseme.text.contexts import Contexts
from polyseme.wordnet.entries import WordSenses


class EncoderTagger(WordNetTagger):
    def __init__(self, encoder: Encoder, rankings: Rankings, calibration: Calibration) -> None:
        super().__init__(encoder.wordnet, encoder.candidates)
        self._encoder, self._rankings, self._calibration = encoder, rankings, calibration

    def score(self, contexts: Contexts, candidates: Sequence[WordSenses], domain: str | None) -> Distributions:
        encoding, temperature = self._encoder.encode(contexts, candidates), self._calibration.temperature
        prior = self._calibration.prior_weight * encoding.prior
        if domain:
            prior = prior_in_domain(prior, self._rankings, domain, contexts, candidates)
        probabilities = softmax_within((prior + encoding.evidence) / temperature, encoding.target)
        return Distributions(
            contexts,
            encoding.target,
            encoding.senses,
            probabilities,
            lambda weights: encoding.attribute_evidence(weights / temperature),
        )
