"""WordNet's hierarchy of hypernyms, in the forms that the measures over it need."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat
from pathlib import Path

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Array, Floats, Ints, bounds_of, owners, ranges
from polyseme.store import hdf5
from polyseme.wordnet.database import WordNet

_CACHED = 50_000


class Hierarchy:
    """The hypernyms of every synset, as a graph and as a tree.

    `ancestors[synset, above]` is 1 + the fewest steps up, and includes the synset itself. The tree keeps one
    hypernym for each synset, in `parents`, and hangs a leaf under each for its own uses. `depths`, `leaves` and
    `branches` count a synset's steps to the root, the leaves below it, and its children.
    """

    def __init__(self, wordnet: WordNet, cache: Path) -> None:
        self.wordnet, self._entry = wordnet, lru_cache(_CACHED)(self._find_entry)
        arrays = hdf5.derived(cache / "hierarchy-v1.h5", lambda: _closure(wordnet))
        size = len(wordnet.names)
        self.ancestors = sparse.csr_array((arrays["steps"], arrays["ancestors"], arrays["bounds"]), (size, size))
        self.parents, self.depths, self.leaves = arrays["parents"], arrays["depths"], arrays["leaves"]
        self.branches = 1 + np.bincount(self.parents[self.parents >= 0], minlength=size)

    def listed_synsets(self, lemmas: Iterable[str], letter: str) -> tuple[Ints, Ints]:
        """Each lemma's bounds, and the synsets of all of them end to end."""
        wordnet = self.wordnet
        entries = np.fromiter(map(self._entry, lemmas, repeat(letter)), np.int64)
        starts = wordnet.entry_bounds[entries]
        ends = np.where(entries < 0, starts, wordnet.entry_bounds[entries + 1])
        return bounds_of(ends - starts), wordnet.synsets[ranges(starts, ends)[1]]

    def synsets_of(self, lemmas: Iterable[str], letter: str) -> sparse.csr_array:
        """A row for each lemma, with a 1 for each of its synsets."""
        bounds, synsets = self.listed_synsets(lemmas, letter)
        shape = len(bounds) - 1, len(self.wordnet.names)
        return sparse.csr_array((np.ones(len(synsets), np.float32), synsets, bounds), shape)

    def _find_entry(self, lemma: str, letter: str) -> int:
        return -1 if (entry := self.wordnet.entry(lemma, letter)) is None else entry

    def subsumers(self, synsets: sparse.csr_array, steps: int = 100) -> tuple[Ints, sparse.csr_array]:
        """The synsets at most `steps` above some words, and a row for each that marks the words below it.

        `synsets` has a row for each word, as `synsets_of` gives.
        """
        above = self.ancestors[synsets.indices]
        word = owners(synsets.indptr)[owners(above.indptr)]
        close = above.data <= 1 + steps
        names, place = np.unique(above.indices[close], return_inverse=True)
        return names, sparse.csr_array(
            (np.ones(len(place)), (place, word[close])), (len(names), synsets.shape[0])
        ).sign()

    def class_counts(self, synsets: sparse.csr_array, counts: Floats | Ints) -> tuple[Ints, Floats]:
        """The synsets at or above some words, and their counts. A word's count is shared evenly among its senses."""
        senses = np.diff(synsets.indptr)
        above = self.ancestors[synsets.indices]
        classes, place = np.unique(above.indices, return_inverse=True)
        return classes, np.bincount(
            place, np.repeat(np.repeat(counts / np.maximum(senses, 1), senses), np.diff(above.indptr))
        ).astype(np.float64)


def _closure(wordnet: WordNet) -> dict[str, Array]:
    """The transitive closure of the hypernym links, and the tree."""
    up = wordnet.links("@")
    steps = frontier = sparse.eye_array(up.shape[0], format="csr", dtype=np.float32)
    distance = 1
    while frontier.nnz:
        reached = (frontier @ up).sign()
        frontier = reached - reached * steps.sign()
        frontier.eliminate_zeros()
        steps = steps + frontier * (distance := distance + 1)
    steps.sort_indices()
    # The tree keeps one hypernym for each synset, and gives each synset a leaf of its own.
    has_parent = np.diff(up.indptr) > 0
    parents = np.full(up.shape[0], -1)
    parents[has_parent] = up.indices[up.indptr[:-1][has_parent]]
    depths, leaves, above = np.zeros(len(parents), np.int64), np.ones(len(parents), np.int64), parents.copy()
    for _ in range(2 * distance):
        depths += above >= 0
        leaves += np.bincount(above[above >= 0], minlength=len(parents))
        above = np.where(above >= 0, parents[above], -1)
    return {
        "steps": steps.data.astype(np.int8),
        "ancestors": steps.indices.astype(np.int32),
        "bounds": steps.indptr.astype(np.int32),
        "parents": parents,
        "depths": depths,
        "leaves": leaves,
    }
