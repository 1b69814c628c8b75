"""Parts of speech and lemmas as spaCy's attribute ruler and lemmatizer give them, from tables.

The ruler tries every rule on every token. Its rules see only the word, tag and
dependency of one token or two, so the outcome can be remembered.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import repeat
from operator import attrgetter, call
from types import SimpleNamespace
from typing import Any, NamedTuple, cast

from spacy.language import Language
from spacy.tokens import MorphAnalysis

_CACHED = 30_000

Rules = frozenset[int]


class _Analysis(NamedTuple):
    """A token's tag and lemma by the one-token rules that it `matched`, and the two-token rules it could be in."""

    pos: str
    lemmatise: Callable[[str], str]
    matched: Rules
    opens: Rules
    closes: Rules


class Attributes:
    """Stands in for spaCy's attribute ruler and lemmatizer."""

    def __init__(self, nlp: Language) -> None:
        ruler: Any = nlp.get_pipe("attribute_ruler")
        self._lemmatizer = cast(Any, nlp.get_pipe("lemmatizer"))
        # The lemmatizer searches these lists from end to end for each new word.
        index = self._lemmatizer.lookups.get_table("lemma_index")
        index.update({pos: frozenset(lemmas) for pos, lemmas in index.items()})
        self._rules = [(pattern, rule) for rule in ruler.patterns for pattern in rule["patterns"]]
        self._features = {
            features: MorphAnalysis(nlp.vocab, features)
            for features in {"", *(rule["attrs"].get("MORPH", "") for _, rule in self._rules)}
        }
        self._tests = {
            attribute: [(number, at, token.get(attribute)) for number, at, token in self._rule_tokens()]
            for attribute in ("LOWER", "TAG", "DEP", "IS_SPACE")
        }
        word_tests = [test for _, _, test in self._tests["LOWER"] if test]
        named: list[dict[str, Any]] = [test if isinstance(test, dict) else {"IN": [test]} for test in word_tests]
        self._named_words = {word: word for test in named for word in test.get("IN", ())}
        self._named_patterns = re.compile("|".join(test["REGEX"] for test in named if "REGEX" in test), re.MULTILINE)
        self._passing = lru_cache(_CACHED)(self._passing_tests)
        self._analyse = lru_cache(_CACHED)(self._analysis)
        self._outcome = lru_cache(_CACHED)(self._outcome_of)
        self._lemma = lru_cache(_CACHED)(self._rule_lemma)

    def __call__(
        self, words: Sequence[str], tags: Sequence[str], deps: Sequence[str], sentence_ends: Iterable[int]
    ) -> tuple[list[str], list[str]]:
        """Each token's Universal tag and lemma."""
        lowered = list(map(str.lower, words))
        # To the rules, all the words that they do not name are alike.
        named = self._named_words | {word: word for word in self._named_patterns.findall("\n".join(lowered))}
        analyses = list(map(self._analyse, map(named.get, lowered, repeat("")), tags, deps))
        pos = list(map(attrgetter("pos"), analyses))
        lemmas = list(map(call, map(attrgetter("lemmatise"), analyses), words))
        ends = set(sentence_ends)
        paired: dict[int, set[int]] = {}
        for at in [at for at, analysis in enumerate(analyses) if analysis.opens and at + 1 not in ends]:
            for number in analyses[at].opens & analyses[at + 1].closes:
                paired.setdefault(at + self._rules[number][1]["index"], set()).add(number)
        for at, numbers in paired.items():
            pos[at], lemmatise = self._outcome(analyses[at].matched | numbers)
            lemmas[at] = lemmatise(words[at])
        return pos, lemmas

    def _rule_tokens(self) -> Iterable[tuple[int, int, Mapping[str, Any]]]:
        for number, (pattern, _) in enumerate(self._rules):
            for at, token in enumerate(pattern):
                yield number, at, token

    def _passing_tests(self, attribute: str, value: object) -> frozenset[tuple[int, int]]:
        return frozenset((number, at) for number, at, test in self._tests[attribute] if _passes(value, test))

    def _analysis(self, lower: str, tag: str, dep: str) -> _Analysis:
        values = {"LOWER": lower, "TAG": tag, "DEP": dep, "IS_SPACE": False}
        passed = frozenset.intersection(*(self._passing(*item) for item in values.items()))
        matched, opens, closes = (
            frozenset(n for n, at in passed if (len(self._rules[n][0]), at) == place)
            for place in ((1, 0), (2, 0), (2, 1))
        )
        return _Analysis(*self._outcome(matched), matched, opens, closes)

    def _outcome_of(self, numbers: Rules) -> tuple[str, Callable[[str], str]]:
        """The tag that some rules assign, and how a word's lemma is then found. Later rules win."""
        attributes: dict[str, str] = {}
        for number in sorted(numbers):
            attributes.update(self._rules[number][1]["attrs"])
        pos, features = attributes.get("POS", "X"), attributes.get("MORPH", "")
        if lemma := attributes.get("LEMMA"):
            return pos, lambda _: lemma
        has_rules = pos.lower() in self._lemmatizer.lookups.get_table("lemma_rules")
        if has_rules and not self._lemmatizer.is_base_form(self._token(pos, features, "")):
            return pos, partial(self._lemma, pos, features)
        # Every such word is then its own lemma, in its own case or in lower case.
        return pos, str if self._rule_lemma(pos, features, "A") == "A" else str.lower

    def _rule_lemma(self, pos: str, features: str, word: str) -> str:
        self._lemmatizer.cache.clear()
        lemma: str = self._lemmatizer.lemmatize(self._token(pos, features, word))[0]
        return lemma

    def _token(self, pos: str, features: str, word: str) -> SimpleNamespace:
        """The lemmatizer reads only these of a token, and making a real one costs more than it does."""
        return SimpleNamespace(text=word, orth=word, pos=pos, pos_=pos, morph=self._features[features])


def _passes(value: Any, test: Any) -> bool:
    match test:
        case None:
            return True
        case {"IN": allowed}:
            return value in allowed
        case {"NOT_IN": barred}:
            return value not in barred
        case {"REGEX": pattern}:
            return re.search(pattern, value) is not None
    return bool(value == test)
