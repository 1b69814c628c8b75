"""A prior over senses that follows a domain's ranking of them."""

from functools import cache, partial

import numpy as np

from polyseme.core.arrays import Floats, best_within, bounds_of
from polyseme.encoders.candidates import Candidates
from polyseme.lexicon.neighbours import Corpora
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
    wordnet, corpora = rankings.lexicon.wordnet, rankings.corpora_of(contexts, domain)
    entries = wordnet.entry_of_sense[candidates.senses]
    chosen = np.flatnonzero(entries == entries[best_within(prior + evidence, candidates.target)])
    chosen = chosen[np.bincount(candidates.target[chosen])[candidates.target[chosen]] > 1]
    if not len(chosen):
        return prior
    targets, firsts, owner = np.unique(candidates.target[chosen], return_index=True, return_inverse=True)
    words = map(
        cache(partial(_in_domain, rankings)),
        map(corpora.__getitem__, targets.tolist()),
        entries[chosen[firsts]].tolist(),
    )
    trusts, by_word = zip(*words, strict=True)
    places = bounds_of(list(map(len, by_word)))[owner] + wordnet.ranks[candidates.senses[chosen]] - 1
    trust, old = np.array(trusts)[owner], prior[chosen].astype(np.float64)
    mixed = (1 - trust) * old + trust * _RANKING_WEIGHT * np.log(np.concatenate(by_word)[places] + _LEAST_SHARE)
    adjusted = prior.copy()
    adjusted[chosen] = mixed + (np.logaddexp.reduceat(old, firsts) - np.logaddexp.reduceat(mixed, firsts))[owner]
    return adjusted


def _in_domain(rankings: Rankings, corpora: Corpora, entry: int) -> tuple[float, Floats]:
    """How far the domain's ranking of an entry's senses is to be trusted, and their shares in it."""
    wordnet = rankings.lexicon.wordnet
    letter, lemma = wordnet.headword(entry)
    if not (trust := corpora.trust(lemma, letter, corpora.best_contexts(lemma, letter))):
        return 0, np.ones(len(wordnet.senses(entry)))
    ranking = rankings.of_entry(corpora, entry)
    skew = 1 - ranking.entropy() / np.log2(len(ranking.votes))
    return trust * (_TRUST_WHEN_FLAT + (1 - _TRUST_WHEN_FLAT) * min(1, 3 * skew)), ranking.shares()
