"""A prior over senses that follows a domain's ranking of them."""

import numpy as np

from polyseme.core.arrays import Floats, best_within
from polyseme.encoders.candidates import Candidates
from polyseme.lexicon.sense_rankings import Rankings
from polyseme.text.contexts import Contexts

_RANKING_WEIGHT = 2.0
_LEAST_SHARE = 0.01
_TRUST_WHEN_FLAT = 0.5


def prior_in_domain(
    rankings: Rankings, domain: str, contexts: Contexts, candidates: Candidates, prior: Floats, evidence: Floats
) -> Floats:
    """Interpolate SemCor's log prior with the domain's, the more so where the word is frequent and skewed there.

    Only each target's likeliest entry changes, and its total probability is kept.
    """
    adjusted, wordnet = prior.copy(), rankings.lexicon.wordnet
    entries = wordnet.entry_of_sense[candidates.senses]
    chosen = np.flatnonzero(entries == entries[best_within(prior + evidence, candidates.target)])
    # A target that WordNet lacks has no candidates.
    by_target = np.split(chosen, candidates.target[chosen].searchsorted(np.arange(1, len(contexts))))
    for own, corpora in zip(by_target, rankings.corpora_of(contexts, domain), strict=False):
        if len(own) < 2:
            continue
        letter, lemma = wordnet.headword(entry := int(entries[own[0]]))
        if trust := corpora.trust(lemma, letter, corpora.best_contexts(lemma, letter)):
            ranking = rankings.of_entry(corpora, entry)
            shares = ranking.shares()[wordnet.ranks[candidates.senses[own]] - 1]
            skew = 1 - ranking.entropy() / np.log2(len(ranking.votes))
            trust *= _TRUST_WHEN_FLAT + (1 - _TRUST_WHEN_FLAT) * min(1, 3 * skew)
            mixed = (1 - trust) * prior[own] + trust * _RANKING_WEIGHT * np.log(shares + _LEAST_SHARE)
            adjusted[own] = mixed - np.logaddexp.reduce(mixed) + np.logaddexp.reduce(prior[own])
    return adjusted
