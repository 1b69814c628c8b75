"""A short dense vector for a word in its context, whose plain cosine compares any two uses."""

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints, unit
from polyseme.core.tables import Table
from polyseme.core.terms import Terms, pool
from polyseme.features.dense_blocks import near, paths, word
from polyseme.features.sense_blocks import SenseDistributions, sense_glosses
from polyseme.store.fitted import Weights
from polyseme.text.contexts import Contexts
from polyseme.wordnet.glosses import RINGS

TOPIC_WIDTH, SENSE_WIDTH = 192, 64
WIDTH = TOPIC_WIDTH + SENSE_WIDTH


def topics(contexts: Contexts, senses: SenseDistributions | None, weights: Weights) -> Floats:
    """In the topical space: the word, its context, and the gloss that it is expected to have."""
    contexts = senses.contexts if senses else contexts
    context = unit(near(contexts)[0].vectors + paths(contexts)[0].vectors)
    total = weights["word"] * word(contexts)[0].vectors + weights["context"] * context
    if senses:
        rings = sense_glosses(senses).vectors.reshape(len(contexts), RINGS, -1)
        total += weights["gloss"] * unit(rings[:, :2].sum(axis=1))
    return unit(total)


def compact_vectors(topic: Floats, senses: SenseDistributions | None, weights: Weights) -> Floats:
    """The leading dimensions of the topic, and then a random code for each sense, by the root of its probability."""
    vectors, leading = np.zeros((len(topic), WIDTH), np.float32), topic[:, :TOPIC_WIDTH]
    vectors[:, : leading.shape[1]] = unit(leading)
    if senses:
        terms = Terms(senses.target, np.arange(len(senses.target)), np.sqrt(senses.probabilities))
        codes = pool(terms, None, Table(_codes(senses.synsets), 1), len(topic))
        vectors[:, TOPIC_WIDTH:] = weights["sense"] * unit(codes)
    return unit(vectors)


def _codes(synsets: Ints) -> Array:
    """64 signs for each synset, from the bits of a hash of its number, so that they never change."""
    mixed = (synsets.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for _ in range(2):
        mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    signs: Array = np.unpackbits(mixed.astype("<u8").view(np.uint8)).reshape(-1, SENSE_WIDTH).view(np.int8) * 2 - 1
    return signs
