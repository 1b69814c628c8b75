"""A prior over senses that follows a domain's ranking of them."""

from collections.abc import Sequence

import numpy as np

from polyseme.core.arrays import Floats
from polyseme.lexicon.sense_rankings import Rankings
from polyseme.text.contexts import Contexts
from polyseme.wordnet.entries import WordSenses

_RANKING_WEIGHT = 2.0
_LEAST_SHARE = 0.01
_TRUST_WHEN_FLAT = 0.5


def prior_in_domain(
    prior: Floats, rankings: Rankings, domain: str, contexts: Contexts, candidates: Sequence[WordSenses]
) -> Floats:
    """The ranking takes the place of SemCor's prior as far as the word is common in the domain and skewed there."""
    adjusted, wordnet = prior.copy(), rankings.lexicon.wordnet
    priors = np.split(adjusted, np.cumsum([len(listed.senses) for listed in candidates])[:-1])
    for listed, prior, corpora in zip(candidates, priors, rankings.corpora_of(contexts, domain), strict=True):
        entry = int(wordnet.entry_of_sense[listed.senses[0]])
        (letter, lemma), own = wordnet.headword(entry), np.flatnonzero(listed.readings == 0)
        if len(own) > 1 and (trust := corpora.trust(lemma, letter, corpora.best_contexts(lemma, letter))):
            ranking = rankings.of_entry(corpora, entry)
            shares = ranking.shares()[wordnet.ranks[listed.senses[own]] - 1]
            skew = 1 - ranking.entropy() / np.log2(len(ranking.votes))
            trust *= _TRUST_WHEN_FLAT + (1 - _TRUST_WHEN_FLAT) * min(1, 3 * skew)
            mixed = (1 - trust) * prior[own] + trust * _RANKING_WEIGHT * np.log(shares + _LEAST_SHARE)
            # The entry as a whole keeps its standing against the word's other readings.
            prior[own] = mixed - np.logaddexp.reduce(mixed) + np.logaddexp.reduce(prior[own])
    return adjusted
