"""Rankings of the senses of WordNet and of users' dictionaries, remembered for each word and domain."""

from functools import lru_cache

import numpy as np

from polyseme.errors import NotFoundError, quoted
from polyseme.lexicon import lookups
from polyseme.lexicon.detector import domain_probabilities
from polyseme.lexicon.dictionaries import Dictionary
from polyseme.lexicon.domains import AUTO
from polyseme.lexicon.lexicon import Lexicon
from polyseme.lexicon.neighbours import Corpora
from polyseme.lexicon.prevalence import Ranking, rank
from polyseme.lexicon.readings import NAME, Reading, TypedWord
from polyseme.lexicon.relations import WORD_LETTER_OF_TAG
from polyseme.schema import requests, results
from polyseme.schema.requests import DEFAULT_MEASURE, Measure
from polyseme.text.contexts import Contexts

_CACHED = 30_000


class Rankings:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.of_entry = lru_cache(_CACHED)(self._of_entry)
        self.in_dictionary = lru_cache(_CACHED)(self._in_dictionary)

    def look_up(
        self, typed: str, request: requests.SensesRequest, dictionary: Dictionary | None
    ) -> results.SenseRanking:
        word, asked = self.lexicon.word(typed, request.domain), WORD_LETTER_OF_TAG.get(request.pos or "")
        if dictionary:
            return self._from_dictionary(word, asked, request, dictionary)
        wordnet = self.lexicon.wordnet
        lookups.require_part_of_speech(word, asked)
        reading = next(iter(word.readings(asked)), None)
        listed = word.senses(reading) if reading else []
        is_name = reading and reading.letter == NAME
        senses = [at for at in listed if not (is_name and self.lexicon.slurs.has_synset(wordnet.synsets[at]))]
        if not (reading and senses):
            raise lookups.no_answer(word, f"not in the dictionary wordnet{' as a name' if is_name else ''}", reading)
        ranking = self._of_entry(word.corpora, int(wordnet.entry_of_sense[senses[0]]), request.measure)
        ranking = ranking._replace(votes=ranking.votes[np.isin(listed, senses)])
        described = [
            (wordnet.names[synset], wordnet.definitions[synset], wordnet.keys[sense])
            for sense, synset in zip(senses, wordnet.synsets[senses].tolist(), strict=True)
        ]
        return lookups.ranked_senses(reading, described, ranking, word.readings())

    def _from_dictionary(
        self, word: TypedWord, asked: str | None, request: requests.SensesRequest, dictionary: Dictionary
    ) -> results.SenseRanking:
        """It may have words that nothing else vouches for."""

        def senses_of(reading: Reading) -> list[int]:
            return list(dictionary.senses_of(reading.lemma, reading.dictionary_letter).tolist())

        reading = next(filter(senses_of, [*word.readings(asked), *word.candidates(asked)]), None)
        if reading is None:
            detail = f"{quoted(word.typed)} is not in the dictionary {request.dictionary}. Check its spelling and pos."
            raise NotFoundError("word_not_found", detail)
        senses, letter = senses_of(reading), reading.dictionary_letter or "n"
        ranking = self._in_dictionary(word.corpora, dictionary, reading.lemma, letter, tuple(senses), request.measure)
        described = [(dictionary.senses[at].label, dictionary.senses[at].definition, None) for at in senses]
        return lookups.ranked_senses(reading, described, ranking, filter(senses_of, word.readings()))

    def _of_entry(self, corpora: Corpora, entry: int, measure: Measure = DEFAULT_MEASURE) -> Ranking:
        wordnet = self.lexicon.wordnet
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
        tokens, detector = contexts.parsed.tokens, self.lexicon.domains.detector()
        rows = self.lexicon.space.rows(tokens.forms)
        found = domain_probabilities(detector.evidence, rows, tokens.text_of, len(tokens.texts))
        options = [self.lexicon.corpora(name) for name in detector.names]
        return [options[at] for at in found.argmax(axis=1)[contexts.text].tolist()]
