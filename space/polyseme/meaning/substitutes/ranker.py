"""Ranking candidates by a softmax regression, which was fitted on the trial part of SemEval-2007's task."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import get_args

import numpy as np

from polyseme.core.arrays import Floats, group_bounds, rounded, softmax_within
from polyseme.features.sense_blocks import SenseDistributions
from polyseme.lexicon.lexicon import Lexicon
from polyseme.lexicon.neighbours import Corpora
from polyseme.meaning.substitutes.candidates import Candidates, CandidateSource, Reading, Source, is_negation
from polyseme.meaning.substitutes.forms import FormWriter, Slot, english_slot, plain_slot
from polyseme.schema.results import Fallback, Substitute, Substitutes
from polyseme.schema.results.substitutes import NoSubstitutes
from polyseme.store.fitted import Weights
from polyseme.text.batch import Batch
from polyseme.text.contexts import Contexts
from polyseme.text.targets import Target
from polyseme.wordnet.database import WordNet

_SHOWN = 10
_CACHED = 50_000
# After the first few, a word that was not given is left out if it has less than this part of the best one's score.
_ALWAYS_SHOWN = 3
_LEAST_SHARE = 0.03
# These two are in log odds, and are not fitted, since the trial part has no opposites and no domains.
_AGAINST_A_LAST_RESORT = 20
_DOMAIN_WEIGHT = 0.5
_SMOOTHING = 20


class SubstituteRanker:
    """`weights` are named by source and feature, as in "wordnet.synonym"."""

    def __init__(self, lexicon: Lexicon, weights: Weights) -> None:
        self._lexicon, self._weights = lexicon, weights
        self._find = CandidateSource(lexicon)
        self._writer = lru_cache(2)(lambda space: FormWriter(space, lexicon.morphology))
        self._is_slur = lru_cache(_CACHED)(lambda word: lexicon.slurs.has_word(word))

    def rows(
        self, batch: Batch, senses: SenseDistributions | None, corpora: Sequence[Corpora], top: int | None
    ) -> list[Substitutes]:
        """A row covers all that its forms replace, which is the whole of "gave it up" for "gave"."""
        found = self._find(batch, senses, corpora)
        scores = self._scores(found, corpora)
        order = np.lexsort((-scores, found.target)).tolist()
        shares, through = rounded(softmax_within(scores, found.target)).tolist(), found.senses.tolist()
        bounds = group_bounds(found.target, len(found.readings)).tolist()
        write = self._writer(senses.inventory.space if senses else self._lexicon.space)
        wordnet = senses.inventory.wordnet if senses else None

        def as_given(places: list[int], slot: Slot) -> Iterator[Substitute]:
            for at in places:
                form = write(found.words[at], slot)
                yield Substitute(found.words[at], shares[at], form.text, form.article)

        def fitting(places: list[int], slot: Slot, reading: Reading) -> Iterator[Substitute]:
            seen, least = {slot.written.lower()}, 0.0
            # The space is no judge of the forms that go with an added sense, such as "messaged".
            must_be_in_use = slot.inflection and wordnet and reading.sense < len(wordnet.original.synsets)
            for at in places:
                if shares[at] < least and (len(seen) > _ALWAYS_SHOWN or found.is_last_resort[at]):
                    return
                if not (word := self._offered(found.words[at], reading.lemma, through[at], wordnet)):
                    continue
                form = write(word, slot)
                if not form.fits or form.text.lower() in seen or (must_be_in_use and not write.is_in_use(word, slot)):
                    continue
                seen.add(form.text.lower())
                least = least or shares[at] * _LEAST_SHARE
                yield Substitute(word, shares[at], form.text, form.article)

        targets, ranked, fallbacks = [], [], list[Fallback | NoSubstitutes | None]()
        for at, reading in enumerate(found.readings):
            (target, slot), places = _slot(batch, senses, reading, at), order[bounds[at] : bounds[at + 1]]
            listed = fitting(places, slot, reading) if reading.given is None else as_given(places, slot)
            targets.append(target)
            ranked.append(list(islice(listed, top or len(reading.given or ()) or _SHOWN)))
            fallbacks.append(reading.fallback or (None if ranked[-1] else "no_substitutes"))
        fields = replace(batch, contexts=Contexts(batch.contexts.parsed, targets)).row_fields()
        rows = map(Substitutes, *fields, ranked, fallbacks)
        # Both words of "took place" give the same row.
        return list({(row.instance, row.start, row.end): row for row in rows}.values())

    def _scores(self, found: Candidates, corpora: Sequence[Corpora]) -> Floats:
        sources, readings = get_args(Source), found.readings
        source = np.array([sources.index(reading.source) for reading in readings])[found.target]
        weights = np.array([[self._weights.get(f"{own}.{name}", 0) for name in found.features] for own in sources])
        scores: Floats = (weights @ np.array(list(found.features.values())))[source, np.arange(len(source))]
        scores -= _AGAINST_A_LAST_RESORT * found.is_last_resort
        for at in np.flatnonzero(np.array([own.domain is not None for own in corpora])[found.target]).tolist():
            scores[at] += _DOMAIN_WEIGHT * _keyness(corpora[found.target[at]], found.words[at].lower())
        return scores

    def _offered(self, word: str, lemma: str, sense: int, wordnet: WordNet | None) -> str:
        """The word with any capitals of its own; or nothing for a slur, or the target again, negated or in a phrase."""
        morphology = self._lexicon.morphology
        if morphology.plain(lemma) in morphology.plain(word).replace("-", " ").split() or is_negation(word, lemma):
            return ""
        # WordNet's words are lemmas, but a neighbour may be inflected.
        if wordnet and (self._is_slur(word) or (sense < 0 and self._is_slur(morphology.base(word)))):
            return ""
        if not wordnet or sense < 0:
            return word
        if self._lexicon.slurs.has_synset(synset := int(wordnet.synsets[sense])):
            return ""
        written = wordnet.synonyms(synset) if wordnet.capitalised[sense] else ()
        return next((own for own in written if own.lower() == word), word)


def _keyness(corpora: Corpora, word: str) -> float:
    """The log of how much commoner a word is in the domain than in general text. Near 0 for a rare one."""
    domain = corpora.narrowest
    expected = corpora.general.share(word, None, "proximity") * domain.relations.header["words"]
    return math.log((domain.count(word, None, "proximity") + _SMOOTHING) / (expected + _SMOOTHING))


def _slot(batch: Batch, senses: SenseDistributions | None, reading: Reading, at: int) -> tuple[Target, Slot]:
    """The tokens that a target's substitutes replace, and how they are written."""
    target = batch.contexts.targets[at]
    if not senses:
        return target, plain_slot(batch.contexts.parsed.parse, target)
    parse, read, particle = senses.contexts.parsed.parse, senses.contexts.targets[at], None
    letter = None if reading.letter == "p" else reading.letter
    if reading.source == "wordnet":
        target = target._replace(first=read.first, end=read.end, head=read.head)
        if letter == "v" and " " in reading.lemma:
            target = target._replace(lemma=reading.lemma, pos="VERB")
            particle = parse.particles.get(read.head) if read.end == read.first + 1 else None
    has_own_capitals = reading.sense >= 0 and bool(senses.inventory.wordnet.capitalised[reading.sense])
    slot = english_slot(parse, target, reading.lemma, letter, particle=particle, has_own_capitals=has_own_capitals)
    return target if particle is None else target._replace(end=particle + 1), slot
