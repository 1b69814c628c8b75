"""Rankings of the senses of WordNet and of users' dictionaries, remembered for each word and domain."""

from functools import lru_cache

import numpy as np

from polyseme.lexicon.detector import domain_probabilities
from polyseme.lexicon.dictionaries import Dictionary
from polyseme.lexicon.domains import AUTO
from polyseme.lexicon.lexicon import Lexicon
from polyseme.lexicon.neighbours import Corpora
from polyseme.lexicon.prevalence import Ranking, rank
from polyseme.schema.options import DEFAULT_MEASURE, Measure
from polyseme.text.contexts import Contexts

_CACHED = 30_000


class Rankings:
    """`of_entry` ranks the senses of a WordNet entry by prevalence, and `in_dictionary` those of a user's word."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.of_entry = lru_cache(_CACHED)(self._of_entry)
        self.in_dictionary = lru_cache(_CACHED)(self._in_dictionary)

    def _of_entry(self, corpora: Corpora, entry: int, measure: Measure = DEFAULT_MEASURE) -> Ranking:
        wordnet = self.lexicon.wordnet
        letter, lemma = wordnet.headword(entry)
        return rank(corpora, self.lexicon.relatedness, lemma, letter, np.array(wordnet.senses(entry)), measure)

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
        tokens, detector = contexts.parsed.tokens, self.lexicon.domains.detector()
        rows = self.lexicon.space.rows(tokens.forms)
        found = domain_probabilities(detector.evidence, rows, tokens.text_of, len(tokens.texts))
        options = [self.lexicon.corpora(name) for name in detector.names]
        return [options[at] for at in found.argmax(axis=1)[contexts.text].tolist()]
