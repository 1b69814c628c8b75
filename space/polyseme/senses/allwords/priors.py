"""The part of a sense's prior that depends on how its word is written."""

from collections.abc import Sequence

import numpy as np

from polyseme.arrays import Ints
from polyseme.lexicon.wordnet import WordNet
from polyseme.senses.allwords.entries import READINGS, Choice
from polyseme.vectors.context import Contexts

SITUATIONS = 3 * READINGS
"""Which reading a sense belongs to, and whether WordNet capitalises it while the text does or does not."""


def situations(wordnet: WordNet, contexts: Contexts, choices: Sequence[Choice]) -> Ints:
    """A number below SITUATIONS for each sense of each choice. 0 is the usual one."""
    sizes = [len(choice.senses) for choice in choices]
    senses = np.concatenate([choice.senses for choice in choices])
    case = wordnet.capitalised[senses] * (1 + np.repeat(contexts.capitalised, sizes))
    numbers: Ints = case + 3 * np.concatenate([choice.readings for choice in choices])
    return numbers
