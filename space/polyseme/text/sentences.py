"""Cutting tokens into sentences by punctuation alone, so that only those with a target are parsed.

The cut is cautious. Where it leaves two sentences together, the parser parts them.
"""

import numpy as np

from polyseme.core.arrays import Ints, Mask
from polyseme.core.kernels import kernel

# Traits of a token, as bits.
WORD = 1
STOP_MARK = 2
CLOSER = 4
NO_SPACE_BEFORE = 8
NO_SPACE_AFTER = 16
STARTS_LOWER = 32
HAS_LOWER = 64
ALL_UPPER = 128
PAUSE = 256

LONGEST_SENTENCE = 200

_CLITICS = ("'s", "n't", "'re", "'ve", "'ll", "'d", "'m")
_MARKS = {
    **dict.fromkeys([".", "!", "?", "。", "！", "？"], STOP_MARK | NO_SPACE_BEFORE),
    **dict.fromkeys([",", ";", ":"], PAUSE | NO_SPACE_BEFORE),
    **dict.fromkeys([")", "]"], CLOSER | NO_SPACE_BEFORE),
    **dict.fromkeys(['"', "'"], CLOSER),
    **dict.fromkeys(["(", "[", "$", "£"], NO_SPACE_AFTER),
    **dict.fromkeys(["%", *_CLITICS], NO_SPACE_BEFORE),
}


def traits(word: str) -> int:
    """The bits that describe a token: what kind of mark it is, or whether it is a word, and its case."""
    return (
        _MARKS.get(word, 0)
        | WORD * (word.isalnum() or any(map(str.isalnum, word)))
        | STARTS_LOWER * word[0].islower()
        | HAS_LOWER * (word != word.upper())
        | ALL_UPPER * word.isupper()
    )


@kernel
def sentence_bounds(traits: Ints, spaced: Mask, opens_paragraph: Mask) -> Ints:
    """The first token of each sentence, followed by the number of tokens."""
    bounds = [0]
    ended = False
    pause = 0
    for at in range(1, len(traits)):
        before = traits[at - 1]
        ended = before & STOP_MARK != 0 or (ended and before & CLOSER != 0)
        if before & (PAUSE | STOP_MARK):
            pause = at
        if opens_paragraph[at] or (ended and spaced[at - 1] and not traits[at] & (STARTS_LOWER | NO_SPACE_BEFORE)):
            bounds.append(at)
            ended = False
        elif at - bounds[-1] >= LONGEST_SENTENCE:
            bounds.append(pause if pause > bounds[-1] + LONGEST_SENTENCE // 2 else at)
    if len(traits):
        bounds.append(len(traits))
    return np.array(bounds)


@kernel
def respace(spaced: Mask, traits: Ints, bounds: Ints) -> None:
    """Give text that was tokenised before, "like this , is n't it ?", the spacing that the parser expects."""
    for at in range(len(traits) - 1):
        spaced[at] &= not (traits[at + 1] & NO_SPACE_BEFORE or traits[at] & NO_SPACE_AFTER)
    for end in bounds[1:]:
        spaced[end - 1] = False


@kernel
def in_capitals(traits: Ints, bounds: Ints) -> Mask:
    """Whether each sentence has several words in capitals, and no small letter."""
    found = np.zeros(len(bounds) - 1, np.bool_)
    for sentence in range(len(found)):
        lower = upper = 0
        for own in traits[bounds[sentence] : bounds[sentence + 1]]:
            lower, upper = lower + (own & HAS_LOWER != 0), upper + (own & ALL_UPPER != 0)
        found[sentence] = not lower and upper > 1
    return found
