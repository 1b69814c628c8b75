"""How literal a phrase is: the measures of McCarthy (2011) and of Reddy, McCarthy and Manandhar (2011)."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import product
from statistics import fmean
from typing import get_args

import numpy as np

from polyseme.core.arrays import Ints
from polyseme.lexicon.compositionality.association import association, pmi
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
        self._keys: Ints = np.cumsum(self._relations.arrays["phrase_steps"])
        self._counts: Ints = self._relations.arrays["phrase_counts"]
        self._nearest = lru_cache(4096)(lambda word: self._thesaurus.neighbours(word, _SUBSTITUTES).numbers.tolist())

    def measure(self, kind: PhraseKind, first: str, second: str) -> tuple[int, Measures]:
        """A phrase's frequency and measures. One that the corpus lacks has none."""
        self._require(kind)
        keys = self._possible_keys(kind, first, second)
        uses = {at: weight * self._counts[at] for key, weight in keys if (at := self._place(key)) is not None}
        if not uses:
            return 0, {}
        place = max(uses, key=uses.__getitem__)
        count, (one, _, other) = int(self._counts[place]), map(int, unpack(self._keys[place]))
        codes = self._relations.arrays["phrase_measures"][:, place].tolist()
        contexts = {name: code * MEASURE_STEP for name, code in zip(CONTEXT_MEASURES, codes, strict=True)}
        measurers: dict[str, Callable[[int, int, int, Measures], Measures]] = {
            "compound": self._compound,
            "verb_object": self._verb_object,
            "phrasal_verb": self._phrasal_verb,
        }
        return count, measurers[kind](one, other, count, contexts) | {"frequency": count}

    def commonest(self, kind: PhraseKind, count: int) -> list[str]:
        self._require(kind)
        firsts, kinds, seconds = unpack(self._keys)
        own = np.flatnonzero(kinds == KINDS.index(kind))
        best, words = own[np.argsort(-self._counts[own], kind="stable")[:count]], self._relations.words
        ones, others = words.lemmas(firsts[best].tolist()), words.lemmas(seconds[best].tolist())
        return others if kind == "phrasal_verb" else list(map(" ".join, zip(ones, others, strict=True)))

    def _require(self, kind: PhraseKind) -> None:
        # A parser that labels objects as spaCy does labels particles that way too.
        self._relations.require(None if kind == "compound" else "object")

    def _possible_keys(self, kind: PhraseKind, first: str, second: str) -> Iterator[tuple[int, float]]:
        """The keys that a phrase may be stored under, as typed or by its lemmas, each with a weight for its count."""
        words = self._relations.words
        for (one, one_weight), (other, other_weight) in product(self._lemmas(first), self._lemmas(second)):
            verb, noun = words.number(one, "v"), words.number(other, "n")
            pairs = {
                "compound": [(modifier_number(words, one), noun), (verb, noun), (words.number(one, "p"), noun)],
                "verb_object": [(verb, noun)],
                "phrasal_verb": [(verb, words.number(f"{one} {other}", "v"))],
            }
            keys = (pack(a, KINDS.index(kind), b) for a, b in pairs[kind] if a >= 0 and b >= 0)
            yield from ((key, one_weight * other_weight) for key in keys)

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
        seen = [(pair, self._place(pack(pair[0], KINDS.index("verb_object"), pair[1]))) for pair in variants]
        # A variant that was not kept was seen about once.
        others = [self._object_pmi(*pair, 1 if at is None else int(self._counts[at])) for pair, at in seen]
        return measures | {
            **{model: self._preferences.of(verb, "object", model).strength(noun) for model in self._preference_models},
            "baldwin": contexts["first"],
            "lin": measures["pmi"] - max(others, default=0),
            "variants": fmean([at is not None for _, at in seen] or [0]),
            **{name: contexts[name] for name in ("second", "topical_first", "topical_second")},
        }

    def _object_association(self, verb: int, noun: int, count: int) -> Measures:
        margins = self._relations.arrays["margins"]
        return association(count, margins[verb, _OBJECT, 0], margins[noun, _OBJECT, 1], self._objects)

    def _object_pmi(self, verb: int, noun: int, count: int) -> float:
        margins = self._relations.arrays["margins"]
        return pmi(count, int(margins[verb, _OBJECT, 0]), int(margins[noun, _OBJECT, 1]), self._objects)

    @cached_property
    def _objects(self) -> int:
        return int(self._relations.arrays["margins"][:, _OBJECT, 0].sum())
