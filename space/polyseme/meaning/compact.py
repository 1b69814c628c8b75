"""A short dense vector for a word in its context, whose plain cosine compares any two uses."""

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints, unit
from polyseme.core.terms import Terms, pool
from polyseme.features.dense_blocks import Describer
from polyseme.features.sense_blocks import SenseBlocks
from polyseme.schema.requests import ClueOptions
from polyseme.store.space import Table
from polyseme.text.contexts import Contexts
from polyseme.wordnet.glosses import RINGS

TOPIC_WIDTH, SENSE_WIDTH = 192, 64
WIDTH = TOPIC_WIDTH + SENSE_WIDTH

# Chosen on the part of WiC's training set that the all-words model has not seen.
_WORD, _CONTEXT, _GLOSS, _SENSE = 0.6, 1.0, 1.0, 1.0


def topics(contexts: Contexts, judged: SenseBlocks | None) -> Floats:
    """In the topical space: the word, its context, and the gloss that it is expected to have."""
    describer = Describer(judged.contexts if judged else contexts, ClueOptions())
    context = unit(describer.near()[0].vectors + describer.paths()[0].vectors)
    total = _WORD * describer.word()[0].vectors + _CONTEXT * context
    if judged:
        total += _GLOSS * unit(judged.glosses().vectors.reshape(len(contexts), RINGS, -1)[:, :2].sum(axis=1))
    return unit(total)


def compact_vectors(topic: Floats, judged: SenseBlocks | None) -> Floats:
    """The leading dimensions of the topic, and then a random code for each sense, by the root of its probability."""
    vectors, leading = np.zeros((len(topic), WIDTH), np.float32), topic[:, :TOPIC_WIDTH]
    vectors[:, : leading.shape[1]] = unit(leading)
    if judged:
        synsets, target = judged.judgement.candidates.synsets, judged.judgement.target
        terms = Terms(target, np.arange(len(target)), np.sqrt(judged.probabilities))
        vectors[:, TOPIC_WIDTH:] = _SENSE * unit(pool(terms, None, Table(_codes(synsets), 1), len(topic)))
    return unit(vectors)


def _codes(synsets: Ints) -> Array:
    """64 signs for each synset, from the bits of a hash of its number, so that they never change."""
    mixed = (synsets.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for _ in range(2):
        mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    signs: Array = np.unpackbits(mixed.astype("<u8").view(np.uint8)).reshape(-1, SENSE_WIDTH).view(np.int8) * 2 - 1
    return signs
