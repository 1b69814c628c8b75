"""The kinds of feature block. Each gives unit rows, and can say which tokens pushed a row which way."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints, lengths
from polyseme.core.terms import Terms, plain_terms, pool, project, removal
from polyseme.store.space import Table
from polyseme.text.contexts import Contexts

NO_TERMS = plain_terms(np.zeros(0, np.int64), np.zeros(0, np.int64))


class DenseBlock(Protocol):
    @property
    def vectors(self) -> Floats:
        """One unit row for each target."""

    def credit(self, gradient: Floats) -> list[Terms]:
        """How much each token adds to its target's `vectors` · `gradient`, to first order."""


class Fixed:
    """Vectors that no one token of the context answers for."""

    def __init__(self, raw: Floats) -> None:
        self._lengths = lengths(raw)[:, None]
        self.vectors = raw / self._lengths

    def credit(self, gradient: Floats) -> list[Terms]:
        return []

    def raw_gradient(self, gradient: Floats) -> Floats:
        """Carry a gradient back through the scaling to unit length."""
        along = np.einsum("ij,ij->i", gradient, self.vectors)[:, None]
        raw: Floats = (gradient - along * self.vectors) / self._lengths
        return raw


class Pooled(Fixed):
    """A weighted sum of tokens' rows."""

    def __init__(self, contexts: Contexts, terms: Terms, table: Table) -> None:
        self._terms, self._rows, self._table = terms, contexts.parsed.rows, table
        super().__init__(pool(terms, self._rows, table, len(contexts)))

    def credit(self, gradient: Floats) -> list[Terms]:
        effects = removal(self._terms, self._rows, self._table, self.vectors, self._lengths, gradient)
        return [self._terms._replace(weight=effects)]


class Multiplied(Fixed):
    """The square root of token vectors, which keeps their few large values from drowning the rest."""

    def __init__(self, contexts: Contexts, token_vectors: Floats, type_vectors: Floats, clues: Terms) -> None:
        self._parsed, self._types, self._clues = contexts.parsed, type_vectors, clues
        self._roots = np.sqrt(token_vectors)
        super().__init__(self._roots)

    def credit(self, gradient: Floats) -> list[Terms]:
        by_clue_row = self.raw_gradient(gradient) * self._types / np.maximum(2 * self._roots, np.float32(1e-6))
        moved = project(self._clues, self._parsed.rows, self._parsed.space.ppmi, by_clue_row)
        return [self._clues._replace(weight=moved)]


@dataclass(frozen=True)
class SparseBlock:
    """Features that are present or not, each known by a hash. A term's token is -1 if it has none."""

    terms: Terms
    keys: Array

    @cached_property
    def values(self) -> Floats:
        """The terms' weights, scaled so that each target's have length 1."""
        target, weight = self.terms.target, self.terms.weight
        return (weight / np.sqrt(np.bincount(target, weight * weight))[target]).astype(np.float32)


def first_of_each(targets: Ints, keys: Array) -> Ints:
    """The first entry for each pair of target and key."""
    return np.unique(keys * np.int64(1_000_003) + targets, return_index=True)[1]
