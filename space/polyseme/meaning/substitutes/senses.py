"""What WordNet and the encoder say of substitutes: how well each fits the sense, and which are opposites."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from polyseme.core.arrays import Floats, Ints, Mask, best_within, find_keys, unit
from polyseme.core.terms import Terms, plain_terms, pool, project
from polyseme.features.sense_blocks import SenseDistributions
from polyseme.meaning.substitutes.forms import DEGREES
from polyseme.meaning.substitutes.links import LINKS, pair_keys
from polyseme.meaning.substitutes.offers import Offers
from polyseme.wordnet.compilation import LETTERS
from polyseme.wordnet.glosses import RINGS
from polyseme.wordnet.relatedness import largest_within

# Each is a share of the likeliest sense's probability.
_LEAST_TO_COUNT = 0.02
_LEAST_TO_OFFER = 0.4
_USUAL_SHARE, _LIKE_SENSE, _MOST_NEIGHBOURS = 0.15, 0.5, 3
_OPEN_TO_NEIGHBOURS = frozenset(
    {
        "adj.all",
        "adv.all",
        "noun.act",
        "noun.attribute",
        "noun.cognition",
        "noun.communication",
        "noun.group",
        "noun.state",
    }
)
_IS_NEAR = np.array([kind not in ("sister", "distant") for kind in LINKS])
_RING_WEIGHTS = (0.5, 0.5, 0)


class TargetSenses:
    """The senses of a batch's targets. `chosen` is each target's likeliest, or -1, and `entries` its entry."""

    def __init__(self, offers: Offers, found: SenseDistributions) -> None:
        self._offers, self._graph, self._found = offers, offers.graph, found
        self.wordnet = wordnet = offers.graph.wordnet
        senses, probabilities = found.senses, _preferring_positive_degree(found)
        best = best_within(probabilities, found.target)
        self._size = len(found.contexts)
        self.chosen = np.full(self._size, -1)
        self.chosen[found.target] = senses[best]
        self.entries = np.where(self.chosen >= 0, wordnet.entry_of_sense[self.chosen], -1)
        is_individual = wordnet.individuals[wordnet.synsets[self.chosen]] & wordnet.can_be_name[self.chosen]
        is_tagged = np.array([target.pos == "PROPN" for target in found.contexts.targets])
        # A target whose candidates are all gone lost to "a name".
        is_tagged[found.scores.target] = True
        self.is_name = np.where(self.chosen >= 0, is_individual, is_tagged)
        share = probabilities / probabilities[best]
        kept = np.flatnonzero(share >= _LEAST_TO_COUNT)
        self._likely = Terms(found.target, found.synsets, probabilities).where(kept)
        # Another reading of the form would need another inflection.
        is_own = wordnet.entry_of_sense[senses[kept]] == self.entries[self._likely.target]
        self._leading = self._likely.where(is_own & (share[kept] >= _LEAST_TO_OFFER))

    def offered(self, wanted: Mask) -> tuple[Ints, Ints]:
        """For the `wanted` targets, one sense of each word that is linked to a leading sense: targets and senses."""
        return self._offers(self.chosen, self._leading.where(wanted[self._leading.target]))

    def is_open_to_neighbours(self, target: int) -> bool:
        """Things of one kind are alike without being the same, as cats and dogs are, so these get none."""
        return self.wordnet.supersense(self.wordnet.synsets[self.chosen[target]]) in _OPEN_TO_NEIGHBOURS

    def with_neighbours(self, target: Ints, senses: Ints, words: Mapping[int, Sequence[str]]) -> tuple[Ints, Ints]:
        """Add to some offers those few of `words`, by target, that have a usual sense like the chosen one."""
        graph, wordnet, vectors = self._graph, self.wordnet, self._found.inventory.vectors
        letters = {at: wordnet.letter(wordnet.synsets[self.chosen[at]]) for at in words}
        pairs = [
            (at, entry)
            for at, own in words.items()
            for word in own
            if (entry := wordnet.entry(word, letters[at])) is not None
        ]
        owner, entries = np.array(pairs, np.int64).reshape(-1, 2).T
        is_new = ~find_keys(np.sort(pair_keys(target, wordnet.entry_of_sense[senses])), pair_keys(owner, entries))[1]
        place, theirs = graph.senses_of(entries[is_new])
        owner = owner[is_new][place]
        ours, others = (unit(vectors[wordnet.nearest[wordnet.synsets[own]]]) for own in (self.chosen[owner], theirs))
        likeness = (ours * others).sum(axis=1) * (graph.shares[theirs] >= _USUAL_SHARE) * ~wordnet.capitalised[theirs]
        best = np.unique(best_within(likeness, place))
        best = best[likeness[best] >= _LIKE_SENSE]
        best = best[np.lexsort((-likeness[best], owner[best]))]
        best = best[np.arange(len(best)) - owner[best].searchsorted(owner[best]) < _MOST_NEIGHBOURS]
        return np.append(target, owner[best]), np.append(senses, theirs[best])

    def are_opposite(self, target: Ints, entries: Ints) -> Mask:
        """Whether any sense of a candidate is opposed to any of its target's word, in case the chosen one is wrong."""
        graph, wordnet = self._graph, self.wordnet
        owner, own = graph.senses_of(self.entries)
        opposed = graph.opposed(plain_terms(owner, wordnet.synsets[own]))
        place, senses = graph.members(opposed.token)
        keys = np.sort(pair_keys(opposed.target[place], wordnet.entry_of_sense[senses]))
        return find_keys(keys, pair_keys(target, entries))[1]

    def features(self, target: Ints, entries: Ints) -> dict[str, Floats]:
        """For each candidate, given its target and its entry or -1. Each is taken over the candidate's own senses."""
        graph, wordnet, inventory = self._graph, self.wordnet, self._found.inventory
        owner, senses = graph.senses_of(entries)
        synsets, shares, size = wordnet.synsets[senses], graph.shares[senses], len(entries)
        bounds, (kinds, linked) = owner.searchsorted(np.arange(size + 1)), graph.linked(self._likely)
        distinct, own = np.unique(pair_keys(target[owner], synsets), return_inverse=True)
        places, is_found = find_keys(distinct, pair_keys(linked.target, linked.token))
        cells = (kinds * len(distinct) + places)[is_found]
        by_cell = np.bincount(cells, linked.weight[is_found], len(LINKS) * len(distinct)).astype(np.float64)
        strengths = by_cell.reshape(len(LINKS), len(distinct))[:, own]
        columns: dict[str, Floats] = dict(zip(LINKS, np.sqrt(largest_within(strengths, bounds)), strict=True))
        columns["usual_sense"] = np.sqrt(np.bincount(owner, np.minimum(_IS_NEAR @ strengths, 1) * shares, size))

        theirs = plain_terms(target[owner], wordnet.nearest[synsets])
        context = unit(self._found.scores.encoding.vectors)
        gloss = np.hstack([self._gloss * weight for weight in _RING_WEIGHTS])
        measures = {
            "gloss": project(theirs, None, inventory.glosses, gloss),
            "context": project(theirs, None, inventory.vectors, context),
        }
        for name, values in measures.items():
            columns[f"best_{name}"] = largest_within(values[None], bounds)[0]
            columns[f"mean_{name}"] = np.bincount(owner, values * shares, size).astype(np.float64)
        columns["not_in_wordnet"] = (entries < 0).astype(np.float32)
        return columns

    def like_gloss(self, target: Ints, rows: Ints) -> Floats:
        """The cosine of each candidate, by its row in the encoder's space, with its target's gloss."""
        return project(plain_terms(target, rows), None, self._found.inventory.space.topical, self._gloss)

    @cached_property
    def _gloss(self) -> Floats:
        """Each target's expected gloss with its neighbours' in WordNet, as a unit topical vector."""
        expected = pool(self._likely, self.wordnet.nearest, self._found.inventory.glosses, self._size)
        rings = expected.reshape(self._size, RINGS, -1)
        return unit(rings[:, 0] + rings[:, 1])


def _preferring_positive_degree(found: SenseDistributions) -> Floats:
    """The probabilities, with those of "smaller" moved to "small". WordNet links the first to few useful words."""
    wordnet, parse = found.inventory.wordnet, found.contexts.parsed.parse
    letters = wordnet.letters[entries := wordnet.entry_of_sense[found.senses]]
    probabilities = found.probabilities.copy()
    for at, head in enumerate(found.contexts.head.tolist()):
        if parse.tags[head] in DEGREES:
            own = slice(*found.target.searchsorted([at, at + 1]))
            is_itself = np.isin(
                entries[own], [wordnet.entry(parse.tokens.forms[head], letter) or -1 for letter in "ar"]
            )
            kept = (
                probabilities[own]
                * ~is_itself
                * (letters[own] == LETTERS.index("a" if parse.tags[head][0] == "J" else "r"))
            )
            if kept.any():
                probabilities[own] = kept * probabilities[own].sum() / kept.sum()
    return probabilities
