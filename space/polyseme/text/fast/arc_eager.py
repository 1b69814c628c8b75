"""Greedy arc-eager parsing, with the non-monotonic repair moves that spaCy's parser is trained for.

A state is a stack and a buffer of tokens. Both lie in one array: the stack at its start, and the buffer at its end.
"""

from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Floats, Ints
from polyseme.core.kernels import kernel

KINDS = "SDLRB"
"""spaCy's letter for each kind of move."""
_SHIFT, _REDUCE, _LEFT_ARC, _RIGHT_ARC, _BREAK = range(len(KINDS))


class MoveScorer(NamedTuple):
    """The layers above the tokens' features. `lower` has what each slot adds when it is empty, and then a bias."""

    lower: Floats
    upper: Floats
    upper_bias: Floats


@kernel
def parse(features: Floats, bounds: Ints, kinds: Ints, scorer: MoveScorer) -> tuple[Ints, Ints]:
    """Each token's head and the move that attached it, or -1. `features` has a row for each token in each slot."""
    size = len(features)
    line, heads, moves = np.arange(size), np.full(size, -1), np.full(size, -1)
    # These have a last entry for the token -1, which is none.
    last_left, last_right, earlier_sibling = np.full(size + 1, -1), np.full(size + 1, -1), np.full(size + 1, -1)
    opens_sentence, was_put_back = np.zeros(size + 1, np.bool_), np.zeros(size + 1, np.bool_)
    slots, is_allowed = np.empty(features.shape[1], np.int64), np.empty(len(KINDS), np.bool_)
    hidden, scores = np.empty(features.shape[2], np.float32), np.empty(len(scorer.upper_bias), np.float32)
    for sentence in range(len(bounds) - 1):
        bottom, end = bounds[sentence], bounds[sentence + 1]
        height = front = bottom
        while height > bottom or front < end:
            for at in range(2):
                slots[at] = line[front + at] if front + at < end else -1
            for at in range(3):
                slots[2 + at] = line[height - 1 - at] if height - at > bottom else -1
            first, second, top = slots[0], slots[1], slots[2]
            move, kind = -1, _REDUCE
            if first >= 0:
                slots[5], slots[6], slots[7] = last_left[first], last_left[top], last_right[top]
                can_join = top >= 0 and not opens_sentence[first]
                is_allowed[_SHIFT] = top < 0 or (can_join and second >= 0 and not was_put_back[first])
                is_allowed[_REDUCE] = top >= 0
                is_allowed[_LEFT_ARC] = is_allowed[_RIGHT_ARC] = can_join
                is_allowed[_BREAK] = second == first + 1 and not opens_sentence[second]
                _score(slots, features, scorer, hidden, scores)
                best = np.float32(-1e30)
                for at in range(len(kinds)):
                    if scores[at] > best and is_allowed[kinds[at]]:
                        move, best = at, scores[at]
                kind = kinds[move]

            if kind == _BREAK:
                opens_sentence[second] = True
            elif kind == _REDUCE:
                height -= 1
                # A token with no head gets another chance to find one.
                if heads[top] < 0 and height > bottom:
                    front -= 1
                    line[front], was_put_back[top] = top, True
            elif kind == _LEFT_ARC:
                height -= 1
                if heads[top] >= 0:
                    last_right[heads[top]] = earlier_sibling[top]
                heads[top], moves[top], last_left[first], was_put_back[first] = first, move, top, False
            else:
                if kind == _RIGHT_ARC:
                    heads[first], moves[first] = top, move
                    earlier_sibling[first], last_right[top] = last_right[top], first
                line[height] = first
                height, front = height + 1, front + 1
    return heads, moves


@kernel
def _score(slots: Ints, features: Floats, scorer: MoveScorer, hidden: Floats, scores: Floats) -> None:
    """Score every move: sum the features of the tokens in the slots, take the maxout, apply the last layer."""
    lower, upper, width = scorer.lower, scorer.upper, len(scorer.upper)
    for at in range(len(hidden)):
        hidden[at] = lower[len(slots), at]
    for slot in range(len(slots)):
        token = slots[slot]
        feature = lower[slot] if token < 0 else features[token, slot]
        for at in range(len(hidden)):
            hidden[at] += feature[at]
    for at in range(width):
        hidden[at] = max(hidden[at], hidden[width + at])
    for move in range(len(scores)):
        scores[move] = scorer.upper_bias[move]
    # Four hidden units at a time, which spares most of the stores.
    for at in range(0, width, 4):
        a, b, c, d = hidden[at], hidden[at + 1], hidden[at + 2], hidden[at + 3]
        of_a, of_b, of_c, of_d = upper[at], upper[at + 1], upper[at + 2], upper[at + 3]
        for move in range(len(scores)):
            scores[move] += a * of_a[move] + b * of_b[move] + c * of_c[move] + d * of_d[move]
