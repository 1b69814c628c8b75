"""spaCy's transition-based dependency parser, with its own transition system and a faster loop to score moves.

spaCy's own loop takes and drops Python's global lock around every vector that it adds, which is most of its
time.
"""

from functools import cache
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any, cast

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from polyseme.core.arrays import Floats, Ints
from polyseme.core.kernels import kernel
from polyseme.text.fast.int8 import Int8Product

_NEVER = -1e9
_ARC = itemgetter("child", "head", "label")


class Transitions:
    """Parses sentences from their tokens' vectors, which have this `variance`, taking the best move in each state."""

    def __init__(self, nlp: Language, variance: float, stem: Path) -> None:
        self._vocab = nlp.vocab
        self._parser = cast(Any, nlp.get_pipe("parser"))
        self._labels = {nlp.vocab.strings[label]: label for label in self._parser.labels}
        model = self._parser.model
        narrowing, lower, upper = model.layers[0].layers[-1], model.get_ref("lower"), model.get_ref("upper")
        # Piece by piece, so that the maximum runs over neighbouring numbers.
        weights = lower.get_param("W").transpose(3, 0, 2, 1)
        slots, weights = weights.shape[1], weights.reshape(len(weights), -1)
        # The two linear layers are taken as one.
        both = np.vstack([narrowing.get_param("W").T, narrowing.get_param("b")]) @ weights
        self._lower, biases = Int8Product(both[:-1], variance, Path(f"{stem}-lower.h5")), both[-1].reshape(slots, -1)
        absent = lower.get_param("pad")[0].transpose(0, 2, 1).reshape(slots, -1)
        # What each slot adds when it has no token, and then the bias.
        self._lower_rows = np.vstack([absent - biases, lower.get_param("b").T.ravel() + biases.sum(axis=0)])
        self._upper, self._upper_bias = upper.get_param("W").T.copy(), upper.get_param("b").copy()
        self._upper_bias[list(model.attrs["unseen_classes"])] = _NEVER
        self._context_tokens = model.predict([self._doc(1)]).get_token_ids
        self._blank = cache(self._doc)

    def __call__(self, vectors: Floats, bounds: list[int]) -> tuple[Ints, list[str]]:
        """The step from each token to its head, and its dependency label."""
        features = self._lower(vectors).reshape(len(vectors), *self._lower_rows[:-1].shape)
        states = unfinished = self._parser.moves.init_batch(
            [self._blank(end - start) for start, end in pairwise(bounds)]
        )
        advance, weights = self._parser.transition_states, (self._lower_rows, self._upper, self._upper_bias)
        while count := len(unfinished):
            scores = np.empty((count, len(self._upper_bias)), np.float32)
            view = scores.data
            while len(unfinished) == count:
                _score(self._context_tokens(unfinished), features, *weights, scores)
                unfinished = advance(unfinished, view)
        steps, labels = [0] * len(vectors), ["ROOT"] * len(vectors)
        for state, (start, end) in zip(states, pairwise(bounds), strict=True):
            for child, head, label in self._arcs(state, end - start):
                steps[start + child], labels[start + child] = head - child, self._labels[label]
        return np.array(steps), labels

    def _arcs(self, state: Any, size: int) -> list[tuple[int, int, int]]:
        arcs = list(map(_ARC, state.arcs))
        if all(label in self._labels for _, _, label in arcs):
            return arcs
        # Any other label stands for an arc that crosses another, which spaCy must put in its place.
        self._parser.set_annotations([doc := self._doc(size)], [state])
        return [(token.i, token.head.i, token.dep) for token in doc]

    def _doc(self, size: int) -> Doc:
        # The transitions never read a sentence's words, so the vocabulary need not grow.
        return Doc(self._vocab, words=["x"] * size)


@kernel
def _score(tokens: Ints, features: Floats, lower: Floats, upper: Floats, upper_bias: Floats, scores: Floats) -> None:
    """Score every move of each state: sum its tokens' features, take the maxout, apply the last layer."""
    total = np.empty(lower.shape[1], np.float32)
    hidden, second = total[: len(upper)], total[len(upper) :]
    for state in range(len(tokens)):
        for at in range(len(total)):
            total[at] = lower[-1, at]
        for slot in range(tokens.shape[1]):
            token = tokens[state, slot]
            feature = lower[slot] if token < 0 else features[token, slot]
            for at in range(len(total)):
                total[at] += feature[at]
        for at in range(len(hidden)):
            hidden[at] = max(hidden[at], second[at])
        own = scores[state]
        for move in range(len(own)):
            own[move] = upper_bias[move]
        # Four hidden units at a time, which spares most of the stores.
        for at in range(0, len(hidden), 4):
            a, b, c, d = hidden[at], hidden[at + 1], hidden[at + 2], hidden[at + 3]
            of_a, of_b, of_c, of_d = upper[at], upper[at + 1], upper[at + 2], upper[at + 3]
            for move in range(len(own)):
                own[move] += a * of_a[move] + b * of_b[move] + c * of_c[move] + d * of_d[move]
