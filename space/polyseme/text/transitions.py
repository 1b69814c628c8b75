"""spaCy's dependency parser, stepped from here: its transition system, with faster scoring.

spaCy's own loop takes and drops the GIL around every vector that it adds, which is most of its time.
"""

from itertools import pairwise
from typing import Any, cast

import numpy as np
from spacy import attrs
from spacy.language import Language
from spacy.tokens import Doc

from polyseme.arrays import Floats, Ints
from polyseme.kernels import kernel

_NEVER = -1e9


class Transitions:
    def __init__(self, nlp: Language) -> None:
        self._vocab = nlp.vocab
        self._parser = cast(Any, nlp.get_pipe("parser"))
        self._labels = {nlp.vocab.strings[label]: label for label in self._parser.labels}
        model = self._parser.model
        narrowing, lower, upper = model.layers[0].layers[-1], model.get_ref("lower"), model.get_ref("upper")
        self._narrowing, self._narrowing_bias = narrowing.get_param("W").T.copy(), narrowing.get_param("b")
        # Piece by piece, so that the maximum runs over neighbouring numbers.
        weights = lower.get_param("W").transpose(3, 0, 2, 1)
        self._lower = np.ascontiguousarray(weights).reshape(len(weights), -1)
        self._lower_bias = lower.get_param("b").T.ravel()
        self._absent = lower.get_param("pad")[0].transpose(0, 2, 1).reshape(weights.shape[1], -1)
        self._upper, self._upper_bias = upper.get_param("W"), upper.get_param("b").copy()
        self._upper_bias[list(model.attrs["unseen_classes"])] = _NEVER
        self._context_tokens = model.predict([Doc(nlp.vocab, words=["x"])]).get_token_ids

    def __call__(self, vectors: Floats, bounds: list[int]) -> tuple[Ints, list[str]]:
        """The step from each token to its head, and its dependency label."""
        # The transitions never read a sentence's words, so the vocabulary need not grow.
        docs = [Doc(self._vocab, words=["x"] * (end - start)) for start, end in pairwise(bounds)]
        features = (vectors @ self._narrowing + self._narrowing_bias) @ self._lower
        features = features.reshape(len(vectors), *self._absent.shape)
        weights = (self._absent, self._lower_bias, self._upper, self._upper_bias)
        states = self._parser.moves.init_batch(docs)
        unfinished = [state for state in states if not state.is_final()]
        while unfinished:
            scores = _scores(self._context_tokens(unfinished), features, *weights)
            unfinished = self._parser.transition_states(unfinished, scores)
        self._parser.set_annotations(docs, states)
        arcs = np.concatenate([doc.to_array([attrs.HEAD, attrs.DEP]) for doc in docs])
        return arcs[:, 0].astype(np.int64), [self._labels[label] for label in arcs[:, 1].tolist()]


@kernel
def _scores(tokens: Ints, features: Floats, absent: Floats, bias: Floats, upper: Floats, upper_bias: Floats) -> Floats:
    """Score every move of each state: sum its tokens' features, take the maxout, apply the last layer."""
    scores = np.empty((len(tokens), len(upper)), np.float32)
    total, hidden = np.empty(len(bias), np.float32), np.empty(upper.shape[1], np.float32)
    for state in range(len(tokens)):
        for at in range(len(total)):
            total[at] = bias[at]
        for slot in range(tokens.shape[1]):
            token = tokens[state, slot]
            feature = absent[slot] if token < 0 else features[token, slot]
            for at in range(len(total)):
                total[at] += feature[at]
        first, second = total[: len(hidden)], total[len(hidden) :]
        for at in range(len(hidden)):
            hidden[at] = max(first[at], second[at])
        for move in range(len(upper)):
            score, weights = upper_bias[move], upper[move]
            for at in range(len(hidden)):
                score += weights[at] * hidden[at]
            scores[state, move] = score
    return scores
