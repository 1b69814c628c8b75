"""Selectional preferences as a cut across WordNet's tree, by minimum description length (Li and Abe 1998)."""

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Floats, Ints, Mask
from polyseme.core.kernels import kernel
from polyseme.lexicon.preferences.classes import NounClasses
from polyseme.wordnet.hierarchy import Hierarchy


def tree_cut_classes(tree: Hierarchy, synsets: sparse.csr_array, counts: Ints) -> NounClasses:
    """The classes of the best cut. Each noun's count is shared evenly among its synsets."""
    senses = np.diff(synsets.indptr)
    nodes = np.unique(tree.ancestors[synsets.indices].indices)
    nodes = nodes[np.argsort(-tree.depths[nodes], kind="stable")]
    place = np.full(len(tree.parents) + 1, -1)
    place[nodes] = np.arange(len(nodes))
    parents, leaf = place[tree.parents[nodes]], place[synsets.indices]
    own = np.bincount(leaf, np.repeat(counts / np.maximum(senses, 1), senses), len(nodes)).astype(np.float64)
    whole = tree_cut(parents, own, tree.leaves[nodes], tree.branches[nodes])[0]
    # A leaf belongs to its highest ancestor that is kept whole, or else to itself.
    owner, above = leaf, leaf
    while (above >= 0).any():
        owner, above = np.where((above >= 0) & whole[above], above, owner), np.where(above >= 0, parents[above], -1)
    chosen, row = np.unique(owner, return_inverse=True)
    shares = np.repeat(1 / np.maximum(senses, 1), senses)
    holds = sparse.csr_array((shares, (row, np.repeat(np.arange(len(counts)), senses))), (len(chosen), len(counts)))
    return NounClasses(nodes[chosen], holds @ counts / max(own.sum(), 1), holds, holds)


@kernel
def tree_cut(parents: Ints, own_counts: Floats, leaves: Ints, branches: Ints) -> tuple[Mask, Floats]:
    """The cut with the shortest description, in a tree whose children are listed before their parents.

    Only nodes with a count at or below them are listed. `branches` is each node's full number of children, and
    `leaves` its number of leaves. `own_counts` belong to a leaf directly under the node.

    Gives whether each node is best kept as one class, and the cost in bits of its best cut: the data's length,
    plus half of log |S| for each class, where |S| is the sum of the counts. Two leaves with equal counts are
    best merged:

    >>> sizes = np.array([1, 1, 2])
    >>> whole, costs = tree_cut(np.array([2, 2, -1]), np.array([8.0, 8, 0]), sizes, sizes)
    >>> bool(whole[2]), round(float(costs[2]), 2)
    (True, 18.0)
    """
    total = max(own_counts.sum(), 1e-30)
    parameter = np.log2(max(total, 2.0)) / 2
    counts, whole = own_counts.copy(), np.ones(len(parents), np.bool_)
    costs = branches * parameter - own_counts * np.log2(np.maximum(own_counts, 1e-30) / total)
    for node in range(len(parents)):
        split = costs[node]
        costs[node] = parameter - counts[node] * np.log2(max(counts[node], 1e-30) / total / leaves[node])
        if split < costs[node] - 1e-9:
            costs[node], whole[node] = split, False
        parent = parents[node]
        if parent >= 0:
            counts[parent] += counts[node]
            costs[parent] += costs[node] - parameter
    return whole, costs
