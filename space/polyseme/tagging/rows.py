"""The rows of an answer, from any tagger's prediction: ranked senses, the threshold, and the clues."""

from itertools import repeat

import numpy as np

from polyseme.core.arrays import Floats, Ints, best_within, group_bounds, owners, rounded
from polyseme.core.terms import joined
from polyseme.schema.results import Disambiguation
from polyseme.schema.results.columns import Labels, Lists, Records, Senses
from polyseme.tagging.protocol import Prediction, Tagger
from polyseme.vectors.explanations import strongest_clues


def build_rows(
    tagger: Tagger, prediction: Prediction, *, top: int, min_probability: float, max_novelty: float, explain: bool
) -> Records[Disambiguation]:
    count, ambiguous = len(prediction.fallbacks), np.array(prediction.ambiguous, np.int64)
    target, numbers, probabilities = _ranked(prediction, ambiguous, top)
    senses = Senses(tagger.describe if explain else tagger.describe_briefly, numbers, probabilities)
    bounds, clues = group_bounds(target, count), Lists.empty(count)
    if (found := prediction.distributions) and explain:
        attributions = joined(found.attribute(log_odds_weights(found.probabilities, found.target)))
        own = strongest_clues(found.contexts, attributions)
        clues = Lists(own.items, group_bounds(ambiguous[owners(own.bounds)], count))
    is_answered = (bounds[:-1] < bounds[1:]) & (np.append(probabilities, 0)[bounds[:-1]] >= min_probability)
    is_answered[[at for at, novelty in prediction.novelty.items() if novelty > max_novelty]] = False
    return Records(
        Disambiguation,
        *prediction.batch.row_fields(),
        Labels(senses, np.where(is_answered, bounds[:-1], -1)),
        Lists(senses, bounds),
        clues,
        prediction.fallbacks,
        *(
            list(map(own.get, range(count)))
            for own in (prediction.name_types, prediction.name_probabilities, prediction.novelty)
        ),
    )


def _ranked(prediction: Prediction, ambiguous: Ints, top: int) -> tuple[Ints, Ints, Floats]:
    """Each target's likeliest senses, end to end: their targets, their numbers and their probabilities."""
    certain = prediction.certain
    target, senses = (np.fromiter(own, np.int64, len(certain)) for own in (certain, certain.values()))
    probabilities = 1 - np.fromiter(map(prediction.doubts.get, certain, repeat(0)), np.float64, len(certain))
    if found := prediction.distributions:
        target, senses = np.append(target, ambiguous[found.target]), np.append(senses, found.senses)
        probabilities = np.append(probabilities, found.probabilities)
    # The bits of positive floats are in their order, so one key sorts by target and then by probability.
    order = np.argsort((target << 32) - probabilities.astype(np.float32).view(np.int32), kind="stable")
    target = target[order]
    order = order[is_top := np.arange(len(target)) - group_bounds(target, len(prediction.fallbacks))[target] < top]
    return target[is_top], senses[order], rounded(probabilities[order])


def log_odds_weights(probabilities: Floats, targets: Ints) -> Floats:
    """Weights on the scores that give the log-odds of each target's likeliest sense against its rivals.

    Rivals count by the cube root of their probability. Otherwise a sense that the context has
    ruled out would count for nothing, and the word that ruled it out would be no clue.
    """
    is_best = best_within(probabilities, targets) == np.arange(len(targets))
    weights = np.cbrt(probabilities) * ~is_best
    rivals = np.bincount(targets, weights)[targets]
    return np.where(is_best, rivals > 0, -weights / np.maximum(rivals, 1e-30)).astype(np.float32)
