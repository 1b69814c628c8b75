"""Personalised PageRank over WordNet, approximated by the push algorithm (Andersen, Chung and Lang 2006)."""

from pathlib import Path
from typing import NamedTuple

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

_TOLERANCE = 2e-4
# Most of the synsets that are reached give less.
_NEGLIGIBLE = 1e-5
_REMEMBERED = 6_000_000
_WAITING, _THRESHOLD = range(2)


class Seeds(NamedTuple):
    """Sets of seeds. Set n has `nodes[bounds[n]:bounds[n + 1]]`, each with its share of the mass."""

    bounds: Ints
    nodes: Ints
    shares: Floats


def wordnet_pagerank(wordnet: WordNet, relatedness: WordNetRelatedness, cache: Path) -> "PageRank":
    def derive() -> dict[str, Ints]:
        graph = _graph(wordnet, relatedness)
        return {"bounds": graph.indptr.astype(np.int32), "targets": graph.indices.astype(np.uint32)}

    arrays = hdf5.derived(cache / "graph-v2.h5", derive)
    return PageRank(arrays["bounds"], arrays["targets"])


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


class _Memory(NamedTuple):
    """What the pushes so far found: for each node, a span of `givers` and of the rank that each gives it."""

    spans: Ints
    givers: Ints
    given: Floats
    used: Ints


class PageRank:
    """Over an undirected graph, where node n is linked to `targets[bounds[n]:bounds[n + 1]]`.

    A node's mass is pushed on while more than `tolerance` waits for each of its links.
    """

    def __init__(
        self, bounds: Ints, targets: Ints, tolerance: float = _TOLERANCE, remembered: int = _REMEMBERED
    ) -> None:
        size, degrees = len(bounds) - 1, np.diff(bounds)
        self._graph = bounds, targets
        # Side by side, so that a visit to a node reads memory once.
        state = np.column_stack([np.zeros(size), tolerance * np.maximum(degrees, 1)]).astype(np.float32)
        # Each link that a push follows takes at least (1 - DAMPING) × tolerance out of a mass of 1.
        most_visits = int(1.1 / ((1 - DAMPING) * tolerance)) + int(degrees.max(initial=0)) + 2
        queue, touched = np.empty((2, most_visits), np.uint32)
        self._scratch = state, np.zeros(size, np.float32), queue, touched
        room = remembered + size + 1
        self._memory = _Memory(
            np.zeros((size, 2), np.int32), np.empty(room, np.uint32), np.empty(room, np.float32), np.zeros(1, np.int64)
        )

    def stationary(self, nodes: Ints) -> Floats:
        """The rank of each of `nodes` after a long walk from anywhere: its share of all links."""
        bounds = self._graph[0]
        shares: Floats = (bounds[nodes + 1] - bounds[nodes]) / bounds[-1]
        return shares

    def ranks(self, nodes: Ints, bounds: Ints, sets: Ints, seeds: Seeds) -> Floats:
        """The rank that each of `nodes` gets from each of its own sets of seeds: `sets[bounds[n]:bounds[n + 1]]`."""
        return _ranks(nodes, np.argsort(nodes), bounds, sets, seeds, self._graph, self._scratch, self._memory)


_Scratch = tuple[Floats, Floats, Ints, Ints]
"""Each node's waiting mass and threshold, its rank, and two lists. Masses and ranks are zero between uses."""


@kernel
def _ranks(
    nodes: Ints,
    order: Ints,
    bounds: Ints,
    sets: Ints,
    seeds: Seeds,
    graph: tuple[Ints, Ints],
    scratch: _Scratch,
    memory: _Memory,
) -> Floats:
    ranks, from_node, first = np.zeros(len(sets), np.float32), scratch[1], 0
    while first < len(order):
        node = nodes[order[first]]
        if not memory.spans[node, 1]:
            _push(node, graph, scratch, memory)
        givers = memory.givers[memory.spans[node, 0] : memory.spans[node, 1]]
        given = memory.given[memory.spans[node, 0] : memory.spans[node, 1]]
        for at in range(len(givers)):
            from_node[givers[at]] = given[at]
        while first < len(order) and nodes[order[first]] == node:
            for pair in range(bounds[order[first]], bounds[order[first] + 1]):
                for at in range(seeds.bounds[sets[pair]], seeds.bounds[sets[pair] + 1]):
                    ranks[pair] += seeds.shares[at] * from_node[seeds.nodes[at]]
            first += 1
        for giver in givers:
            from_node[giver] = 0
    return ranks


@kernel
def _push(seed: int, graph: tuple[Ints, Ints], scratch: _Scratch, memory: _Memory) -> None:
    """Push mass outwards from a node until too little waits at any, and remember the result.

    A list is always written to and only sometimes lengthened, since a branch there could not be predicted.
    """
    (bounds, targets), (state, ranks, queue, touched) = graph, scratch
    queue[0] = touched[0] = seed
    state[seed, _WAITING], done, queued, reached = 1, 0, 1, 1
    while done < queued:
        node = queue[done]
        done += 1
        mass, state[node, _WAITING] = state[node, _WAITING], 0
        ranks[node] += mass
        links = targets[bounds[node] : bounds[node + 1]]
        share = np.float32(DAMPING * mass / max(len(links), 1))
        for other in links:
            before, threshold = state[other, _WAITING], state[other, _THRESHOLD]
            state[other, _WAITING] = after = before + share
            touched[np.uint64(reached)] = queue[np.uint64(queued)] = other
            reached += before == 0
            queued += (before < threshold) & (after >= threshold)
    if memory.used[0] + len(ranks) >= len(memory.givers):
        memory.spans[:] = memory.used[:] = 0
    givers, given, size = memory.givers, memory.given, memory.used[0]
    # On a graph without direction, the rank that a node gives is the rank it gets, times the ratio of the degrees.
    scale = np.float32(1 - DAMPING) * state[seed, _THRESHOLD]
    for node in touched[:reached]:
        rank = (ranks[node] + state[node, _WAITING]) * scale / state[node, _THRESHOLD]
        givers[np.uint64(size)], given[np.uint64(size)] = node, rank
        size += rank > _NEGLIGIBLE
        ranks[node] = state[node, _WAITING] = 0
    memory.spans[seed, 0], memory.spans[seed, 1], memory.used[0] = memory.used[0], size, size
