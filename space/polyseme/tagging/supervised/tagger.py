"""Disambiguating targets with a user's model."""

from itertools import repeat

import numpy as np

from polyseme.core.arrays import Floats, bounds_of, rounded
from polyseme.engine.batches import Batch
from polyseme.features.extractor import Describing
from polyseme.features.matrix import Description
from polyseme.schema.requests import DisambiguateRequest
from polyseme.schema.results import Clue, Disambiguation, Fallback, Sense
from polyseme.tagging.supervised.model import POOL, Model
from polyseme.text.contexts import Contexts
from polyseme.text.targets import Target, phrasal_lemmas, spelling
from polyseme.vectors.explanations import reasons


def tag(batch: Batch, model: Model, describe: Describing, request: DisambiguateRequest) -> list[Disambiguation]:
    words = [_classifier_name(batch, target, model) for target in batch.contexts.targets]
    rows = unanswered(batch, "untrained_word")
    trained = {at: word for at, word in enumerate(words) if word is not None}
    if not trained:
        return rows
    batch = batch.subset(list(trained))
    contexts, description = batch.contexts, describe(batch, model.training.recipe, model.training.clues)
    senses, clues = _classify(contexts, description, list(trained.values()), model, request.top)
    for at, ranked, found, fallback in zip(trained, senses, clues, context_fallbacks(contexts), strict=True):
        row = rows[at]
        row.senses, row.clues, row.fallback = ranked, found, fallback
        row.sense = ranked[0].label if ranked[0].probability >= request.min_probability else None
    return rows


def unanswered(batch: Batch, fallback: Fallback) -> list[Disambiguation]:
    """A row for each target, to be filled in."""
    senses, clues = ([[] for _ in batch.contexts.targets] for _ in range(2))  # type: ignore[var-annotated]
    return list(map(Disambiguation, *batch.row_fields(), repeat(None), senses, clues, repeat(fallback)))


def context_fallbacks(contexts: Contexts) -> list[Fallback | None]:
    """Whether the space lacks each target, or else every other word of its text."""
    known = bounds_of((contexts.parsed.rows >= 0).view(np.int8))
    low, high = contexts.text_limits
    inside, in_text = (
        (known[contexts.end] - known[contexts.first]).tolist(),
        (known[high] - known[low]).tolist(),
    )
    otherwise: Fallback | None = None if contexts.parsed.parse.has_dependencies else "no_parser"
    return [
        "unknown_word" if not own else "no_clues" if own == every else otherwise
        for own, every in zip(inside, in_text, strict=True)
    ]


def _classifier_name(batch: Batch, target: Target, model: Model) -> str | None:
    if model.card.pooled:
        return POOL
    names = [target.lemma.lower()]
    if (given := batch.instances[target.instance].lemma) is not None:
        names.append(given.lower())
    else:
        parsed = batch.contexts.parsed
        form = spelling(parsed.tokens, target)
        names = [*phrasal_lemmas(parsed.parse, target), *names, form, (target.word or form).lower()]
        if target.pos == "PROPN":
            # The parser leaves "Apples" as it is.
            names += [lemma for lemma, _ in parsed.morphology.lemmas(form)]
    return next((model.words[name] for name in names if name in model.words), None)


def _classify(
    contexts: Contexts, description: Description, words: list[str], model: Model, top: int
) -> tuple[list[list[Sense]], list[list[Clue]]]:
    features = description.features
    dense_gradient, named_gradient = np.empty_like(features.dense), np.empty_like(features.values)
    senses: list[list[Sense]] = [[] for _ in words]
    rows_of: dict[str, list[int]] = {}
    for row, word in enumerate(words):
        rows_of.setdefault(word, []).append(row)
    for word, listed in rows_of.items():
        rows, classifier = np.array(listed), model.classifiers[word]
        own = features.take(rows)
        probabilities = classifier.probabilities(own)
        dense_gradient[rows], named_gradient[features.entries(rows)[1]] = classifier.gradients(own, probabilities)
        for row, ranked in zip(listed, _ranked(classifier.labels, probabilities, top), strict=True):
            senses[row] = ranked
    return senses, reasons(contexts, description.credit(dense_gradient, named_gradient))


def _ranked(labels: list[str], probabilities: Floats, top: int) -> list[list[Sense]]:
    order = np.argsort(-probabilities, axis=1, kind="stable")[:, :top]
    best = rounded(np.take_along_axis(probabilities, order, axis=1))
    return [
        [Sense(labels[column], probability) for column, probability in zip(*row, strict=True)]
        for row in zip(order.tolist(), best, strict=True)
    ]
