"""A verb's selectional preferences in one corpus, by whichever of the four models is asked for."""

from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Floats, Ints
from polyseme.lexicon.preferences.classes import NounClasses, Preference
from polyseme.lexicon.preferences.distributional import distributional_classes
from polyseme.lexicon.preferences.resnik import class_prior, resnik_classes
from polyseme.lexicon.preferences.tree_cut import tree_cut_classes
from polyseme.lexicon.preferences.wordnet_types import wordnet_type_classes
from polyseme.lexicon.statistics import Statistics
from polyseme.schema.options import PreferenceModel
from polyseme.wordnet.hierarchy import Hierarchy

_CACHED = 256


class Preferences:
    """`general` has the nouns' neighbours, and `corpus` the verb's arguments."""

    def __init__(self, corpus: Statistics, general: Statistics, hierarchy: Callable[[], Hierarchy]) -> None:
        self._corpus, self._general, self._load_hierarchy = corpus, general, hierarchy
        self._prior = lru_cache(None)(self._class_prior)
        # Three models in turn ask for those of one verb.
        self._taken = lru_cache(1)(lambda verb, relation: self._synsets(self._arguments(verb, relation)[0]))
        self.of = lru_cache(_CACHED)(self._of)

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return self._load_hierarchy()

    def _of(self, verb: int, relation: str, model: PreferenceModel) -> Preference:
        words, (nouns, counts) = self._corpus.relations.words, self._arguments(verb, relation)
        models: dict[PreferenceModel, Callable[[], NounClasses]] = {
            "distributional": lambda: distributional_classes(self._general.relations, words, nouns, counts),
            "wordnet_types": lambda: wordnet_type_classes(self.hierarchy, self._taken(verb, relation), counts),
            "tree_cut": lambda: tree_cut_classes(self.hierarchy, self._taken(verb, relation), counts),
            "resnik": lambda: resnik_classes(
                self.hierarchy, self._taken(verb, relation), counts, self._prior(relation)
            ),
        }
        return Preference(nouns, counts, models[model]())

    def _arguments(self, verb: int, relation: str) -> tuple[Ints, Ints]:
        """The nouns that a verb takes, and how often."""
        fillers = self._corpus.thesaurus.fillers(verb, 2 * self._corpus.relations.numbers[relation])
        is_noun = self._corpus.relations.words.letters[fillers.words] == "n"
        return fillers.words[is_noun], fillers.counts[is_noun]

    def _synsets(self, nouns: Ints) -> sparse.csr_array:
        return self.hierarchy.synsets_of(self._corpus.relations.words.lemmas(nouns.tolist()), "n")

    def _class_prior(self, relation: str) -> Floats:
        relations = self._corpus.relations
        nouns = np.flatnonzero(relations.words.letters[: relations.arrays["simple_words"][0]] == "n")
        counts = self._corpus.thesaurus.margins_on(2 * relations.numbers[relation] + 1)[nouns]
        return class_prior(self.hierarchy, self._synsets(nouns), counts)
