"""Disambiguating with a user's dictionary, from its definitions and examples alone."""

from collections.abc import Sequence

import numpy as np

from polyseme.core.arrays import Floats, Ints, softmax_within
from polyseme.core.terms import Terms, pool, project
from polyseme.features.blocks import Pooled
from polyseme.lexicon.dictionaries import Dictionary
from polyseme.lexicon.sense_rankings import Rankings
from polyseme.schema.instances import Instance
from polyseme.store.space import Table
from polyseme.text.contexts import Contexts
from polyseme.text.parse import Parse
from polyseme.text.targets import Target, phrasal_lemmas, spelling
from polyseme.vectors import neighbourhoods
from polyseme.wordnet.database import LETTER_OF_TAG
from polyseme.wordnet.entries import WordSenses, word_senses

_SHARPNESS = 5.0
_PRIOR_WEIGHT = 0.3
_DOMAIN_PRIOR_WEIGHT = 0.8
_LEAST_SHARE = 0.02


def choose(dictionary: Dictionary, parse: Parse, target: Target, given: Instance) -> tuple[Target, WordSenses]:
    """The senses of the target's part of speech or, if it has none there, of any."""
    form = spelling(parse.tokens, target)
    words = [target.lemma]
    if not given.lemma:
        others = (word for word, _ in parse.morphology.lemmas(form))
        words = [*phrasal_lemmas(parse, target), *words, form, target.word or form, *others]
    words += [parse.morphology.plain(word.lower()) for word in words]
    for word in words:
        if len(senses := dictionary.senses_of(word, LETTER_OF_TAG.get(target.pos))):
            return target, word_senses(senses)
        if len(senses := dictionary.senses_of(word)):
            return target, word_senses(senses, "other_pos")
    return target, word_senses(np.zeros(0, np.int64), "no_senses")


class DefinitionVerdict:
    """A sense's score is the cosine of its definition with the context, and a little of its prevalence."""

    def __init__(
        self,
        dictionary: Dictionary,
        rankings: Rankings,
        domain: str | None,
        contexts: Contexts,
        choices: Sequence[WordSenses],
    ) -> None:
        self.senses: Ints = np.concatenate([choice.senses for choice in choices])
        self.target = np.repeat(np.arange(len(choices)), [len(choice.senses) for choice in choices])
        stretches = (
            neighbourhoods.near(contexts),
            neighbourhoods.along_paths(contexts),
            neighbourhoods.window(contexts, 60, 60, last_weight=0.3),
        )
        topical = contexts.parsed.space.topical
        self._blocks = [Pooled(contexts, neighbourhoods.by_rarity(contexts, terms), topical) for terms in stretches]
        self._definitions = Table(dictionary.vectors, _SHARPNESS)
        context = np.sum([block.vectors for block in self._blocks], axis=0)
        self._scores = project(
            Terms(self.target, self.senses, np.ones(len(self.senses), np.float32)), None, self._definitions, context
        )
        priors = []
        for target, choice, corpora in zip(
            contexts.targets, choices, rankings.corpora_of(contexts, domain), strict=True
        ):
            lemma, letter = dictionary.senses[choice.senses[0]].headword, LETTER_OF_TAG.get(target.pos, "n")
            shares = rankings.in_dictionary(corpora, dictionary, lemma, letter, tuple(choice.senses.tolist())).shares()
            priors.append((_DOMAIN_PRIOR_WEIGHT if corpora.domain else _PRIOR_WEIGHT) * np.log(shares + _LEAST_SHARE))
        self._scores += np.concatenate(priors)

    def probabilities(self) -> Floats:
        return softmax_within(self._scores, self.target)

    def credit(self, by_score: Floats) -> list[Terms]:
        gradient = pool(Terms(self.target, self.senses, by_score), None, self._definitions, self.target[-1] + 1)
        return [terms for block in self._blocks for terms in block.credit(gradient)]
