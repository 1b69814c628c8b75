"""The kinds of feature block. Each has a unit-length row for each target, and attributes a score to tokens."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints, lengths
from polyseme.core.tables import AnyTable
from polyseme.core.terms import Terms, plain_terms, pool, project, removal
from polyseme.text.contexts import Contexts

NO_TERMS = plain_terms(np.zeros(0, np.int64), np.zeros(0, np.int64))


class DenseBlock(Protocol):
    @property
    def vectors(self) -> Floats:
        """One unit row for each target."""

    def attribute(self, directions: Floats) -> list[Terms]:
        """How much each token adds to the product of its target's row with that target's direction."""


class NormalisedBlock:
    """Any vectors, scaled to length 1. `attribute_raw` attributes the unscaled ones; without it, no token is a clue."""

    def __init__(self, raw: Floats, attribute_raw: Callable[[Floats], list[Terms]] | None = None) -> None:
        self._lengths, self._attribute_raw = lengths(raw)[:, None], attribute_raw
        self.vectors = raw / self._lengths

    def attribute(self, directions: Floats) -> list[Terms]:
        if not self._attribute_raw:
            return []
        # A change along a row itself is undone by the scaling.
        along = np.einsum("ij,ij->i", directions, self.vectors)[:, None]
        return self._attribute_raw((directions - along * self.vectors) / self._lengths)


class PooledBlock(NormalisedBlock):
    """A weighted sum of tokens' rows in a table. A token's attribution is the effect of removing it."""

    def __init__(self, contexts: Contexts, terms: Terms, table: AnyTable) -> None:
        self._terms, self._rows, self._table = terms, contexts.parsed.rows, table
        super().__init__(pool(terms, self._rows, table, len(contexts)))

    def attribute(self, directions: Floats) -> list[Terms]:
        effects = removal(self._terms, self._rows, self._table, self.vectors, self._lengths, directions)
        return [self._terms._replace(weight=effects)]


def token_vector_block(contexts: Contexts, token_vectors: Floats, type_vectors: Floats, clues: Terms) -> DenseBlock:
    """The square root of token vectors, which keeps their few large values from drowning the rest."""
    roots, parsed = np.sqrt(token_vectors), contexts.parsed

    def attribute(directions: Floats) -> list[Terms]:
        by_clue_row = directions * type_vectors / np.maximum(2 * roots, np.float32(1e-6))
        return [clues._replace(weight=project(clues, parsed.rows, parsed.space.ppmi, by_clue_row))]

    return NormalisedBlock(roots, attribute)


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
