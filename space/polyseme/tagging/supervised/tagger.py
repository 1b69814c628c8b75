"""Disambiguating targets with a user's model."""

from itertools import accumulate, pairwise

import numpy as np

from polyseme.core.arrays import Floats, Ints, bounds_of, owners, ranges
from polyseme.core.terms import Terms
from polyseme.features.extractor import FeatureExtractor
from polyseme.schema.instances import Instance
from polyseme.schema.results import Sense
from polyseme.tagging.protocol import Distributions, Prediction
from polyseme.tagging.supervised.model import POOL, Model
from polyseme.text.batch import Batch
from polyseme.text.matching import Matcher
from polyseme.text.parse import Parse
from polyseme.text.parser import Parser
from polyseme.text.targets import Target, phrasal_lemmas, spelling


class SupervisedTagger:
    """Its senses are the labels of all the model's classifiers, numbered end to end."""

    def __init__(self, model: Model, extractor: FeatureExtractor, parser: Parser) -> None:
        self._model, self._extractor = model, extractor
        self.default_targets = Matcher(model.words, parser)
        self.user_texts = [label for classifier in model.classifiers.values() for label in classifier.labels]
        bounds = accumulate((len(classifier.labels) for classifier in model.classifiers.values()), initial=0)
        self._senses = {word: range(*ends) for word, ends in zip(model.classifiers, pairwise(bounds), strict=True)}

    def possible_senses(self, parse: Parse, target: Target, instance: Instance) -> range:
        word = _classifier_name(self._model, parse, target, instance)
        return range(0) if word is None else self._senses[word]

    def predict(self, batch: Batch, domain: str | None, explain: bool) -> Prediction:
        parse, targets = batch.contexts.parsed.parse, batch.contexts.targets
        words = [_classifier_name(self._model, parse, t, batch.instances[t.instance]) for t in targets]
        known = {at: word for at, word in enumerate(words) if word is not None}
        ambiguous = {at: word for at, word in known.items() if len(self._senses[word]) > 1}
        return Prediction(
            batch,
            [own if at in known else "untrained_word" for at, own in enumerate(batch.contexts.fallbacks())],
            {at: self._senses[word].start for at, word in known.items() if at not in ambiguous},
            list(ambiguous),
            self._classify(batch.subset(list(ambiguous)), list(ambiguous.values()), explain) if ambiguous else None,
        )

    def describe(self, sense: int, probability: float) -> Sense:
        return Sense(self.user_texts[sense], probability)

    describe_briefly = describe

    def _classify(self, batch: Batch, words: list[str], explain: bool) -> Distributions:
        options, classifiers = self._model.options, self._model.classifiers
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
        for word, rows in rows_of.items():
            own = candidates_of(rows)
            senses[own], probabilities[own] = self._senses[word], classifiers[word].probabilities(features.take(rows))

        def attribute(weights: Floats) -> list[Terms]:
            dense, sparse = np.empty_like(features.dense), np.empty_like(features.values)
            for word, rows in rows_of.items():
                own = classifiers[word].feature_weights(features.take(rows), weights[candidates_of(rows)])
                dense[rows], sparse[features.entries(rows)[1]] = own
            return blocks.attribute(dense, sparse)

        return Distributions(batch.contexts, owners(bounds), senses, probabilities, attribute)


def _classifier_name(model: Model, parse: Parse, target: Target, instance: Instance) -> str | None:
    if model.card.pooled:
        return POOL
    names = [target.lemma.lower()]
    if (given := instance.lemma) is not None:
        names.append(given.lower())
    else:
        form = spelling(parse.tokens, target)
        names = [*phrasal_lemmas(parse, target), *names, form, (target.word or form).lower()]
        if target.pos == "PROPN":
            # The parser leaves "Apples" as it is.
            names += [lemma for lemma, _ in parse.morphology.lemmas(form)]
    return next((model.words[name] for name in names if name in model.words), None)
