"""The student's body over a batch of sentences, and what each token sent to each other one."""

from dataclasses import dataclass

import numpy as np

from polyseme.core.arrays import Floats, Ints, bounds_of, ranges
from polyseme.core.graphs import Graph
from polyseme.core.kernels import kernel
from polyseme.core.terms import Terms
from polyseme.text.tokens import Tokens

_ROWS_AT_ONCE = 512
_EXPLAINING = ("attention", "values", "to_right", "to_left")


@dataclass(frozen=True)
class SentenceStates:
    """Sentences lie end to end in `embedded` and `states`, each padded, in groups of one length."""

    tokens: Tokens
    first_rows: Ints
    """For each sentence of `tokens` that was read."""
    embedded: Floats
    states: Floats
    group_bounds: Ints
    explaining: list[list[Floats]]
    """For each group, the outputs that explain it, if they were asked for."""

    def rows_of(self, tokens: Ints) -> Ints:
        sentences = self.tokens.sentence_of[tokens]
        rows: Ints = self.first_rows[sentences] + tokens - self.tokens.sentence_bounds[sentences]
        return rows

    def attribute(self, heads: Ints, directions: Floats) -> Terms:
        """What each token of its sentence added to a head's final state, along that head's direction."""
        rows, sentences, bounds = self.rows_of(heads), self.tokens.sentence_of[heads], self.tokens.sentence_bounds
        target, token = ranges(bounds[sentences], bounds[sentences + 1])
        shares, share_bounds = np.zeros(len(token), np.float32), bounds_of(bounds[sentences + 1] - bounds[sentences])
        for first, end, (attention, values, to_right, to_left) in zip(
            self.group_bounds, self.group_bounds[1:], self.explaining, strict=False
        ):
            own = np.flatnonzero((first <= rows) & (rows < end))
            _add_shares(attention, values, to_right, to_left, own, rows - first, directions, share_bounds, shares)
        return Terms(target, token, shares)


def padded_lengths(sizes: Ints) -> Ints:
    """A sentence's padding depends on it alone. Its sums then run in one order, and round alike in any batch."""
    step = np.where(sizes <= 32, 2, np.where(sizes <= 64, 4, 8))
    lengths: Ints = -(-sizes // step) * step
    return lengths


def read_sentences(body: Graph, tokens: Tokens, sentences: Ints, vectors: Floats, explain: bool) -> SentenceStates:
    """`vectors` has a row for each token of `sentences`, in order."""
    sizes = tokens.sentence_bounds[sentences + 1] - tokens.sentence_bounds[sentences]
    lengths = padded_lengths(sizes)
    order = np.argsort(lengths, kind="stable")
    row_bounds, first_rows = bounds_of(lengths[order]), np.zeros(len(tokens.sentence_bounds), np.int64)
    first_rows[sentences[order]] = row_bounds[:-1]
    rows = ranges(first_rows[sentences], first_rows[sentences] + sizes)[1]
    embedded, is_token = np.zeros((row_bounds[-1], vectors.shape[1]), np.float32), np.zeros(row_bounds[-1], np.float32)
    embedded[rows], is_token[rows] = vectors, 1
    # A group ends where the length changes, or where it would outgrow the processor's cache.
    firsts = np.flatnonzero(np.diff(lengths[order] + row_bounds[:-1] // _ROWS_AT_ONCE, prepend=-1))
    group_bounds, states, explaining = np.append(row_bounds[firsts], row_bounds[-1]), np.empty_like(embedded), []
    for length, first, end in zip(lengths[order][firsts].tolist(), group_bounds, group_bounds[1:], strict=False):
        final, *own = body(
            ["states", *_EXPLAINING * explain],
            embedded=embedded[first:end].reshape(-1, length, embedded.shape[1]),
            is_token=is_token[first:end].reshape(-1, length),
        )
        states[first:end] = final.reshape(end - first, -1)
        explaining.append(own)
    return SentenceStates(tokens, first_rows, embedded, states, group_bounds, explaining)


@kernel
def _add_shares(
    attention: Floats,
    values: Floats,
    to_right: Floats,
    to_left: Floats,
    targets: Ints,
    rows: Ints,
    directions: Floats,
    bounds: Ints,
    shares: Floats,
) -> None:
    """A token's share is its attention weight × (its value - the mean value under that attention) · the direction."""
    layers, _, heads, length, _ = attention.shape
    width, products = values.shape[3] // heads, np.empty(length, np.float32)
    for target in targets:
        sentence, place = divmod(rows[target], length)
        direction, own = directions[target], shares[bounds[target] : bounds[target + 1]]
        for layer in range(layers):
            for head in range(heads):
                weights, part, mean = attention[layer, sentence, head, place], direction[head * width :], np.float32(0)
                for token in range(len(own)):
                    products[token] = _dot(values[layer, sentence, token, head * width : (head + 1) * width], part)
                    mean += weights[token] * products[token]
                for token in range(len(own)):
                    own[token] += weights[token] * (products[token] - mean)
        if place > 0:
            own[place - 1] += _dot(to_right[sentence, place - 1], direction)
        if place + 1 < len(own):
            own[place + 1] += _dot(to_left[sentence, place + 1], direction)


@kernel
def _dot(one: Floats, other: Floats) -> np.float32:
    total = np.float32(0)
    for at in range(len(one)):
        total += one[at] * other[at]
    return total
