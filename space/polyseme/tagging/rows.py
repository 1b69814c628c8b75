"""The rows of an answer, from any tagger's prediction: ranked senses, the threshold, and the clues."""

from itertools import pairwise

import numpy as np

from polyseme.core.arrays import Floats, Ints, best_within, bounds_of, rounded
from polyseme.core.terms import joined
from polyseme.schema.results import Disambiguation, Sense
from polyseme.tagging.protocol import Distributions, Prediction, Tagger
from polyseme.vectors.explanations import strongest_clues


def build_rows(tagger: Tagger, prediction: Prediction, *, top: int, min_probability: float) -> list[Disambiguation]:
    senses, clues = ([[] for _ in prediction.fallbacks] for _ in range(2))  # type: ignore[var-annotated]
    for at, sense in prediction.certain.items():
        senses[at] = [tagger.describe(sense, 1.0)]
    if found := prediction.distributions:
        attributions = joined(found.attribute(log_odds_weights(found.probabilities, found.target)))
        ranked, explained = _ranked(tagger, found, top), strongest_clues(found.contexts, attributions)
        for at, own_senses, own_clues in zip(prediction.ambiguous, ranked, explained, strict=True):
            senses[at], clues[at] = own_senses, own_clues
    labels = [own[0].label if own and own[0].probability >= min_probability else None for own in senses]
    return list(map(Disambiguation, *prediction.batch.row_fields(), labels, senses, clues, prediction.fallbacks))


def _ranked(tagger: Tagger, found: Distributions, top: int) -> list[list[Sense]]:
    target = found.target
    order = np.lexsort((-found.probabilities, target))[np.arange(len(target)) - target.searchsorted(target) < top]
    senses = list(map(tagger.describe, found.senses[order].tolist(), rounded(found.probabilities[order])))
    return [senses[start:end] for start, end in pairwise(bounds_of(np.bincount(target[order])).tolist())]


def log_odds_weights(probabilities: Floats, targets: Ints) -> Floats:
    """Weights on the scores that give the log-odds of each target's likeliest sense against its rivals.

    Rivals count by the cube root of their probability. Otherwise a sense that the context has
    ruled out would count for nothing, and the word that ruled it out would be no clue.
    """
    is_best = best_within(probabilities, targets) == np.arange(len(targets))
    weights = np.cbrt(probabilities) * ~is_best
    rivals = np.bincount(targets, weights)[targets]
    return np.where(is_best, rivals > 0, -weights / np.maximum(rivals, 1e-30)).astype(np.float32)
