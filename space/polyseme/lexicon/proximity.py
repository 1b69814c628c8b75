"""Lin's (1998) similarity over window contexts, which needs no parser.

A word's features are its row of positive pointwise mutual information (PPMI).
"""

from collections.abc import Sequence

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints
from polyseme.core.kernels import kernel
from polyseme.lexicon.thesaurus import Neighbours, nearest


class Proximity:
    """A thesaurus over the rows of a quantised PPMI matrix. Words are known by their rows."""

    def __init__(self, forms: Sequence[str], columns: Sequence[str], codes: Array) -> None:
        self.forms, self._columns, self._codes = forms[: len(codes)], columns, codes
        self.row_of = {form: row for row, form in enumerate(self.forms)}

    def neighbours(self, row: int, candidates: Ints, count: int) -> Neighbours:
        found = nearest(_lin(self._codes, row, candidates), count)
        return Neighbours(candidates[found.numbers], found.scores)

    def shared(self, row: int, other: int, count: int) -> list[str]:
        """The context words that add most to the similarity of two rows."""
        both = np.minimum(self._codes[row], self._codes[other]).astype(np.float32)
        return [self._columns[column] for column in nearest(both, count).numbers.tolist()]


@kernel
def _lin(codes: Array, row: int, candidates: Ints) -> Floats:
    """For each candidate: both words' weights on the features that they share, over all their weights.

    >>> _lin(np.array([[1, 1, 0], [2, 0, 2]], np.uint8), 0, np.array([1])).tolist()
    [0.5]
    """
    ours = codes[row]
    similarities, our_total = np.zeros(len(candidates), np.float32), ours.sum()
    for at in range(len(candidates)):
        theirs, shared, total = codes[candidates[at]], np.int32(0), np.int32(0)
        for column in range(len(ours)):
            one, other = np.int32(ours[column]), np.int32(theirs[column])
            shared = np.int32(shared + (one + other if min(one, other) else 0))
            total = np.int32(total + other)
        similarities[at] = (candidates[at] != row) * shared / max(our_total + total, 1)
    return similarities
