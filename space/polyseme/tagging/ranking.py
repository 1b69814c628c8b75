"""The model `ranking`, which uses no sense-tagged text.

A sense's prior is its prevalence, with more weight for the neighbours that also fill the target's
grammatical relation (Koeling and McCarthy 2008). The words around seed a personalised PageRank over
WordNet, each sharing its seed among its senses by their prevalence (Reddy et al. 2010). A part of their mass
walks on for ever, which favours the senses that have many links.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Floats, Ints, bounds_of, ranges, softmax_within
from polyseme.core.terms import Terms
from polyseme.lexicon.neighbours import Corpora
from polyseme.lexicon.prevalence import LEAST_PREVALENCE, NEIGHBOURS
from polyseme.lexicon.related_words import RelatedWords, related_words
from polyseme.lexicon.sense_rankings import Rankings
from polyseme.tagging.prediction import Score, flattened
from polyseme.tagging.protocol import Distributions
from polyseme.tagging.wordnet_senses import WordNetTagger
from polyseme.text.batch import Batch
from polyseme.text.contexts import Contexts
from polyseme.vectors.neighbourhoods import by_rarity, window
from polyseme.wordnet.candidates import Analysis, CandidateFinder
from polyseme.wordnet.database import LETTER_OF_TAG
from polyseme.wordnet.entries import WordSenses
from polyseme.wordnet.pagerank import PageRank, Seeds

_REACH = 20
_FILLER_BONUS = 2.0
_PREVALENCE_WEIGHT = 1.2
_PAGERANK_WEIGHT = 0.5
_LEAST_SHARE = 0.01
_PAGERANK_SMOOTHING = 2e-4
# Pushing stops early, so this share of the seeds' mass is taken to walk on for ever. It was chosen on SemCor.
_LONG_WALKS = 0.25
_CACHED = 30_000
_NO_SEEDS = np.zeros(0, np.int32), np.zeros(0)

_Scores = tuple[Floats, Callable[[Floats], Terms]]
"""A score for each candidate; and, given a weight for each, what each token adds to its target's weighted sum."""


class _Word(NamedTuple):
    """An entry's ranking, padded to NEIGHBOURS columns. `neighbours` are numbers in the general corpus, or -1."""

    neighbours: Ints
    votes: Floats


