"""How sure a word's only sense is. The word may have another, which the inventory lacks."""

import numpy as np

from polyseme.core.arrays import Floats, Ints, sigmoid
from polyseme.core.terms import plain_terms, project
from polyseme.encoders.fast.inputs import near_words
from polyseme.encoders.inventory import SenseInventory
from polyseme.store.fitted import Weights
from polyseme.text.contexts import Contexts
from polyseme.wordnet.glosses import RINGS


def lone_sense_features(inventory: SenseInventory, contexts: Contexts, senses: Ints) -> dict[str, Floats]:
    """How like the words around each target are to its sense's glosses, and how well attested that sense is."""
    wordnet = inventory.wordnet
    terms = plain_terms(np.arange(len(senses)), wordnet.nearest[wordnet.synsets[senses]])
    return {
        "gloss": project(terms, None, inventory.glosses, np.tile(near_words(contexts)[1], RINGS)),
        "tagged": np.log1p(wordnet.tagged[senses]),
    }


def doubts(inventory: SenseInventory, contexts: Contexts, senses: Ints, weights: Weights) -> Floats:
    """For each target, the probability that its one sense is not the one meant: a logistic regression."""
    features = lone_sense_features(inventory, contexts, senses)
    return sigmoid(weights["constant"] + sum(weights[name] * values for name, values in features.items()))
