"""spaCy's transition-based dependency parser: its weights, laid out for the compiled loop of `arc_eager.py`."""

from pathlib import Path
from typing import Any, cast

import numpy as np
from spacy.language import Language
from spacy.pipeline._parser_internals.nonproj import DELIMITER, deprojectivize
from spacy.tokens import Doc

from polyseme.core.arrays import Floats, Ints
from polyseme.text.fast import arc_eager
from polyseme.text.fast.int8 import Int8Product

# The moves are padded to a multiple of this, so that no loop over them has a slow remainder.
_LANES = 64


class Transitions:
    """Parses sentences from their tokens' vectors, which have this `variance`, taking the best move in each state."""

    def __init__(self, nlp: Language, variance: float, stem: Path) -> None:
        self._vocab, parser = nlp.vocab, cast(Any, nlp.get_pipe("parser"))
        names: list[str] = list(map(parser.moves.get_class_name, range(parser.moves.n_moves)))
        self._kinds = np.array([arc_eager.KINDS.index(name[0]) for name in names])
        # The last is for a token that no move attached.
        self._labels = np.array([*(name[2:] for name in names), "ROOT"], object)
        self._crosses = np.array([DELIMITER in label for label in self._labels])
        model = parser.model
        narrowing, lower, upper = model.layers[0].layers[-1], model.get_ref("lower"), model.get_ref("upper")
        # Piece by piece, so that the maximum runs over neighbouring numbers.
        weights = lower.get_param("W").transpose(3, 0, 2, 1)
        slots, weights = weights.shape[1], weights.reshape(len(weights), -1)
        # The two linear layers are taken as one.
        both = np.vstack([narrowing.get_param("W").T, narrowing.get_param("b")]) @ weights
        self._lower, biases = Int8Product(both[:-1], variance, Path(f"{stem}-lower.h5")), both[-1].reshape(slots, -1)
        absent, padding = lower.get_param("pad")[0].transpose(0, 2, 1).reshape(slots, -1), (0, -len(names) % _LANES)
        self._scorer = arc_eager.MoveScorer(
            np.vstack([absent - biases, lower.get_param("b").T.ravel() + biases.sum(axis=0)]),
            np.pad(upper.get_param("W"), (padding, (0, 0))).T.copy(),
            np.pad(upper.get_param("b"), padding),
        )

    def __call__(self, vectors: Floats, bounds: Ints) -> tuple[Ints, list[str]]:
        """The step from each token to its head, and its dependency label."""
        features = self._lower(vectors).reshape(len(vectors), *self._scorer.lower[:-1].shape)
        heads, moves = arc_eager.parse(features, bounds, self._kinds, self._scorer)
        steps, labels = (heads - np.arange(len(heads))) * (heads >= 0), self._labels[moves].tolist()
        for after in set(bounds.searchsorted(self._crosses[moves].nonzero()[0], "right").tolist()):
            own = slice(bounds[after - 1], bounds[after])
            steps[own], labels[own] = self._deprojectivized(steps[own], labels[own])
        return steps, labels

    def _deprojectivized(self, steps: Ints, labels: list[str]) -> tuple[list[int], list[str]]:
        """A label with two parts stands for an arc that crosses another, which spaCy puts in its place."""
        # That never reads a sentence's words, so the vocabulary need not grow.
        doc = Doc(self._vocab, words=["x"] * len(labels), heads=(steps + np.arange(len(steps))).tolist(), deps=labels)
        deprojectivize(doc)
        return [token.head.i - token.i for token in doc], [token.dep_ for token in doc]
