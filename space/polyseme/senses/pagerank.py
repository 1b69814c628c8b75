"""Personalised PageRank over WordNet, found by pushing mass outwards from one synset."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from scipy import sparse

from polyseme.arrays import Floats, Ints
from polyseme.kernels import kernel
from polyseme.lexicon.glosses import related
from polyseme.lexicon.relatedness import WordNetRelatedness
from polyseme.lexicon.wordnet import WordNet
from polyseme.lexicon.wordnet_database import LETTERS
from polyseme.store import hdf5

DAMPING = 0.85

_TOLERANCE = 2e-5
# Most of the synsets that are reached give less, and remembering them all would take hundreds of megabytes.
_NEGLIGIBLE = 1e-5
_CACHED = 10_000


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
    def __init__(self, bounds: Ints, targets: Ints) -> None:
        self._bounds, self._targets = bounds, targets
        self._scratch = np.zeros((2, len(bounds) - 1))
        self.reaching = lru_cache(_CACHED)(self._reaching)

    def _reaching(self, synset: int) -> tuple[Ints, Floats]:
        """The rank that `synset` gets from a seed at each synset near it, in rising order of those.

        On a graph without direction that is the rank they get from it, times the ratio of the degrees.
        """
        nodes, ranks = _push(synset, self._bounds, self._targets, *self._scratch)
        degrees = np.maximum(self._bounds[nodes + 1] - self._bounds[nodes], 1)
        own = max(self._bounds[synset + 1] - self._bounds[synset], 1)
        kept = (given := ranks * own / degrees) > _NEGLIGIBLE
        return nodes[kept].astype(np.int32), given[kept].astype(np.float32)


@kernel
def _push(seed: int, bounds: Ints, targets: Ints, ranks: Floats, waiting: Floats) -> tuple[Ints, Floats]:
    """Andersen, Chung and Lang (2006). `ranks` and `waiting` are zero before and after."""
    queue, touched = [seed], [seed]
    waiting[seed], done = 1.0, 0
    while done < len(queue):
        node = queue[done]
        done += 1
        mass, waiting[node] = waiting[node], 0.0
        ranks[node] += (1 - DAMPING) * mass
        for other in targets[bounds[node] : bounds[node + 1]]:
            if waiting[other] == 0 and ranks[other] == 0:
                touched.append(other)
            enough = _TOLERANCE * (bounds[other + 1] - bounds[other])
            was_short = waiting[other] < enough
            waiting[other] += DAMPING * mass / (bounds[node + 1] - bounds[node])
            if was_short and waiting[other] >= enough:
                queue.append(other)
    nodes = np.sort(np.array(touched))
    found = ranks[nodes] + (1 - DAMPING) * waiting[nodes]
    ranks[nodes], waiting[nodes] = 0.0, 0.0
    return nodes, found
