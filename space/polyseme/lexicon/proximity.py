"""Lin's (1998) similarity over window contexts, which needs no parser.

A word's features are its row of positive pointwise mutual information (PPMI).
"""

from collections.abc import Callable, Sequence

import numpy as np

from polyseme.core.arrays import Array, Ints
from polyseme.core.kernels import kernel
from polyseme.core.tables import AnyTable, SparseTable
from polyseme.lexicon.thesaurus import Neighbours, nearest


class Proximity:
    """A thesaurus over the rows of a quantised PPMI matrix. Words are known by their rows."""

    def __init__(self, forms: Sequence[str], columns: Sequence[str], ppmi: AnyTable) -> None:
        self.forms, self._columns, self._ppmi = forms[: ppmi.height], columns, ppmi
        self.row_of = {form: row for row, form in enumerate(self.forms)}

    def neighbours(self, row: int, candidates: Ints, count: int, fits: Callable[[str], bool] = bool) -> Neighbours:
        """The nearest of the `candidates` whose form `fits`. That is asked only of the nearest, and so may be slow."""
        ppmi, ours = self._ppmi, self._codes(row)
        if isinstance(ppmi, SparseTable):
            shared, totals = _sparse_overlaps(ours, ppmi.bounds, ppmi.entries.ravel(), candidates)
        else:
            shared, totals = _overlaps(ours, ppmi.codes, candidates)
        # Both words' weights on the features that they share, over all their weights.
        similarities = (candidates != row) * shared / np.maximum(totals + int(ours.sum()), 1)
        sought = count
        while True:
            places, scores = nearest(similarities.astype(np.float32), sought := 2 * sought)
            kept = [at for at, own in enumerate(candidates[places].tolist()) if fits(self.forms[own])][:count]
            if len(kept) == count or len(places) < sought:
                return Neighbours(candidates[places[kept]], scores[kept])

    def shared(self, row: int, other: int, count: int) -> list[str]:
        """The context words that add most to the similarity of two rows."""
        both = np.minimum(self._codes(row), self._codes(other)).astype(np.float32)
        return [self._columns[column] for column in nearest(both, count).numbers.tolist()]

    def _codes(self, row: int) -> Array:
        codes, [place] = self._ppmi.gathered(np.array([row]))
        own: Array = codes[place]
        return own


@kernel
def _overlaps(ours: Array, codes: Array, candidates: Ints) -> tuple[Ints, Ints]:
    """For each candidate: the sum of its codes and ours where both have one, and the sum of all its own.

    >>> [sums.tolist() for sums in _overlaps(np.array([1, 1, 0]), np.array([[2, 0, 2]]), np.array([0]))]
    [[3], [4]]
    """
    overlaps, totals = np.empty(len(candidates), np.int32), np.empty(len(candidates), np.int32)
    for at in range(len(candidates)):
        theirs, shared, total = codes[candidates[at]], np.int32(0), np.int32(0)
        for column in range(len(ours)):
            one, other = np.int32(ours[column]), np.int32(theirs[column])
            shared = np.int32(shared + (one + other if min(one, other) else 0))
            total = np.int32(total + other)
        overlaps[at], totals[at] = shared, total
    return overlaps, totals


@kernel
def _sparse_overlaps(ours: Array, bounds: Ints, entries: Array, candidates: Ints) -> tuple[Ints, Ints]:
    """The same, from the arrays of a `SparseTable`, its entries end to end."""
    overlaps, totals = np.empty(len(candidates), np.int32), np.empty(len(candidates), np.int32)
    # A mask, where a test would be a branch that cannot be predicted.
    has = np.where(ours > 0, 255, 0).astype(np.uint8)
    for at in range(len(candidates)):
        theirs, column = entries[2 * bounds[candidates[at]] : 2 * bounds[candidates[at] + 1]], np.uint64(0)
        shared = total = np.int64(0)
        for entry in range(len(theirs) // 2):
            column += np.uint64(theirs[2 * entry])
            code = np.int64(theirs[2 * entry + 1])
            total += code
            # Only an entry that bridges a long gap is zero, and that is rare.
            if code:
                shared += np.int64(ours[column]) + (code & np.int64(has[column]))
        overlaps[at], totals[at] = shared, total
    return overlaps, totals