class RankingTagger(WordNetTagger):
    def __init__(self, candidates: CandidateFinder, rankings: Rankings, pagerank: PageRank) -> None:
        super().__init__(rankings.lexicon.wordnet, candidates)
        self._rankings, self._pagerank = rankings, pagerank
        self._word, self._seeds = lru_cache(_CACHED)(self._ranked_word), lru_cache(_CACHED)(self._seeds_of)

    def analyse(self, batch: Batch, domain: str | None, explain: bool) -> tuple[Analysis, Score]:
        analysis = self._candidates.by_rules(batch.contexts.parsed.parse, batch.contexts.targets)
        return analysis, partial(self._score, domain=domain)

    def _score(self, contexts: Contexts, candidates: Sequence[WordSenses], domain: str | None) -> Distributions:
        target, senses = flattened(candidates)
        corpora = self._rankings.corpora_of(contexts, domain)
        prior, by_relations = self._by_prevalence(contexts, target, senses, corpora)
        evidence, by_seeds = self._by_pagerank(contexts, target, senses, corpora)
        probabilities = softmax_within(prior + evidence, target)
        return Distributions(contexts, target, senses, probabilities, lambda own: [by_relations(own), by_seeds(own)])

    def _by_prevalence(self, contexts: Contexts, target: Ints, senses: Ints, corpora: Sequence[Corpora]) -> _Scores:
        """The weighted log prevalence of each sense, among those of its target's first reading."""
        wordnet = self._wordnet
        entries = wordnet.entry_of_sense[senses[target.searchsorted(np.arange(len(contexts)))]]
        words = list(map(self._word, corpora, entries.tolist()))
        votes = np.concatenate([word.votes for word in words]).astype(np.float64)
        bounds = bounds_of([len(word.votes) for word in words])
        # The senses of the word's other readings are not in the ranking, and get the least share.
        is_ranked = wordnet.entry_of_sense[senses] == entries[target]
        own_votes = votes[bounds[target] + (senses - wordnet.entry_bounds[entries][target]) * is_ranked]
        all_votes, sizes = np.add.reduceat(votes, bounds[:-1]), np.diff(bounds)

        related, bonuses = self._bonuses(contexts, np.array([word.neighbours for word in words]))
        weights = np.ones((len(contexts), NEIGHBOURS))
        np.add.at(weights, related.target, bonuses)

        def scores(at: Ints, weights: Floats) -> Floats:
            own = np.einsum("ij,ij->i", own_votes[at], weights) + LEAST_PREVALENCE
            total = np.einsum("ij,ij->i", all_votes[target[at]], weights) + LEAST_PREVALENCE * sizes[target[at]]
            logs: Floats = _PREVALENCE_WEIGHT * np.log(own / total * is_ranked[at] + _LEAST_SHARE)
            return logs

        def attribute(by_sense: Floats) -> Terms:
            term, at = _pairs(related.target, target)
            added = prior[at] - scores(at, (weights[related.target] - bonuses)[term])
            return _summed(related.target, related.token, term, added * by_sense[at])

        prior = scores(np.arange(len(senses)), weights[target])
        return prior, attribute

    def _bonuses(self, contexts: Contexts, neighbours: Ints) -> tuple[RelatedWords, Floats]:
        """For each word one step from a target, extra weight for the target's neighbours that fill that relation."""
        general = self._rankings.lexicon.general
        related = related_words(contexts, general.relations)
        wanted = neighbours[related.target]
        if not len(wanted):
            return related, np.zeros(wanted.shape)
        weights, _ = general.thesaurus.as_fillers(
            related.groups, NEIGHBOURS * np.arange(len(wanted) + 1), wanted.ravel()
        )
        return related, _FILLER_BONUS * weights.reshape(wanted.shape).astype(np.float64)

    def _by_pagerank(self, contexts: Contexts, target: Ints, senses: Ints, corpora: Sequence[Corpora]) -> _Scores:
        """The weighted log of the PageRank that the words around give to each sense."""
        terms = by_rarity(contexts, window(contexts, _REACH, _REACH, last_weight=0.3, in_sentence=True))
        terms, parse = terms.where(contexts.parsed.is_content[terms.token]), contexts.parsed.parse
        tokens, first, sets = np.unique(terms.token, return_index=True, return_inverse=True)
        found = [
            self._seeds(corpora[at], parse.lemmas[token], parse.pos[token])
            for at, token in zip(terms.target[first].tolist(), tokens.tolist(), strict=True)
        ]
        nodes, shares = map(np.concatenate, zip(_NO_SEEDS, *found, strict=True))
        seeds = Seeds(bounds_of([len(own) for own, _ in found]), nodes, shares)
        # Another use of the target's own word says nothing of its sense.
        lemmas = np.array(parse.lemmas, object)
        terms = terms.times(lemmas[terms.token] != lemmas[contexts.head][terms.target])

        at, term = _pairs(target, terms.target)
        bounds = at.searchsorted(np.arange(len(senses) + 1))
        synsets, mass = self._wordnet.synsets[senses], np.bincount(terms.target, terms.weight, len(contexts))
        ranks = self._pagerank.ranks(synsets, bounds, sets[term], seeds) * terms.weight[term]
        by_long_walks = _LONG_WALKS * mass[target] * self._pagerank.stationary(synsets)
        total = np.bincount(at, ranks, len(senses)) + by_long_walks + _PAGERANK_SMOOTHING

        def attribute(by_sense: Floats) -> Terms:
            added = -_PAGERANK_WEIGHT * np.log1p(-ranks / total[at])
            return _summed(terms.target, terms.token, term, added * by_sense[at])

        return _PAGERANK_WEIGHT * np.log(total), attribute

    def _ranked_word(self, corpora: Corpora, entry: int) -> _Word:
        ranking, letter = self._rankings.of_entry(corpora, entry), self._wordnet.headword(entry).letter
        word = _Word(np.full(NEIGHBOURS, -1), np.zeros((len(ranking.votes), NEIGHBOURS), np.float32))
        word.neighbours[: len(ranking.neighbours)] = corpora.general.relations.words.numbers(ranking.neighbours, letter)
        word.votes[:, : len(ranking.neighbours)] = ranking.votes
        return word

    def _seeds_of(self, corpora: Corpora, lemma: str, pos: str) -> tuple[Ints, Floats]:
        """A word's synsets, and each one's share of its seed."""
        if (entry := self._wordnet.entry(lemma, LETTER_OF_TAG[pos])) is None:
            return _NO_SEEDS
        own = self._wordnet.senses(entry)
        shares = self._rankings.of_entry(corpora, entry).shares() if len(own) > 1 else np.ones(1)
        return self._wordnet.synsets[own], shares


def _pairs(ours: Ints, theirs: Ints) -> tuple[Ints, Ints]:
    """Every two places, one in each of two sorted lists of targets, that have the same target."""
    return ranges(theirs.searchsorted(ours), theirs.searchsorted(ours, "right"))


def _summed(target: Ints, token: Ints, term: Ints, values: Floats) -> Terms:
    return Terms(target, token, np.bincount(term, values, len(token)).astype(np.float32))
