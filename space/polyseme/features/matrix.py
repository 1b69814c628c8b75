"""Contexts as feature vectors: the blocks of a recipe, weighted and set side by side."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Array, Floats, Ints, bounds_of, find_keys, ranges
from polyseme.core.terms import Terms, joined
from polyseme.features.blocks import NO_TERMS, DenseBlock
from polyseme.features.dense_blocks import DENSE_BLOCKS, SPARSE_BLOCKS, Describer, Recipe
from polyseme.schema.requests import ClueOptions
from polyseme.text.contexts import Contexts
from polyseme.text.parser import hashes


@dataclass(frozen=True)
class Features:
    """A dense row for each target, and its named features: `keys` and `values` within `bounds`."""

    dense: Floats
    bounds: Ints
    keys: Array
    values: Floats

    def __len__(self) -> int:
        return len(self.dense)

    def entries(self, rows: Ints) -> tuple[Ints, Ints]:
        """The named features of some rows: each one's place in `rows`, and its place in `keys`."""
        return ranges(self.bounds[rows], self.bounds[rows + 1])

    def take(self, rows: Ints) -> "Features":
        """A run of rows is not copied."""
        if np.array_equal(rows, np.arange(len(self))):
            return self
        is_run = len(rows) and (np.diff(rows) == 1).all()
        entries, bounds = self.entries(rows)[1], bounds_of(np.diff(self.bounds)[rows])
        dense = self.dense[rows[0] : rows[-1] + 1] if is_run else self.dense[rows]
        return Features(dense, bounds, self.keys[entries], self.values[entries])

    def named(self, vocabulary: Array) -> sparse.csr_array:
        """The named features as columns in the order of `vocabulary`, which is sorted. Others are dropped."""
        columns, known = find_keys(vocabulary, self.keys)
        bounds = bounds_of(known.view(np.int8))[self.bounds]
        return sparse.csr_array((self.values[known], columns[known], bounds), (len(self), len(vocabulary)))

    @staticmethod
    def drain(parts: list["Features"], order: Ints | None = None) -> "Features":
        """Join batches, with their rows in `order`, emptying `parts` on the way so that no row is held twice."""
        end = sum(map(len, parts))
        order = np.arange(end) if order is None else order
        named = Features(
            np.empty((end, 0), np.float32),
            bounds_of(np.concatenate([np.diff(part.bounds) for part in parts])),
            np.concatenate([part.keys for part in parts]),
            np.concatenate([part.values for part in parts]),
        ).take(order)
        # Rows that `order` leaves out all land in one spare row.
        dense, places = np.empty((len(order) + 1, parts[0].dense.shape[1]), np.float32), np.full(end, len(order))
        places[order] = np.arange(len(order))
        while parts:
            rows = parts.pop().dense
            dense[places[end - len(rows) : end]], end = rows, end - len(rows)
        return replace(named, dense=dense[:-1])


class Description:
    """The product of two rows is the weighted mean, over the blocks, of their cosines."""

    def __init__(
        self, contexts: Contexts, recipe: Recipe, clues: ClueOptions, given: Mapping[str, list[DenseBlock]]
    ) -> None:
        """`given` are blocks that were made elsewhere."""
        self._size = len(contexts)
        describer, total = Describer(contexts, clues), sum(recipe.values())
        self._dense: list[tuple[DenseBlock, float]] = []
        terms, keys = [NO_TERMS], [np.zeros(0, np.int64)]
        for name, weight in recipe.items():
            if name in SPARSE_BLOCKS:
                named = SPARSE_BLOCKS[name](contexts)
                terms.append(named.terms._replace(weight=named.values * (weight / total) ** 0.5))
                keys.append(named.keys ^ hashes([name])[0])
            else:
                parts = given.get(name) or DENSE_BLOCKS[name](describer)
                self._dense += [(part, (weight / total / len(parts)) ** 0.5) for part in parts]
        every = joined(terms)
        order = np.argsort(every.target, kind="stable")
        self._named, self._keys = every.where(order), np.concatenate(keys)[order]
        self._columns = bounds_of([block.vectors.shape[1] for block, _ in self._dense])

    @cached_property
    def features(self) -> Features:
        dense = np.empty((self._size, self._columns[-1]), np.float32)
        for at, (block, scale) in enumerate(self._dense):
            np.multiply(block.vectors, scale, out=dense[:, self._columns[at] : self._columns[at + 1]])
        bounds = bounds_of(np.bincount(self._named.target, minlength=self._size))
        return Features(dense, bounds, self._keys, self._named.weight)

    def credit(self, dense_gradient: Floats, named_gradient: Floats) -> Terms:
        """What each token adds to a score whose gradient by the features is given. Tokens may repeat."""
        credits = [self._named.times(named_gradient)]
        for at, (block, scale) in enumerate(self._dense):
            credits += block.credit(dense_gradient[:, self._columns[at] : self._columns[at + 1]] * scale)
        return joined(credits)
