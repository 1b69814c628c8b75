"""The part of a sense's prior that depends on how its word is written."""

from collections.abc import Sequence

import numpy as np

from polyseme.core.arrays import Floats, Ints
from polyseme.text.contexts import Contexts
from polyseme.wordnet.compilation import LETTERS
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.entries import ITSELF, OTHER_LEMMA, READINGS, WordSenses

SITUATIONS = 3 * READINGS
"""Which reading a sense belongs to, and whether WordNet capitalises it while the text does or does not."""


# Enough for the grammar's "will fell" to outweigh how much commoner "fall" is.
_RIVAL_VERB = -5.0


def with_rival_verbs(situation_prior: Floats) -> Floats:
    """Set the prior of a verb's second lemma, such as the "lie" of "lay", where training has not learned one."""
    prior = situation_prior.copy()
    rivals = prior[LETTERS.index("v"), 3 * ITSELF : 3 * (OTHER_LEMMA + 1)]
    if not rivals.any():
        rivals[:] = _RIVAL_VERB
    return prior


def situations(wordnet: WordNet, contexts: Contexts, choices: Sequence[WordSenses]) -> Ints:
    """A number below SITUATIONS for each sense of each choice. 0 is the usual one."""
    sizes = [len(choice.senses) for choice in choices]
    senses = np.concatenate([choice.senses for choice in choices])
    case = wordnet.capitalised[senses] * (1 + np.repeat(contexts.capitalised, sizes))
    numbers: Ints = case + 3 * np.concatenate([choice.readings for choice in choices])
    return numbers
