"""How each token is capitalised, set against the rest of its sentence."""

from operator import itemgetter

import numpy as np

from polyseme.core.arrays import Ints
from polyseme.text.tokens import Tokens

LOWER, CAPITAL, OPENING_CAPITAL, IN_TITLE, ALL_CAPITALS, IN_LOWER_TEXT = range(SHAPES := 6)

_TITLE_SHARE = 0.7
_TITLE_WORDS = 3


def word_shapes(tokens: Tokens) -> Ints:
    """A capital says little at a sentence's start or in a headline, and its lack says little where there is none."""
    capital = np.fromiter(map(str.isupper, map(itemgetter(0), tokens.words)), np.bool_, len(tokens))
    sentence, count = tokens.sentence_of, len(tokens.sentence_bounds) - 1
    capitals, words = np.bincount(sentence, capital, count), np.bincount(sentence, tokens.is_word, count)
    before: Ints = np.cumsum(tokens.is_word) - tokens.is_word
    shapes = np.where(before == before[tokens.sentence_bounds[sentence]], OPENING_CAPITAL, CAPITAL)
    shapes[((capitals >= _TITLE_SHARE * words) & (words >= _TITLE_WORDS))[sentence]] = IN_TITLE
    shapes[[at for at in np.flatnonzero(capital).tolist() if tokens.words[at][1:].isupper()]] = ALL_CAPITALS
    return np.where(capital, shapes, np.where(capitals[sentence] > 0, LOWER, IN_LOWER_TEXT))
