"""Personalised PageRank over WordNet, approximated by the push algorithm (Andersen, Chung and Lang 2006)."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Floats, Ints
from polyseme.core.kernels import kernel
from polyseme.store import hdf5
from polyseme.wordnet.compilation import LETTERS
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.glosses import related
from polyseme.wordnet.relatedness import WordNetRelatedness

DAMPING = 0.85

_TOLERANCE = 2e-5
# Most of the synsets that are reached give less, and remembering them all would take hundreds of megabytes.
_NEGLIGIBLE = 1e-5
_CACHED = 10_000
_RANK, _WAITING, _DEGREE = range(3)


def wordnet_pagerank(wordnet: WordNet, relatedness: WordNetRelatedness, cache: Path) -> "PageRank":
    def derive() -> dict[str, Ints]:
        graph = _graph(wordnet, relatedness)
        return {"bounds": graph.indptr, "targets": graph.indices.astype(np.int64)}

    return PageRank(**hdf5.derived(cache / "graph-v1.h5", derive))


def _graph(wordnet: WordNet, relatedness: WordNetRelatedness) -> sparse.csr_array:
    """WordNet's pointers, and a link from each definition to those of its words that have only one sense."""
    lemmas, words = relatedness.gloss_words
    senses = [
        [s for letter in LETTERS if (e := wordnet.entry(lemma, letter)) is not None for s in wordnet.senses(e)]
        for lemma in lemmas
    ]
    plain = [at for at, found in enumerate(senses) if len(found) == 1]
    means = sparse.csr_array(
        (np.ones(len(plain)), (plain, wordnet.synsets[[senses[at][0] for at in plain]])), words.shape[::-1]
    )
    links = (words @ means).tolil()
    links.setdiag(0)
    return (related(wordnet) + links.tocsr() + links.tocsr().T).sign()


class PageRank:
    """Over an undirected graph, where node n is linked to `targets[bounds[n]:bounds[n + 1]]`."""

    def __init__(self, bounds: Ints, targets: Ints) -> None:
        self._bounds, self._targets = bounds, targets
        # Side by side, so that a visit to a synset reads memory once.
        self._nodes = np.zeros((len(bounds) - 1, 3))
        self._nodes[:, _DEGREE] = np.diff(bounds)
        self.reaching = lru_cache(_CACHED)(self._reaching)

    def _reaching(self, synset: int) -> tuple[Ints, Floats]:
        """The synsets near `synset`, in rising order, and the rank that it gets from a seed at each."""
        return _push(synset, self._bounds, self._targets, self._nodes)


@kernel
def _push(seed: int, bounds: Ints, targets: Ints, nodes: Floats) -> tuple[Ints, Floats]:
    """Push mass outwards from the seed until too little waits at any node.

    `nodes` is working memory: its ranks and waiting mass are zero on entry, and are zeroed again at the end.
    """
    queue, touched = [seed], [seed]
    nodes[seed, _WAITING], done = 1.0, 0
    while done < len(queue):
        node = queue[done]
        done += 1
        mass, nodes[node, _WAITING] = nodes[node, _WAITING], 0.0
        nodes[node, _RANK] += (1 - DAMPING) * mass
        share = DAMPING * mass / nodes[node, _DEGREE]
        for at in range(bounds[node], bounds[node + 1]):
            other = targets[at]
            waiting = nodes[other, _WAITING]
            if waiting == 0 and nodes[other, _RANK] == 0:
                touched.append(other)
            nodes[other, _WAITING] = waiting + share
            if waiting < _TOLERANCE * nodes[other, _DEGREE] <= waiting + share:
                queue.append(other)
    kept, given, size = np.empty(len(touched), np.int32), np.empty(len(touched), np.float32), 0
    for node in touched:
        # On a graph without direction, the rank that a node gives is the rank it gets, times the ratio of the degrees.
        rank = nodes[node, _RANK] + (1 - DAMPING) * nodes[node, _WAITING]
        rank *= max(nodes[seed, _DEGREE], 1) / max(nodes[node, _DEGREE], 1)
        kept[size], given[size] = node, rank
        size += rank > _NEGLIGIBLE
        nodes[node, _RANK] = nodes[node, _WAITING] = 0.0
    order = np.argsort(kept[:size])
    return kept[order], given[order]
