"""The discsubs score (discriminative substitutes) of Akkaya, Wiebe and Mihalcea (2012).

A clue's substitutes are the words that the corpus links to it by the same path as the target. The clue scores
well if one of them is much nearer, in WordNet, to one sense of the target than to the others. Paths of more
than one step are not stored: the strongest links of each step are chained.
"""

from collections.abc import Mapping
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from polyseme.core.arrays import Floats, Ints
from polyseme.core.kernels import kernel
from polyseme.lexicon.lexicon import Lexicon
from polyseme.lexicon.relations import WORD_LETTER_OF_TAG, Relations
from polyseme.lexicon.triple_index import SIDES, WEIGHT_BITS, TripleIndex, span_of
from polyseme.store import hdf5
from polyseme.text.contexts import Contexts
from polyseme.wordnet.hierarchy import Hierarchy

SUBSTITUTES = 12

_TAXONOMY_DEPTH = {"n": 19, "v": 13}
_FAR = 1_000


class Discsubs:
    """Scores clues. Its tables are derived when they are first needed, since most calls use another filter."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._scored: WeakKeyDictionary[Contexts, Floats] = WeakKeyDictionary()

    def scores(self, contexts: Contexts) -> Floats:
        """A score for every entry of the contexts' paths."""
        if contexts not in self._scored:
            self._scored[contexts] = self._score(contexts)
        return self._scored[contexts]

    @property
    def _relations(self) -> Relations:
        return self._lexicon.general.relations

    @property
    def _hierarchy(self) -> Hierarchy:
        return self._lexicon.hierarchy()

    @cached_property
    def _tables(self) -> Mapping[str, Ints]:
        self._relations.require()
        return hdf5.derived(self._relations.cache / f"substitutes-v3-{self._relations.fingerprint}.h5", self._derive)

    def _score(self, contexts: Contexts) -> Floats:
        parse, paths, tables, above = contexts.parsed.parse, contexts.paths, self._tables, self._hierarchy.ancestors
        number, labels = self._relations.words.number, contexts.parsed.tree.labels
        words = np.full(len(parse.tokens), -1)
        tokens = np.union1d(paths.token, contexts.head)
        words[tokens] = [
            number(parse.lemmas[at].lower(), WORD_LETTER_OF_TAG.get(parse.pos[at])) for at in tokens.tolist()
        ]
        sides = np.full(len(parse.tokens), -SIDES)
        edges = np.unique(paths.edge)
        relations = (parse.scheme[labels[edge]].relation for edge in edges.tolist())
        sides[edges] = [2 * self._relations.numbers.get(relation, -SIDES) for relation in relations]
        # Going back from a clue undoes each step: where the path climbed, the step back starts at the head.
        back = sides[paths.edge] + ~paths.climbs
        return _scores(
            words[contexts.head],
            paths.bounds,
            words[paths.token],
            back,
            paths.via,
            self._lexicon.general.thesaurus.index,
            (tables["synset_bounds"], tables["synsets"], tables["depths"]),
            (above.indptr, above.indices, above.data, self._hierarchy.depths),
        )

    def _derive(self) -> dict[str, Ints]:
        words = list(self._relations.words)
        nouns, verbs = (
            self._hierarchy.synsets_of((word.lemma if word.letter == letter else "" for word in words), letter)
            for letter in "nv"
        )
        synsets = (nouns + verbs).tocsr()
        return {
            "synset_bounds": synsets.indptr.astype(np.int32),
            "synsets": synsets.indices.astype(np.int32),
            "depths": np.array([_TAXONOMY_DEPTH.get(word.letter, 0) for word in words], np.int8),
        }


@kernel
def _substitutes(clue: int, entry: int, back: Ints, via: Ints, links: TripleIndex, found: Ints, spare: Ints) -> int:
    """Fill `found` by walking back from a clue to the target's place. Gives how many there are."""
    found[0], size = clue, 1
    while entry >= 0 and size:
        if back[entry] < 0:
            return 0
        each, added = max(SUBSTITUTES // size, 3), 0
        for word in found[:size]:
            first, end = span_of(links, word, back[entry])
            for at in range(first, min(end, first + each, first + SUBSTITUTES - added)):
                spare[added] = links.fillers[at] >> WEIGHT_BITS
                added += spare[added] < links.simple_words
        for at in range(added):
            found[at] = spare[at]
        size, entry = added, via[entry]
    return size


@kernel
def divergence_from_uniform(distances: Ints, depth: int) -> float:
    """Kullback-Leibler divergence from uniform of a substitute's similarities to the target's senses, normalised.

    The similarity is Leacock and Chodorow's, from `distances` in a taxonomy of this `depth`.

    >>> round(divergence_from_uniform(np.array([1, 7]), 8), 3)  # Three quarters and a quarter.
    0.131
    """
    total = weighted = 0.0
    for distance in distances:
        similarity = max(-np.log((distance + 1) / (2 * depth)), 1e-9)
        total += similarity
        weighted += similarity * np.log(similarity)
    return float(weighted / total - np.log(total / len(distances)))


@kernel
def _scores(
    targets: Ints,
    bounds: Ints,
    clues: Ints,
    back: Ints,
    via: Ints,
    links: TripleIndex,
    senses: tuple[Ints, Ints, Ints],
    hierarchy: tuple[Ints, Ints, Ints, Ints],
) -> Floats:
    """For each clue, the largest divergence of any of its substitutes. `back` is the side for each step back."""
    (sense_bounds, synsets, depth_of), (above_bounds, above, steps, below_root) = senses, hierarchy
    scores, slot_of = np.zeros(len(clues), np.float32), np.full(len(below_root), -1)
    found, spare = np.empty(SUBSTITUTES, np.int64), np.empty(SUBSTITUTES, np.int64)
    for target in range(len(targets)):
        word = targets[target]
        if word < 0 or sense_bounds[word + 1] - sense_bounds[word] < 2:
            continue
        own = synsets[sense_bounds[word] : sense_bounds[word + 1]]
        # How far up from each of the target's senses each of their ancestors is.
        marked, slots = np.empty(40 * len(own), np.int64), 0
        up = np.full((len(marked), len(own)), _FAR)
        for sense in range(len(own)):
            for at in range(above_bounds[own[sense]], above_bounds[own[sense] + 1]):
                if slot_of[above[at]] < 0:
                    slot_of[above[at]], marked[slots] = slots, above[at]
                    slots += 1
                up[slot_of[above[at]], sense] = steps[at] - 1
        distances = np.empty(len(own), np.int64)
        for entry in range(bounds[target], bounds[target + 1]):
            count = _substitutes(clues[entry], entry, back, via, links, found, spare) if clues[entry] >= 0 else 0
            for other in found[:count]:
                if other == word or depth_of[other] != depth_of[word] or sense_bounds[other] == sense_bounds[other + 1]:
                    continue
                distances[:] = _FAR
                for synset in synsets[sense_bounds[other] : sense_bounds[other + 1]]:
                    for sense in range(len(own)):
                        # Verbs have many roots, which are taken to meet one step further up.
                        distances[sense] = min(distances[sense], below_root[synset] + below_root[own[sense]] + 2)
                    for at in range(above_bounds[synset], above_bounds[synset + 1]):
                        slot = slot_of[above[at]]
                        if slot >= 0:
                            for sense in range(len(own)):
                                distances[sense] = min(distances[sense], up[slot, sense] + steps[at] - 1)
                scores[entry] = max(scores[entry], divergence_from_uniform(distances, depth_of[word]))
        for at in range(slots):
            slot_of[marked[at]] = -1
    return scores
