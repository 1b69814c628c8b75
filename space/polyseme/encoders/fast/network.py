"""The all-words network, forwards and backwards. Training and the search for clues use the same gradients.

A sense's score is context · sense, plus the cosines of the context's topics with the
sense's glosses, each let through by a gate that the context sets, plus a prior.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Floats, Ints, lengths
from polyseme.core.tables import Table
from polyseme.core.terms import Terms, pool, project, removal
from polyseme.encoders.fast.inputs import PLACES, TOPICS, Inputs
from polyseme.wordnet.glosses import RINGS

GATES = TOPICS * RINGS

Weights = Mapping[str, Floats]
"""`passage`, `hidden`, `hidden_bias`, `cues`, `output` and `output_bias`."""
Dropout = Callable[[Floats], Floats]
"""Gives a mask for an array."""

_WIDE = slice(2, TOPICS)


class Candidates(NamedTuple):
    """Each target's senses, end to end: their rows in the table of senses and in that of glosses."""

    target: Ints
    sense_rows: Ints
    synsets: Ints

    def terms(self, weights: Floats) -> Terms:
        return Terms(self.target, np.arange(len(self.target)), weights)


@dataclass(frozen=True)
class Gradients:
    """By the output, the hidden layer before its activation, each place's unit vector, and the topics."""

    output: Floats
    hidden: Floats
    places: Floats
    wide: Floats
    topics: Floats


class Pass:
    """One run over a batch. `words` has a row for each token of `inputs.words`."""

    def __init__(
        self, weights: Weights, words: Table, inputs: Inputs, dropout: tuple[Dropout, Dropout] | None = None
    ) -> None:
        self._weights, self.inputs, self._words = weights, inputs, words
        size = len(inputs.topics)
        self._places = pool(inputs.words, None, words, size * PLACES)
        self._lengths = lengths(self._places)[:, None]
        self._places /= self._lengths
        wide = inputs.topics[:, _WIDE].reshape(-1, len(weights["passage"])) @ weights["passage"]
        self.features = np.hstack([self._places.reshape(size, -1), wide.reshape(size, -1), inputs.states])
        self._kept: Floats | None = None
        if dropout:
            self._kept = dropout[0](self.features)
            self.features *= self._kept
        summed = self.features @ weights["hidden"] + weights["hidden_bias"]
        summed += pool(inputs.cues, None, Table(weights["cues"], 1), size)
        self.hidden, self._slopes = _silu(summed)
        if dropout:
            kept = dropout[1](summed)
            self.hidden *= kept
            self._slopes *= kept
        output = self.hidden @ weights["output"] + weights["output_bias"]
        self.context, self._gates = output[:, :-GATES], output[:, -GATES:].reshape(size, RINGS, TOPICS)

    def scores(self, candidates: Candidates, senses: Table, glosses: Table) -> Floats:
        each = candidates.terms(np.ones(len(candidates.target), np.float32))
        queries = (self._gates @ self.inputs.topics).reshape(len(self.context), -1)
        by_context = project(each, candidates.sense_rows, senses, self.context)
        return by_context + project(each, candidates.synsets, glosses, queries)

    def backward(self, candidates: Candidates, senses: Table, glosses: Table, by_score: Floats) -> Gradients:
        """The gradients of Σ `by_score` × scores."""
        size, terms = len(self.context), candidates.terms(by_score)
        rings = pool(terms, candidates.synsets, glosses, size).reshape(size, RINGS, -1)
        by_gate = (rings @ self.inputs.topics.transpose(0, 2, 1)).reshape(size, -1)
        by_output = np.hstack([pool(terms, candidates.sense_rows, senses, size), by_gate])
        return self.backward_from(by_output, self._gates.transpose(0, 2, 1) @ rings)

    def backward_from(self, by_output: Floats, by_topic: Floats) -> Gradients:
        weights, size = self._weights, len(self.context)
        by_hidden = (by_output @ weights["output"].T) * self._slopes
        places_end = self._places.size // size
        wide_end = self.features.shape[1] - self.inputs.states.shape[1]
        by_feature = by_hidden @ weights["hidden"][:wide_end].T
        if self._kept is not None:
            by_feature *= self._kept[:, :wide_end]
        by_place = by_feature[:, :places_end].reshape(self._places.shape)
        by_wide = by_feature[:, places_end:].reshape(-1, weights["passage"].shape[1])
        by_topic[:, _WIDE] += (by_wide @ weights["passage"].T).reshape(by_topic[:, _WIDE].shape)
        return Gradients(by_output, by_hidden, by_place, by_wide, by_topic)

    def credit(self, gradients: Gradients) -> tuple[Floats, Floats]:
        """How much each word and each cue of the inputs added."""
        words = removal(self.inputs.words, None, self._words, self._places, self._lengths, gradients.places)
        return words, project(self.inputs.cues, None, Table(self._weights["cues"], 1), gradients.hidden)

    def by_sums(self, gradients: Gradients) -> Floats:
        """The gradient by each place's sum, before it was scaled to length 1."""
        along = np.einsum("ij,ij->i", gradients.places, self._places)[:, None]
        by_sum: Floats = (gradients.places - along * self._places) / self._lengths
        return by_sum

    def weight_gradients(self, gradients: Gradients) -> dict[str, Floats]:
        cues, wide = self.inputs.cues, self.inputs.topics[:, _WIDE]
        return {
            "passage": wide.reshape(len(gradients.wide), -1).T @ gradients.wide,
            "hidden": self.features.T @ gradients.hidden,
            "hidden_bias": gradients.hidden.sum(axis=0),
            "cues": pool(cues.transposed(), None, Table(gradients.hidden, 1), len(self._weights["cues"])),
            "output": self.hidden.T @ gradients.output,
            "output_bias": gradients.output.sum(axis=0),
        }


def _silu(summed: Floats) -> tuple[Floats, Floats]:
    """x · sigmoid(1.7 x), which is close to GELU, and its slope."""
    gate = 0.5 + 0.5 * np.tanh(0.85 * summed)
    values = summed * gate
    return values, gate + 1.7 * values * (1 - gate)
