"""Choosing among the senses that an inventory lists for each word: the steps that its taggers share."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from polyseme.core.arrays import Ints
from polyseme.tagging.protocol import Distributions, Prediction
from polyseme.text.batch import Batch
from polyseme.text.contexts import Contexts
from polyseme.text.targets import Target
from polyseme.wordnet.entries import WordSenses

Score = Callable[[Contexts, Sequence[WordSenses]], Distributions]


def predict_among(
    batch: Batch,
    found: Sequence[tuple[Target, WordSenses]],
    score: Score,
) -> Prediction:
    """`found` has each target, perhaps widened to a multiword, and its senses. Only ambiguous ones are scored."""
    contexts = Contexts(batch.contexts.parsed, [target for target, _ in found])
    shown = [
        own if own is wider else own.read_as(wider.lemma, wider.pos)
        for own, wider in zip(batch.contexts.targets, contexts.targets, strict=True)
    ]
    prediction = Prediction(
        replace(batch, contexts=batch.contexts.relabelled(shown)),
        [listed.fallback or fallback for (_, listed), fallback in zip(found, contexts.fallbacks(), strict=True)],
        {at: listed.senses.item() for at, (_, listed) in enumerate(found) if len(listed.senses) == 1},
        [at for at, (_, listed) in enumerate(found) if len(listed.senses) > 1],
    )
    if ambiguous := prediction.ambiguous:
        prediction.distributions = score(contexts.subset(ambiguous), [found[at][1] for at in ambiguous])
    return prediction


def flattened(candidates: Sequence[WordSenses]) -> tuple[Ints, Ints]:
    """Every target's senses end to end: each one's target, and the senses."""
    target = np.repeat(np.arange(len(candidates)), [len(listed.senses) for listed in candidates])
    return target, np.concatenate([listed.senses for listed in candidates])
