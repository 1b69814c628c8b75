"""Selectional preferences: the classes of noun that a verb takes in one relation, by four models."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Floats, Ints, Mask, bounds_of, find_keys, owners
from polyseme.core.kernels import kernel
from polyseme.lexicon.relations import RELATIONS
from polyseme.lexicon.statistics import Statistics
from polyseme.schema.options import PreferenceModel
from polyseme.wordnet.hierarchy import Hierarchy

CLASS_NEIGHBOURS = 50

# Any two nouns share some hypernym, so a class may lie at most this many steps above its nouns.
_MOST_STEPS_UP = 2
_CACHED = 256


class Classes(NamedTuple):
    """Each class is a noun or a synset. `holds` marks all its nouns, and `claims` those that count for it."""

    names: Ints
    probabilities: Floats
    holds: sparse.csr_array
    claims: sparse.csr_array


class Preference(NamedTuple):
    nouns: Ints
    counts: Ints
    classes: Classes

    def strength(self, noun: int) -> float:
        """The highest probability of a class that holds the noun."""
        places = np.flatnonzero(self.nouns == noun)
        holding = self.classes.holds[:, places].nonzero()[0]
        return float(self.classes.probabilities[holding].max(initial=0))


def by_types(names: Ints, holds: sparse.csr_array, counts: Ints) -> Classes:
    """Choose classes greedily by the types that they cover. A class's probability is its share of the tokens."""
    holders = holds.T.tocsr()
    # SciPy's type of index varies, and each would be compiled apart.
    indexes = (holds.indptr, holds.indices, holders.indptr, holders.indices)
    owner = _greedy_cover(*(index.astype(np.int64) for index in indexes))
    claimed = np.flatnonzero(owner >= 0)
    chosen, place = np.unique(owner[claimed], return_inverse=True)
    claims = sparse.csr_array((np.ones(len(claimed)), (place, claimed)), (len(chosen), len(counts)))
    return Classes(names[chosen], claims @ counts / max(counts.sum(), 1), holds[chosen], claims)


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


@kernel
def tree_cut(parents: Ints, own_counts: Floats, leaves: Ints, branches: Ints) -> tuple[Mask, Floats]:
    """Li and Abe (1998): the cut with the shortest description. Children come before their parents.

    A node has `branches`, some of which are the nodes listed under it. One may be a leaf that holds its
    `own_counts`, and the others were never seen. Gives whether each node is best kept whole, and the
    cost in bits of the best cut of it, with half of log |S| for every class.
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


class Preferences:
    """`general` has the nouns' neighbours, and `corpus` the verb's arguments."""

    def __init__(self, corpus: Statistics, general: Statistics, hierarchy: Callable[[], Hierarchy]) -> None:
        self._corpus, self._general, self._load_hierarchy = corpus, general, hierarchy
        self._background = lru_cache(None)(self._class_shares)
        self.of = lru_cache(_CACHED)(self._of)

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return self._load_hierarchy()

    def _of(self, verb: int, relation: str, model: PreferenceModel) -> Preference:
        found = self._corpus.thesaurus.features(verb, 2 * RELATIONS.index(relation))
        is_noun = self._corpus.relations.letters[found.others] == "n"
        nouns, counts = found.others[is_noun], found.counts[is_noun]
        if model == "distributional":
            return Preference(nouns, counts, self._distributional(nouns, counts))
        synsets = self._synsets(nouns)
        if model == "wordnet_types":
            return Preference(nouns, counts, self._wordnet_types(synsets, counts))
        classes = self._tree_cut(synsets, counts) if model == "tree_cut" else self._resnik(synsets, counts, relation)
        return Preference(nouns, counts, classes)

    def _synsets(self, nouns: Ints) -> sparse.csr_array:
        words = self._corpus.relations.words
        return self.hierarchy.synsets_of((words[noun][2:] for noun in nouns.tolist()), "n")

    def _distributional(self, nouns: Ints, counts: Ints) -> Classes:
        """Each noun is a candidate class, holding itself and those of the others that are its neighbours."""
        general, words = self._general.relations, self._corpus.relations.words
        numbers = np.array([general.number_of.get(words[noun], -1) for noun in nouns.tolist()], np.int64)
        rows, listed = find_keys(general.arrays.get("listed_nouns", numbers[:0]), numbers)
        if not listed.any():
            return by_types(nouns[:0], sparse.csr_array((0, len(nouns))), counts)
        # The last two places take what is -1 on either side.
        place = np.full(len(general.words) + 2, -1)
        place[np.where(numbers < 0, -2, numbers)] = np.arange(len(nouns))
        members = np.column_stack([np.flatnonzero(listed), place[general.arrays["noun_neighbours"][rows[listed]]]])
        held = members[members >= 0]
        holds = sparse.csr_array(
            (np.ones(len(held)), held, bounds_of((members >= 0).sum(axis=1))), (len(members), len(nouns))
        )
        return by_types(nouns[listed], holds, counts)

    def _wordnet_types(self, synsets: sparse.csr_array, counts: Ints) -> Classes:
        return by_types(*self._holders(synsets, _MOST_STEPS_UP), counts)

    def _holders(self, synsets: sparse.csr_array, steps: int = 100) -> tuple[Ints, sparse.csr_array]:
        """The synsets that lie at most `steps` above the nouns, and which nouns each holds."""
        above = self.hierarchy.ancestors[synsets.indices]
        noun = owners(synsets.indptr)[owners(above.indptr)]
        close = above.data <= 1 + steps
        names, place = np.unique(above.indices[close], return_inverse=True)
        return names, sparse.csr_array(
            (np.ones(len(place)), (place, noun[close])), (len(names), synsets.shape[0])
        ).sign()

    def _tree_cut(self, synsets: sparse.csr_array, counts: Ints) -> Classes:
        tree, senses = self.hierarchy, np.diff(synsets.indptr)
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
        return Classes(nodes[chosen], holds @ counts / max(own.sum(), 1), holds, holds)

    def _resnik(self, synsets: sparse.csr_array, counts: Ints, relation: str) -> Classes:
        """Each class's share of the divergence between P(class | verb) and P(class)."""
        names, given_verb = self.hierarchy.class_counts(synsets, counts)
        given_verb = given_verb / max(given_verb.sum(), 1e-30)
        divergence = given_verb * np.log(given_verb / np.maximum(self._background(relation)[names], 1e-12))
        liked = np.flatnonzero(divergence > 0)
        holds = self._holders(synsets)[1][liked]
        return Classes(names[liked], divergence[liked] / max(divergence[liked].sum(), 1e-30), holds, holds)

    def _class_shares(self, relation: str) -> Floats:
        relations = self._corpus.relations
        nouns = np.flatnonzero(relations.letters[: relations.arrays["simple_words"][0]] == "n")
        names, counts = self.hierarchy.class_counts(
            self._synsets(nouns), relations.arrays["margins"][nouns, RELATIONS.index(relation), 1]
        )
        shares = np.zeros(len(self.hierarchy.parents))
        shares[names] = counts / max(counts.sum(), 1)
        return shares
