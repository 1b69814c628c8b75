"""Disambiguating targets with a user's model."""

from itertools import accumulate, pairwise

import numpy as np

from polyseme.core.arrays import Floats, Ints, bounds_of, owners, ranges, rounded
from polyseme.core.terms import Terms
from polyseme.features.extractor import FeatureExtractor
from polyseme.schema.instances import Instance
from polyseme.schema.results import Sense
from polyseme.tagging.protocol import Distributions, Prediction
from polyseme.tagging.supervised.model import POOL, Model, known_lemma
from polyseme.tagging.supervised.novelty import UNFAMILIAR
from polyseme.text.batch import Batch
from polyseme.text.matching import Matcher
from polyseme.text.parse import Parse
from polyseme.text.parser import Parser
from polyseme.text.targets import Target


class SupervisedTagger:
    """Its senses are the labels of all the model's classifiers, numbered end to end."""

    def __init__(self, model: Model, extractor: FeatureExtractor, parser: Parser) -> None:
        self.model, self._extractor = model, extractor
        self.default_targets = Matcher(model.words, parser)
        self.user_texts = [label for classifier in model.classifiers.values() for label in classifier.labels]
        bounds = accumulate((len(classifier.labels) for classifier in model.classifiers.values()), initial=0)
        self._senses = {word: range(*ends) for word, ends in zip(model.classifiers, pairwise(bounds), strict=True)}

    def possible_senses(self, parse: Parse, target: Target, instance: Instance) -> range:
        word = _classifier_name(self.model, parse, target, instance)
        return range(0) if word is None else self._senses[word]

    def classifier_names(self, batch: Batch) -> list[str | None]:
        """The classifier that answers for each target, if the model has one."""
        parse, targets = batch.contexts.parsed.parse, batch.contexts.targets
        return [_classifier_name(self.model, parse, t, batch.instances[t.instance]) for t in targets]

    def predict(self, batch: Batch, domain: str | None, explain: bool) -> Prediction:
        known = {at: word for at, word in enumerate(self.classifier_names(batch)) if word is not None}
        prediction = Prediction(
            batch, [own if at in known else "untrained_word" for at, own in enumerate(batch.contexts.fallbacks())]
        )
        if known:
            # A word with one sense is classified too, for its novelty.
            prediction.ambiguous = list(known)
            prediction.distributions, novelty = self._classify(batch.subset(list(known)), list(known.values()), explain)
            prediction.novelty = dict(zip(known, rounded(novelty).tolist(), strict=True))
        for at, value in prediction.novelty.items():
            if value > UNFAMILIAR and prediction.fallbacks[at] != "no_clues":
                prediction.fallbacks[at] = "unfamiliar"
        return prediction

    def describe(self, sense: int, probability: float) -> Sense:
        return Sense(self.user_texts[sense], probability)

    describe_briefly = describe

    def _classify(self, batch: Batch, words: list[str], explain: bool) -> tuple[Distributions, Floats]:
        options, classifiers = self.model.options, self.model.classifiers
        blocks = self._extractor.extract(
            batch, options.recipe(self._extractor.constants), options.clues, explain=explain
        )
        features, bounds = blocks.features, bounds_of([len(self._senses[word]) for word in words])
        listed: dict[str, list[int]] = {}
        for row, word in enumerate(words):
            listed.setdefault(word, []).append(row)
        rows_of = {word: np.array(rows) for word, rows in listed.items()}

        def candidates_of(rows: Ints) -> Ints:
            return ranges(bounds[rows], bounds[rows + 1])[1].reshape(len(rows), -1)

        senses, probabilities = np.empty(bounds[-1], np.int64), np.empty(bounds[-1], np.float32)
        novelty = np.empty(len(words), np.float32)
        for word, rows in rows_of.items():
            senses[own := candidates_of(rows)] = self._senses[word]
            probabilities[own], novelty[rows] = classifiers[word].predict(features.take(rows))

        def attribute(weights: Floats) -> list[Terms]:
            dense, sparse = np.empty_like(features.dense), np.empty_like(features.values)
            for word, rows in rows_of.items():
                own = classifiers[word].feature_weights(features.take(rows), weights[candidates_of(rows)])
                dense[rows], sparse[features.entries(rows)[1]] = own
            return blocks.attribute(dense, sparse)

        return Distributions(batch.contexts, owners(bounds), senses, probabilities, attribute), novelty


def _classifier_name(model: Model, parse: Parse, target: Target, instance: Instance) -> str | None:
    return POOL if model.card.pooled else known_lemma(model.words, parse, target, instance)
