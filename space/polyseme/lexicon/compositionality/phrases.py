"""How literal a phrase is: the measures of McCarthy (2011) and of Reddy, McCarthy and Manandhar (2011)."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice, product
from statistics import fmean
from typing import NamedTuple, cast, get_args

import numpy as np

from polyseme.core.arrays import Floats, Ints, find_keys
from polyseme.lexicon.compositionality.association import association, pmi
from polyseme.lexicon.compositionality.listed import ListedPhrases
from polyseme.lexicon.compositionality.phrasal_verbs import Measures, PhrasalVerbs
from polyseme.lexicon.preferences.models import Preferences
from polyseme.lexicon.readings import INDIRECT_WEIGHT
from polyseme.lexicon.relations import CONTEXT_MEASURES, KINDS, MEASURE_STEP, RELATIONS, modifier_number, pack, unpack
from polyseme.lexicon.statistics import Statistics
from polyseme.schema.options import PhraseKind, PreferenceModel
from polyseme.text.morphology import Morphology
from polyseme.text.spelling import unaccented
from polyseme.wordnet.relatedness import WordNetRelatedness

_SUBSTITUTES = 10
_OBJECT = RELATIONS.index("object")


class MeasuredPhrase(NamedTuple):
    """Two lemmas. One that the corpus lacks has no measures, and one that WordNet lacks no definition."""

    kind: PhraseKind
    first: str
    second: str
    frequency: int
    measures: Measures
    definition: str | None


class Phrases:
    """The corpus's phrases and their measures. Where `relatedness` is None, those that need WordNet are left out."""

    def __init__(
        self,
        corpus: Statistics,
        preferences: Preferences,
        morphology: Morphology,
        relatedness: WordNetRelatedness | None,
    ) -> None:
        self._corpus, self._relations, self._thesaurus = corpus, corpus.relations, corpus.thesaurus
        self._preferences, self._morphology = preferences, morphology
        self._preference_models = get_args(PreferenceModel)[: None if relatedness else 1]
        self._phrasal_verb = PhrasalVerbs(corpus, relatedness)
        self._listed = ListedPhrases(relatedness, morphology) if relatedness else None
        self._keys: Ints = np.cumsum(self._relations.arrays["phrase_steps"])
        self._counts: Ints = self._relations.arrays["phrase_counts"]
        self._strengths = lru_cache(4096)(self._strengths_of_objects)
        self._nearest = lru_cache(4096)(lambda word: corpus.nearest(word, _SUBSTITUTES).numbers.tolist())

    def measure(
        self, kinds: Sequence[PhraseKind], first: str, second: str, *, is_indefinite: bool = False
    ) -> MeasuredPhrase:
        """A phrase as the commonest of some kinds or, if the corpus lacks it, as one that WordNet lists."""
        self._require(kinds[0])
        uses = {at: weight for kind in kinds for at, weight in self._places(kind, first, second)}
        if uses:
            return self._measure_at(max(uses, key=lambda at: uses[at] * self._counts[at]), is_indefinite)
        for kind, (one, _), (other, _) in product(kinds, self._lemmas(first), self._lemmas(second)):
            if self._listed and (entry := self._listed.entry(kind, one, other, is_indefinite)) is not None:
                return MeasuredPhrase(kind, one, other, 0, {}, self._listed.definition(entry))
        return MeasuredPhrase(kinds[0], first, second, 0, {}, None)

    def share(self, kind: PhraseKind, first: str, second: str) -> float:
        """A phrase's relative frequency."""
        words: int = self._relations.header["words"]
        return max((self._counts.item(at) for at, _ in self._places(kind, first, second)), default=0) / words

    def commonest(self, kind: PhraseKind) -> Iterator[tuple[str, int]]:
        """Every phrase of a kind with its frequency, commonest first."""
        self._require(kind)
        for at in self._by_frequency(np.flatnonzero(self._parts[1] == KINDS.index(kind))):
            yield " ".join(self._words_at(at)), self._counts.item(at)

    def peers(self, phrase: MeasuredPhrase, count: int) -> list[tuple[str, MeasuredPhrase]]:
        """The commonest other phrases with the same verb or, for a compound, the same head."""
        if not count:
            return []
        (firsts, kinds, seconds), words = self._parts, self._relations.words
        is_compound = phrase.kind == "compound"
        shares = (
            seconds == words.number(phrase.second, "n") if is_compound else firsts == words.number(phrase.first, "v")
        )
        places = self._by_frequency(np.flatnonzero(shares & (kinds == KINDS.index(phrase.kind))))
        others = (at for at in places if self._words_at(at) != (phrase.first, phrase.second))
        return [(" ".join(self._words_at(at)), self._measure_at(at)) for at in islice(others, count)]

    def _measure_at(self, place: int, is_indefinite: bool = False) -> MeasuredPhrase:
        count, (one, number, other) = int(self._counts[place]), map(int, unpack(self._keys[place]))
        kind, (first, second) = cast(PhraseKind, KINDS[number]), self._words_at(place)
        codes = self._relations.arrays["phrase_measures"][:, place].tolist()
        contexts = {name: code * MEASURE_STEP for name, code in zip(CONTEXT_MEASURES, codes, strict=True)}
        measurers: dict[str, Callable[[int, int, int, Measures], Measures]] = {
            "compound": self._compound,
            "verb_object": self._verb_object,
            "phrasal_verb": self._phrasal_verb,
        }
        measures, definition = measurers[kind](one, other, count, contexts), None
        if listed := self._listed:
            entry = listed.entry(kind, first, second, is_indefinite)
            measures["in_wordnet"], definition = (
                int(entry is not None),
                None if entry is None else listed.definition(entry),
            )
            if kind == "compound":
                measures["gloss_like_first"] = listed.likeness(entry, first, "nav")
                measures["gloss_like_second"] = listed.likeness(entry, second, "n")
        return MeasuredPhrase(kind, first, second, count, measures | {"frequency": count}, definition)

    def _words_at(self, place: int) -> tuple[str, str]:
        """A phrasal verb is stored as its simple verb and itself."""
        first, _, second = map(int, unpack(self._keys[place]))
        one, other = self._relations.words.lemmas([first, second])
        return one, other.removeprefix(f"{one} ")

    def _by_frequency(self, places: Ints) -> Ints:
        return places[np.argsort(-self._counts[places], kind="stable")]

    @cached_property
    def _parts(self) -> tuple[Ints, ...]:
        return tuple(part.astype(np.int32) for part in unpack(self._keys))

    def _require(self, kind: PhraseKind) -> None:
        # A parser that labels objects as spaCy does labels particles that way too.
        self._relations.require(None if kind == "compound" else "object")

    def _places(self, kind: PhraseKind, first: str, second: str) -> Iterator[tuple[int, float]]:
        """The places where a phrase is stored, as typed or by its lemmas, each with a weight for its count."""
        words = self._relations.words
        for (one, one_weight), (other, other_weight) in product(self._lemmas(first), self._lemmas(second)):
            verb, noun = words.number(one, "v"), words.number(other, "n")
            pairs = {
                "compound": [(modifier_number(words, one), noun), (verb, noun), (words.number(one, "p"), noun)],
                "verb_object": [(verb, noun)],
                "phrasal_verb": [(verb, words.number(f"{one} {other}", "v"))],
            }
            keys = (pack(a, KINDS.index(kind), b) for a, b in pairs[kind] if a >= 0 and b >= 0)
            yield from ((at, one_weight * other_weight) for key in keys if (at := self._place(key)) is not None)

    def _lemmas(self, word: str) -> list[tuple[str, float]]:
        lemmas = [*(lemma for lemma, _ in self._morphology.lemmas(word)), unaccented(word)]
        return [(word, 1), *((lemma, INDIRECT_WEIGHT) for lemma in lemmas if lemma != word)]

    def _place(self, key: int) -> int | None:
        at = int(self._keys.searchsorted(key))
        return at if at < len(self._keys) and self._keys[at] == key else None

    def _compound(self, first: int, second: int, count: int, contexts: Measures) -> Measures:
        counts = self._relations.arrays["word_counts"]
        return contexts | association(count, counts[first], counts[second], self._relations.header["words"])

    def _verb_object(self, verb: int, noun: int, count: int, contexts: Measures) -> Measures:
        """Measures of a verb with its object.

        `baldwin` is the cosine of the pair's contexts with the verb's. A variant has a neighbour in place of
        one word: `lin` is the pair's PMI less the best variant's, and `variants` the share of them that occur.
        """
        measures = self._object_association(verb, noun, count)
        variants = [
            *((other, noun) for other in self._nearest(verb)),
            *((verb, other) for other in self._nearest(noun)),
        ]
        verbs, objects = np.array(variants, np.int64).reshape(-1, 2).T
        places, is_seen = find_keys(self._keys, pack(verbs, KINDS.index("verb_object"), objects))
        # A variant that was not kept was seen about once.
        counts = np.where(is_seen, self._counts[places], 1)
        others = map(self._object_pmi, verbs.tolist(), objects.tolist(), counts.tolist())
        nouns, strengths = self._strengths(verb)
        [place], [is_object] = find_keys(nouns, np.array([noun]))
        return measures | {
            **dict(zip(self._preference_models, strengths[:, place if is_object else -1].tolist(), strict=True)),
            "baldwin": contexts["first"],
            "lin": measures["pmi"] - max(others, default=0),
            "variants": fmean(is_seen.tolist() or [0]),
            **{name: contexts[name] for name in ("second", "topical_first", "topical_second")},
        }

    def _strengths_of_objects(self, verb: int) -> tuple[Ints, Floats]:
        """A verb's objects, and a row for each model with its preference for each. A last column of 0 is for others."""
        found = [self._preferences.of(verb, "object", model) for model in self._preference_models]
        return found[0].nouns, np.array([np.append(own.strengths(), 0) for own in found])

    def _object_association(self, verb: int, noun: int, count: int) -> Measures:
        of_verbs, of_nouns, total = self._objects
        return association(count, of_verbs[verb], of_nouns[noun], total)

    def _object_pmi(self, verb: int, noun: int, count: int) -> float:
        of_verbs, of_nouns, total = self._objects
        return pmi(count, of_verbs.item(verb), of_nouns.item(noun), total)

    @cached_property
    def _objects(self) -> tuple[Ints, Ints, int]:
        """How often each word has an object, how often each is one, and how many there are."""
        of_verbs, of_nouns = (self._thesaurus.margins_on(2 * _OBJECT + end) for end in (0, 1))
        return of_verbs, of_nouns, int(of_verbs.sum())
