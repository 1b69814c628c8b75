"""Scoring a model on labelled instances, and choosing what to label next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Floats
from polyseme.core.cancellation import cancellable
from polyseme.engine.answer_size import RowSize
from polyseme.engine.disambiguation import Disambiguator
from polyseme.engine.resources import Resources
from polyseme.errors import InputError, quoted
from polyseme.features.design import design_matrix
from polyseme.schema import requests, results
from polyseme.tagging.rows import build_rows
from polyseme.tagging.scorecard import Scorecard
from polyseme.tagging.supervised.labelled_uses import instance_key, use_key
from polyseme.tagging.supervised.model import POOL, Model
from polyseme.tagging.supervised.near_duplicates import Wordings, wording
from polyseme.tagging.supervised.selection import doubt, most_informative, scores_of
from polyseme.tagging.supervised.tagger import SupervisedTagger
from polyseme.text.concordance import concordance

_EVERY_SENSE = 1_000_000
# A row with its concordance line, and each probability that is kept with it, towards the limit on an answer.
_VALUES_IN_A_ROW, _VALUES_IN_A_PROBABILITY = 200, 6
# Uses are compared each with each, so of more than these a sample is taken.
_MOST_CANDIDATES, _MOST_EXAMPLES = 2_000, 1_000
_SURE = 0.8


def evaluate(
    resources: Resources, disambiguate: Disambiguator, name: str, request: requests.EvaluateRequest
) -> results.Evaluation:
    tagging = requests.DisambiguateRequest(text="", model=name, encoder=request.encoder, supplement=request.supplement)
    tagger, reader = disambiguate.tagger(tagging)
    trained = tagger if isinstance(tagger, SupervisedTagger) else None
    seen = set(map(instance_key, resources.models.store.instances(name))) if trained else ()
    stream, scorecard, trained_on = reader.stream(request, training=True), Scorecard(), 0
    for batch in stream.batches(unnamed=tagger.default_targets, single=True):
        prediction = tagger.predict(batch, None, False)
        rows = build_rows(
            tagger,
            prediction,
            top=_EVERY_SENSE,
            min_probability=request.min_probability,
            max_novelty=request.max_novelty,
            explain=False,
        ).values()
        contexts = prediction.batch.contexts
        words = trained.classifier_names(batch) if trained else [None] * len(rows)
        for row, word, target, line in zip(rows, words, contexts.targets, concordance(contexts), strict=True):
            given = batch.instances[target.instance]
            scorecard.add(None if word == POOL else word or row.lemma.lower(), row, given.senses, line)
            trained_on += use_key(given.content, row.start, row.end) in seen
    if not scorecard:
        raise InputError("no_instances", "There is no instance to score. Give at least one with a label.")
    commonest = _commonest(trained.model.card) if trained else None
    return scorecard.evaluation(name, trained_on, commonest, stream.errors)


def _commonest(card: results.ModelCard) -> dict[str | None, str]:
    counts: dict[str | None, Counter[str]] = {}
    for word in card.words:
        counts.setdefault(None if card.pooled else word.word, Counter()).update(word.senses)
    return {word: senses.most_common(1)[0][0] for word, senses in counts.items()}


class _Candidate(NamedTuple):
    suggestion: results.Suggestion
    instance: dict[str, object]
    classifier: str
    probabilities: list[float]
    """In the order of their labels."""


def suggest(resources: Resources, name: str, request: requests.SuggestRequest) -> results.Answer[results.Suggestion]:
    if name.lower() in ("wordnet", "ranking") or name in resources.dictionaries:
        raise InputError("invalid_field", f"{quoted(name)} does not learn from labels. Name a model that you trained.")
    model, examples = resources.models.usable(name), resources.models.store.instances(name)
    # A wording takes 5 kB, so only its hash is kept.
    known, taken = set[int](), Wordings()
    for words in (wording(one.text, one.start, one.end) for one in examples):
        known.add(hash(words))
        taken.add(words)
    tagger = SupervisedTagger(model, resources.extractors[model.options.encoder], resources.reader.parser)
    stream, found = resources.reader.stream(request), dict[int, _Candidate]()
    senses = max(len(classifier.labels) for classifier in model.classifiers.values())
    row_size = RowSize(_VALUES_IN_A_ROW + _VALUES_IN_A_PROBABILITY * senses)
    for batch in stream.batches(unnamed=tagger.default_targets, row_size=row_size):
        prediction = tagger.predict(batch, None, False)
        rows = build_rows(tagger, prediction, top=_EVERY_SENSE, min_probability=0, max_novelty=1, explain=False)
        for row, word, target, line in zip(
            rows, tagger.classifier_names(batch), batch.contexts.targets, concordance(batch.contexts), strict=True
        ):
            given = batch.instances[target.instance]
            if word is not None and (key := hash(wording(given.content, row.start, row.end))) not in known:
                use = {"text": given.content, "start": row.start, "end": row.end, "pos": given.pos}
                probabilities = [sense.probability for sense in sorted(row.senses, key=lambda sense: sense.label)]
                found.setdefault(key, _Candidate(_suggestion(row, line), use, word, probabilities))
    if not found:
        return results.Answer([], stream.errors)

    by_label = zip_longest(*(one.probabilities for one in found.values()), fillvalue=np.nan)
    temperatures = np.array([[model.classifiers[one.classifier].temperature] for one in found.values()])
    scores = scores_of(np.array(list(by_label)).T, temperatures)
    doubts = doubt(scores, novelties := np.array([one.suggestion.novelty for one in found.values()]))
    kept = _sample(len(found), _MOST_CANDIDATES, doubts / doubts.sum())
    candidates = list(map(list(found.values()).__getitem__, kept))
    wordings = [wording(str(one.instance["text"]), one.suggestion.start, one.suggestion.end) for one in candidates]

    def is_new(at: int) -> bool:
        if is_accepted := wordings[at] not in taken:
            taken.add(wordings[at])
        return is_accepted

    best = most_informative(_gram(resources, model, candidates, examples), scores[kept], novelties[kept], is_new)
    return results.Answer([candidates[at].suggestion for at in cancellable(islice(best, request.count))], stream.errors)


def _suggestion(row: results.Disambiguation, line: results.ConcordanceLine) -> results.Suggestion:
    best = row.senses[0]
    reason: results.Reason = (
        "unfamiliar" if row.fallback == "unfamiliar" else "uncertain" if best.probability < _SURE else "representative"
    )
    place = {one.name: getattr(row, one.name) for one in fields(results.Row)}
    return results.Suggestion(
        **place, guess=best.label, probability=best.probability, novelty=row.novelty or 0, reason=reason, line=line
    )


def _gram(
    resources: Resources, model: Model, candidates: Sequence[_Candidate], examples: Sequence[results.LabelledInstance]
) -> Floats:
    """The products of the candidates' features, and after them the examples'. Other classifiers' uses share nothing."""
    words = [one.classifier for one in candidates]
    wanted = set(words)
    examples = [one for one in examples if model.card.pooled or one.lemma in wanted]
    examples = [examples[at] for at in _sample(len(examples), _MOST_EXAMPLES)]
    words += [POOL if model.card.pooled else one.lemma for one in examples]
    parts = resources.models.features(model.options, [one.instance for one in candidates])
    parts += resources.models.example_features(model, examples)
    gram = design_matrix(parts, centred=False, least_count=1).gram()
    classifiers = np.unique(words, return_inverse=True)[1]
    within: Floats = (gram + 1) * (classifiers[:, None] == classifiers)
    return within


def _sample(size: int, most: int, chances: Floats | None = None) -> list[int]:
    """The same each time, and in order."""
    return sorted(np.random.default_rng(0).choice(size, min(size, most), replace=False, p=chances).tolist())
