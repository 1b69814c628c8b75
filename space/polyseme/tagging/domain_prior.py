"""The all-words model with a domain's ranking of senses in its prior."""

from collections.abc import Sequence

import numpy as np

from polyseme.encoders.fast.encoder import AllWords, Judgement
from polyseme.lexicon.sense_rankings import Rankings
from polyseme.text.contexts import Contexts
from polyseme.wordnet.entries import WordSenses

_RANKING_WEIGHT = 2.0
_LEAST_SHARE = 0.01
_TRUST_WHEN_FLAT = 0.5


def judge_in_domain(
    model: AllWords, rankings: Rankings, domain: str, contexts: Contexts, choices: Sequence[WordSenses]
) -> Judgement:
    """The ranking takes the place of SemCor's prior as far as the word is common in the domain and skewed there."""
    judgement, wordnet = Judgement(model, contexts, choices), model.wordnet
    priors = np.split(judgement.prior, np.flatnonzero(np.diff(judgement.target)) + 1)
    for choice, prior, corpora in zip(choices, priors, rankings.corpora_of(contexts, domain), strict=True):
        entry = int(wordnet.entry_of_sense[choice.senses[0]])
        name, own = wordnet.entries[entry], np.flatnonzero(choice.readings == 0)
        lemma = name[2:].replace("_", " ")
        if len(own) > 1 and (trust := corpora.trust(lemma, name[0], corpora.best_contexts(lemma, name[0]))):
            ranking = rankings.of_entry(corpora, entry)
            shares = ranking.shares()[wordnet.ranks[choice.senses[own]] - 1]
            skew = 1 - ranking.entropy() / np.log2(len(ranking.votes))
            trust *= _TRUST_WHEN_FLAT + (1 - _TRUST_WHEN_FLAT) * min(1, 3 * skew)
            mixed = (1 - trust) * prior[own] + trust * _RANKING_WEIGHT * np.log(shares + _LEAST_SHARE)
            # The entry as a whole keeps its standing against the word's other readings.
            prior[own] = mixed - np.logaddexp.reduce(mixed) + np.logaddexp.reduce(prior[own])
    return judgement
