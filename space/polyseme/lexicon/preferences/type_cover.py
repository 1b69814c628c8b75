"""Choosing classes by the noun types that they cover, so that one frequent idiom cannot make a class.

Both the distributional model and that of WordNet's types choose among their candidate classes this way.
"""

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Ints
from polyseme.core.kernels import kernel
from polyseme.lexicon.preferences.classes import NounClasses


def by_types(names: Ints, holds: sparse.csr_array, counts: Ints) -> NounClasses:
    """Choose classes greedily by the types that they cover. A class's probability is its share of the tokens.

    The first class here holds a single noun, so it is not chosen, however common that noun is.

    >>> holds = sparse.csr_array([[1.0, 0, 0], [0, 1, 1]])
    >>> classes = by_types(np.array([7, 8]), holds, np.array([60, 30, 10]))
    >>> classes.names.tolist(), classes.probabilities.tolist()
    ([8], [0.4])
    """
    holders = holds.T.tocsr()
    # SciPy's type of index varies, and each would be compiled apart.
    indexes = (holds.indptr, holds.indices, holders.indptr, holders.indices)
    owner = _greedy_cover(*(index.astype(np.int64) for index in indexes))
    claimed = np.flatnonzero(owner >= 0)
    chosen, place = np.unique(owner[claimed], return_inverse=True)
    claims = sparse.csr_array((np.ones(len(claimed)), (place, claimed)), (len(chosen), len(counts)))
    return NounClasses(names[chosen], claims @ counts / max(counts.sum(), 1), holds[chosen], claims)


@kernel
def _greedy_cover(bounds: Ints, members: Ints, holder_bounds: Ints, holders: Ints) -> Ints:
    """The class that claims each noun, or -1. A class must claim two nouns at least."""
    unclaimed, owner = np.diff(bounds), np.full(len(holder_bounds) - 1, -1)
    for _ in range(len(unclaimed)):
        best = unclaimed.argmax()
        if unclaimed[best] < 2:
            break
        for noun in members[bounds[best] : bounds[best + 1]]:
            if owner[noun] < 0:
                owner[noun] = best
                for holder in holders[holder_bounds[noun] : holder_bounds[noun + 1]]:
                    unclaimed[holder] -= 1
    return owner
