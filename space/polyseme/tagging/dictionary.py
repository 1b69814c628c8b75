"""Disambiguating with a user's dictionary, from its definitions and examples alone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from polyseme.core.arrays import Floats, softmax_within
from polyseme.core.tables import Table
from polyseme.core.terms import Terms, plain_terms, pool, project
from polyseme.features.dense_blocks import near, paths, wide
from polyseme.features.extractor import FeatureExtractor
from polyseme.features.sense_blocks import expected_definition
from polyseme.lexicon.dictionaries import Dictionary
from polyseme.lexicon.neighbours import Corpora
from polyseme.lexicon.sense_rankings import Rankings
from polyseme.schema.instances import Instance
from polyseme.schema.results import DefinedSense, Sense
from polyseme.tagging.prediction import flattened, predict_among
from polyseme.tagging.protocol import Distributions, Prediction
from polyseme.text.batch import Batch
from polyseme.text.contexts import Contexts
from polyseme.text.parse import Parse
from polyseme.text.targets import Target, phrasal_lemmas, spelling
from polyseme.wordnet.database import LETTER_OF_TAG
from polyseme.wordnet.entries import WordSenses, word_senses

_TEMPERATURE = 0.2
_PRIOR_WEIGHT = 0.3
_DOMAIN_PRIOR_WEIGHT = 0.8
_LEAST_SHARE = 0.02


class DictionaryTagger:
    """A sense's score is the cosine of its definition with the context and with the gloss that the encoder
    expects there, and a little of its prevalence.
    """

    def __init__(self, dictionary: Dictionary, rankings: Rankings, extractor: FeatureExtractor) -> None:
        self._dictionary, self._rankings, self._extractor = dictionary, rankings, extractor
        self.default_targets = dictionary.matcher
        self.user_texts = [sense.label + sense.definition for sense in dictionary.senses]

    def possible_senses(self, parse: Parse, target: Target, instance: Instance) -> list[int]:
        return list(_listed_senses(self._dictionary, parse, target, instance).senses.tolist())

    def predict(self, batch: Batch, domain: str | None, explain: bool) -> Prediction:
        parse, targets = batch.contexts.parsed.parse, batch.contexts.targets
        found = [(t, _listed_senses(self._dictionary, parse, t, batch.instances[t.instance])) for t in targets]
        return predict_among(batch, found, partial(self._score, batch, domain, explain))

    def describe(self, sense: int, probability: float) -> DefinedSense:
        listed = self._dictionary.senses[sense]
        return DefinedSense(listed.label, probability, listed.definition)

    def describe_briefly(self, sense: int, probability: float) -> Sense:
        return Sense(self._dictionary.senses[sense].label, probability)

    def _score(
        self, batch: Batch, domain: str | None, explain: bool, contexts: Contexts, candidates: Sequence[WordSenses]
    ) -> Distributions:
        target, senses = flattened(candidates)
        blocks = [*near(contexts), paths(contexts)[0], *wide(contexts)]
        # WordNet's glosses have vectors in the encoder's space alone.
        if self._extractor.encoder and self._extractor.encoder().inventory.space is contexts.parsed.space:
            found = self._extractor.sense_distributions(replace(batch, contexts=contexts), explain=explain)
            blocks += [expected_definition(found)] if found else []
        definitions = Table(self._dictionary.vectors, 1 / _TEMPERATURE)
        context = np.sum([block.vectors for block in blocks], axis=0)
        scores = project(plain_terms(target, senses), None, definitions, context)
        corpora = self._rankings.corpora_of(contexts, domain)
        scores += np.concatenate(list(map(self._prior, contexts.targets, candidates, corpora)))

        def attribute(weights: Floats) -> list[Terms]:
            directions = pool(Terms(target, senses, weights), None, definitions, len(contexts))
            return [terms for block in blocks for terms in block.attribute(directions)]

        return Distributions(contexts, target, senses, softmax_within(scores, target), attribute)

    def _prior(self, target: Target, listed: WordSenses, corpora: Corpora) -> Floats:
        lemma, letter = self._dictionary.senses[listed.senses[0]].headword, LETTER_OF_TAG.get(target.pos, "n")
        ranking = self._rankings.in_dictionary(corpora, self._dictionary, lemma, letter, tuple(listed.senses.tolist()))
        weight = _DOMAIN_PRIOR_WEIGHT if corpora.domain else _PRIOR_WEIGHT
        prior: Floats = weight * np.log(ranking.shares() + _LEAST_SHARE)
        return prior


def _listed_senses(dictionary: Dictionary, parse: Parse, target: Target, given: Instance) -> WordSenses:
    """The senses of the target's part of speech or, if it has none there, of any."""
    form = spelling(parse.tokens, target)
    words = [target.lemma]
    if not given.lemma:
        others = (word for word, _ in parse.morphology.lemmas(form))
        words = [*phrasal_lemmas(parse, target), *words, form, target.word or form, *others]
    words += [parse.morphology.plain(word.lower()) for word in words]
    for word in words:
        if len(senses := dictionary.senses_of(word, LETTER_OF_TAG.get(target.pos))):
            return word_senses(senses)
        if len(senses := dictionary.senses_of(word)):
            return word_senses(senses, "other_pos")
    return word_senses(np.zeros(0, np.int64), "no_senses")
