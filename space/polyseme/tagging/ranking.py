"""The model `ranking`, which uses no sense-tagged text.

A sense's prior is its prevalence, with more weight for the neighbours that also fill the target's
grammatical relation (Koeling and McCarthy 2008). The words around seed a personalised PageRank over
WordNet, each sharing its seed among its senses by their prevalence (Reddy et al. 2010).
"""

from collections.abc import Sequence

import numpy as np

from polyseme.core.arrays import Floats, Ints, find_keys, softmax_within
from polyseme.core.kernels import kernel
from polyseme.core.terms import Terms
from polyseme.lexicon.neighbours import Corpora
from polyseme.lexicon.prevalence import Ranking
from polyseme.lexicon.sense_rankings import Rankings
from polyseme.lexicon.statistics import relations_at
from polyseme.text.contexts import Contexts
from polyseme.vectors.neighbourhoods import by_rarity, window
from polyseme.wordnet.database import LETTER_OF_TAG
from polyseme.wordnet.entries import WordSenses
from polyseme.wordnet.pagerank import PageRank

_REACH = 20
_FILLER_BONUS = 2.0
_PREVALENCE_WEIGHT = 1.2
_PAGERANK_WEIGHT = 0.5
_LEAST_SHARE = 0.01
_LEAST_RANK = 2e-4


class RankingVerdict:
    def __init__(
        self,
        rankings: Rankings,
        pagerank: PageRank,
        domain: str | None,
        contexts: Contexts,
        choices: Sequence[WordSenses],
    ) -> None:
        self._rankings, self._pagerank, self._contexts = rankings, pagerank, contexts
        self._wordnet = rankings.lexicon.hierarchy().wordnet
        self.senses: Ints = np.concatenate([choice.senses for choice in choices])
        self.target = np.repeat(np.arange(len(choices)), [len(choice.senses) for choice in choices])
        seeds = by_rarity(contexts, window(contexts, _REACH, _REACH, last_weight=0.3, in_sentence=True))
        seeds = seeds.where(contexts.parsed.is_content[seeds.token])
        bounds = seeds.target.searchsorted(np.arange(len(choices) + 1))
        scores: list[Floats] = []
        self._seeded: dict[int, tuple[Ints, Floats]] = {}
        # For each target: the tokens that spoke, and what each added to each sense's score.
        self._effects: list[tuple[Ints, Floats]] = []
        for at, (choice, corpora) in enumerate(zip(choices, rankings.corpora_of(contexts, domain), strict=True)):
            prior, by_relation = self._prior(at, choice.senses, corpora)
            own = seeds.where(np.arange(bounds[at], bounds[at + 1]))
            ranks = self._ranks(choice.senses, own, corpora, int(contexts.head[at]))
            total = ranks.sum(axis=0) + _LEAST_RANK
            scores.append(prior + _PAGERANK_WEIGHT * np.log(total))
            effects = [*by_relation.values(), *(_PAGERANK_WEIGHT * np.log(total / (total - ranks)))]
            self._effects.append(
                (np.array([*by_relation, *own.token], np.int64), np.reshape(effects, (-1, len(total))))
            )
        self._scores = np.concatenate(scores)

    def probabilities(self) -> Floats:
        return softmax_within(self._scores, self.target)

    def credit(self, by_score: Floats) -> list[Terms]:
        slopes = np.split(by_score, np.flatnonzero(np.diff(self.target)) + 1)
        return [
            Terms(np.full(len(tokens), at), tokens, (effects @ slope).astype(np.float32))
            for at, ((tokens, effects), slope) in enumerate(zip(self._effects, slopes, strict=True))
        ]

    def _prior(self, target: int, senses: Ints, corpora: Corpora) -> tuple[Floats, dict[int, Floats]]:
        """Also what the words that the target is related to changed in it."""
        entry = int(self._wordnet.entry_of_sense[senses[0]])
        ranking, first = self._rankings.of_entry(corpora, entry), self._wordnet.senses(entry).start

        def scored(weights: Floats) -> Floats:
            # The senses of the word's other readings are not in the ranking, and get the least share.
            shares = ranking.shares(weights)
            shares = np.append(shares, 0)[
                np.where((first <= senses) & (senses < first + len(shares)), senses - first, -1)
            ]
            logs: Floats = _PREVALENCE_WEIGHT * np.log(shares + _LEAST_SHARE)
            return logs

        bonuses = self._bonuses(target, ranking, self._wordnet.entries[entry][0], corpora)
        weights = sum(bonuses.values(), np.ones(len(ranking.neighbours)))
        prior = scored(weights)
        return prior, {token: prior - scored(weights - bonus) for token, bonus in bonuses.items()}

    def _bonuses(self, target: int, ranking: Ranking, letter: str, corpora: Corpora) -> dict[int, Floats]:
        """For each word one step from the target, a bonus for the neighbours that the corpus relates to it alike."""
        if not corpora.general.relations.is_parsed:
            return {}
        relations = corpora.general.relations
        if not (related := list(relations_at(self._contexts, target, relations))):
            return {}
        neighbours = np.array(
            [relations.number_of.get(f"{letter} {word}", -1) for word in ranking.neighbours], np.int64
        )
        bonuses = {}
        for token, word, side in related:
            fillers = corpora.general.thesaurus.features(word, side)
            places, found = find_keys(fillers.others, neighbours)
            bonuses[token] = _FILLER_BONUS * np.append(fillers.weights, 0)[np.where(found, places, -1)]
        return bonuses

    def _ranks(self, senses: Ints, seeds: Terms, corpora: Corpora, head: int) -> Floats:
        """The rank that each word around gives to each sense."""
        lemmas, tokens = self._contexts.parsed.parse.lemmas, seeds.token.tolist()
        for token in tokens:
            if token not in self._seeded:
                self._seeded[token] = self._shared_out(token, corpora)
        ranks = np.zeros((len(senses), len(tokens)))
        if tokens:
            synsets, shares = zip(*map(self._seeded.__getitem__, tokens), strict=True)
            owner = np.arange(len(tokens)).repeat(list(map(len, synsets)))
            weights = seeds.weight * [lemmas[token] != lemmas[head] for token in tokens]
            seeded, mass = np.concatenate(synsets), np.concatenate(shares) * weights[owner]
            for row, synset in zip(ranks, self._wordnet.synsets[senses].tolist(), strict=True):
                _add_ranks(*self._pagerank.reaching(synset), seeded, mass, owner, row)
        return ranks.T

    def _shared_out(self, token: int, corpora: Corpora) -> tuple[Ints, Floats]:
        """A word's synsets, and each one's share of its seed."""
        parse, wordnet = self._contexts.parsed.parse, self._wordnet
        entry = wordnet.entry(parse.lemmas[token], LETTER_OF_TAG[parse.pos[token]])
        own = range(0) if entry is None else wordnet.senses(entry)
        shares = self._rankings.of_entry(corpora, entry).shares() if len(own) > 1 else np.ones(len(own))
        return wordnet.synsets[own.start : own.stop], shares


@kernel
def _add_ranks(nodes: Ints, values: Floats, seeded: Ints, mass: Floats, owner: Ints, ranks: Floats) -> None:
    for at in range(len(seeded)):
        place = np.searchsorted(nodes, seeded[at])
        if place < len(nodes) and nodes[place] == seeded[at]:
            ranks[owner[at]] += mass[at] * values[place]
