"""A short dense vector for a word in its context, whose plain cosine compares any two uses."""

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints, unit
from polyseme.core.tables import Table
from polyseme.core.terms import Terms, pool
from polyseme.features.dense_blocks import near, paths, word
from polyseme.features.sense_blocks import SenseDistributions, sense_context, sense_glosses
from polyseme.store.fitted import Weights
from polyseme.text.contexts import Contexts
from polyseme.wordnet.glosses import RINGS

TOPIC_WIDTH, SENSE_WIDTH = 192, 64
WIDTH = TOPIC_WIDTH + SENSE_WIDTH

VERSION = 2
"""Raise it when the same data would give other vectors."""
DEFAULT_BLEND = {"word": 0.4, "context": 0.8, "gloss": 0.8, "encoder": 0.5, "sense": 1.0}
"""Where fitting starts from, and what serves a language that has no encoder."""


Parts = dict[str, Floats]
"""Unit vectors with a row for each target. Without an encoder, there are only `word` and `context`."""


def parts_of(contexts: Contexts, senses: SenseDistributions | None) -> Parts:
    """Topical vectors of the word, its context and its expected gloss; the encoder's; and a code of its senses."""
    contexts = senses.contexts if senses else contexts
    parts = {"word": word(contexts)[0].vectors, "context": unit(near(contexts)[0].vectors + paths(contexts)[0].vectors)}
    if senses:
        rings = sense_glosses(senses).vectors.reshape(len(contexts), RINGS, -1)
        terms = Terms(senses.target, np.arange(len(senses.target)), np.sqrt(senses.probabilities))
        parts["gloss"], parts["encoder"] = unit(rings[:, :2].sum(axis=1)), sense_context(senses).vectors
        parts["sense"] = unit(pool(terms, None, Table(_codes(senses.synsets), 1), len(contexts)))
    return parts


def topics(parts: Parts) -> Floats:
    """In the topical space, where a use can be compared with a bare word."""
    return unit(0.6 * parts["word"] + parts["context"] + parts.get("gloss", 0))


def compact_vectors(parts: Parts, weights: Weights) -> Floats:
    """A weighted sum of the parts' first 192 dimensions, and then a random projection of the senses into 64.

    The topical space and the encoder's are unrelated, so the cross terms of a product nearly cancel.
    """
    vectors = np.zeros((len(parts["word"]), WIDTH), np.float32)
    for name, weight in (weights if "encoder" in parts else DEFAULT_BLEND).items():
        if name in parts:
            first, leading = TOPIC_WIDTH * (name == "sense"), parts[name][:, :TOPIC_WIDTH]
            vectors[:, first : first + leading.shape[1]] += weight * leading
    return unit(vectors)


def _codes(synsets: Ints) -> Array:
    """64 signs for each synset, from the bits of a hash of its number, so that they never change."""
    mixed = (synsets.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for _ in range(2):
        mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    signs: Array = np.unpackbits(mixed.astype("<u8").view(np.uint8)).reshape(-1, SENSE_WIDTH).view(np.int8) * 2 - 1
    return signs
