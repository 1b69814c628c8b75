"""Rankings of the senses of WordNet and of users' dictionaries, remembered for each word and domain."""

from functools import lru_cache

import numpy as np

from polyseme import requests, results
from polyseme.lexicon import lookups
from polyseme.lexicon.detector import domain_probabilities
from polyseme.lexicon.dictionaries import Dictionary
from polyseme.lexicon.domains import AUTO
from polyseme.lexicon.lexicon import Lexicon
from polyseme.lexicon.neighbours import Corpora
from polyseme.lexicon.prevalence import Ranking, rank
from polyseme.lexicon.wordnet import LETTER_OF_TAG
from polyseme.lexicon.wordnet_database import LETTERS
from polyseme.requests import DEFAULT_MEASURE, Measure
from polyseme.vectors.context import Contexts

_CACHED = 30_000


class Rankings:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.of_entry = lru_cache(_CACHED)(self._of_entry)
        self.in_dictionary = lru_cache(_CACHED)(self._in_dictionary)

    def look_up(
        self, typed: str, request: requests.SensesRequest, dictionary: Dictionary | None
    ) -> results.SenseRanking:
        corpora = self.lexicon.corpora(request.domain)
        asked, lemmas = LETTER_OF_TAG.get(request.pos or ""), lookups.spellings(typed, self.lexicon.morphology)
        # "glasses" is an entry in its own right, but "banks" is there only as a person.
        if not dictionary and request.pos != "PROPN" and self._is_only_a_name(lemmas[0]):
            lemmas = lookups.readings(typed, self.lexicon, asked)
        for lemma in lemmas:
            # With no pos, the word's commonest part of speech is tried first.
            letters = [asked] if asked else sorted(LETTERS, key=lambda letter: letter != corpora.letter(lemma))
            for letter in letters:
                found = self._from_dictionary if dictionary else self._from_wordnet
                if answer := found(corpora, lemma, letter, request.measure, dictionary):
                    return answer
        raise lookups.not_found(typed, f"in the dictionary {request.dictionary}", "Check its spelling and pos.")

    def _is_only_a_name(self, lemma: str) -> bool:
        wordnet = self.lexicon.hierarchy().wordnet
        entry = wordnet.entry(lemma, "n")
        return entry is not None and bool(wordnet.can_be_name[wordnet.senses(entry)].all())

    def _from_wordnet(
        self, corpora: Corpora, lemma: str, letter: str, measure: Measure, _: object
    ) -> results.SenseRanking | None:
        wordnet = self.lexicon.hierarchy().wordnet
        if (entry := wordnet.entry(lemma, letter)) is None:
            return None

        def described(sense: int) -> tuple[str, str, str]:
            return (
                wordnet.names[wordnet.synsets[sense]],
                wordnet.definitions[wordnet.synsets[sense]],
                wordnet.keys[sense],
            )

        senses = np.array(wordnet.senses(entry))
        return lookups.ranked_senses(lemma, letter, senses, self._of_entry(corpora, entry, measure), described)

    def _from_dictionary(
        self, corpora: Corpora, lemma: str, letter: str, measure: Measure, dictionary: Dictionary | None
    ) -> results.SenseRanking | None:
        assert dictionary
        if not len(senses := dictionary.senses_of(lemma, letter)):
            return None
        ranking = self._in_dictionary(corpora, dictionary, lemma, letter, tuple(senses), measure)
        listed = dictionary.senses
        return lookups.ranked_senses(
            lemma, letter, senses, ranking, lambda at: (listed[at].label, listed[at].definition, None)
        )

    def _of_entry(self, corpora: Corpora, entry: int, measure: Measure = DEFAULT_MEASURE) -> Ranking:
        wordnet = self.lexicon.hierarchy().wordnet
        name = wordnet.entries[entry]
        return rank(
            corpora,
            self.lexicon.relatedness,
            name[2:].replace("_", " "),
            name[0],
            np.array(wordnet.senses(entry)),
            measure,
        )

    def _in_dictionary(
        self,
        corpora: Corpora,
        dictionary: Dictionary,
        lemma: str,
        letter: str,
        senses: tuple[int, ...],
        measure: Measure = DEFAULT_MEASURE,
    ) -> Ranking:
        return rank(corpora, dictionary.relatedness, lemma, letter, np.array(senses), measure)

    def corpora_of(self, contexts: Contexts, domain: str | None) -> list[Corpora]:
        """The corpora for each target: those of the domain named or, with "auto", detected in its text."""
        if (domain or "").lower() != AUTO:
            return [self.lexicon.corpora(domain)] * len(contexts)
        tokens, detector = contexts.scene.tokens, self.lexicon.domains.detector()
        rows = self.lexicon.space.rows(tokens.forms)
        found = domain_probabilities(detector.evidence, rows, tokens.text_of, len(tokens.texts))
        options = [self.lexicon.corpora(name) for name in detector.names]
        return [options[at] for at in found.argmax(axis=1)[contexts.text].tolist()]
