"""Parts of speech and lemmas as spaCy's attribute ruler and lemmatizer give them, from tables.

The ruler tries every rule on every token. Its rules see only the word, tag and
dependency of one token or two, so the outcome can be remembered.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple, cast

from spacy.language import Language
from spacy.tokens import MorphAnalysis

_CACHED = 60_000

Rules = frozenset[int]


class _Analysis(NamedTuple):
    """A token's tag and lemma by the one-token rules that it `matched`, and the two-token rules it could be in."""

    pos: str
    lemma: str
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
        self._named_words = re.compile("|".join(map(_as_regex, word_tests)))
        self._passing = lru_cache(_CACHED)(self._passing_tests)
        self._matching = lru_cache(_CACHED)(self._matching_rules)
        self._outcome = lru_cache(_CACHED)(self._outcome_of)
        self._analyse = lru_cache(_CACHED)(self._analysis)
        self._lemma = lru_cache(_CACHED // 4)(self._rule_lemma)

    def __call__(
        self, words: Sequence[str], tags: Sequence[str], deps: Sequence[str], sentence_ends: Iterable[int]
    ) -> tuple[list[str], list[str]]:
        """Each token's Universal tag and lemma."""
        analyses = list(map(self._analyse, words, tags, deps))
        pos, lemmas = [r.pos for r in analyses], [r.lemma for r in analyses]
        ends = set(sentence_ends)
        paired: dict[int, set[int]] = {}
        for at in [at for at, analysis in enumerate(analyses) if analysis.opens and at + 1 not in ends]:
            for number in analyses[at].opens & analyses[at + 1].closes:
                paired.setdefault(at + self._rules[number][1]["index"], set()).add(number)
        for at, numbers in paired.items():
            pos[at], lemmas[at] = self._applied(words[at], analyses[at].matched | numbers)
        return pos, lemmas

    def _rule_tokens(self) -> Iterable[tuple[int, int, Mapping[str, Any]]]:
        for number, (pattern, _) in enumerate(self._rules):
            for at, token in enumerate(pattern):
                yield number, at, token

    def _passing_tests(self, attribute: str, value: object) -> frozenset[tuple[int, int]]:
        return frozenset((number, at) for number, at, test in self._tests[attribute] if _passes(value, test))

    def _matching_rules(self, lower: str, tag: str, dep: str) -> tuple[Rules, Rules, Rules]:
        values = {"LOWER": lower, "TAG": tag, "DEP": dep, "IS_SPACE": False}
        passed = frozenset.intersection(*(self._passing(*item) for item in values.items()))
        matched, opens, closes = (
            frozenset(n for n, at in passed if (len(self._rules[n][0]), at) == place)
            for place in ((1, 0), (2, 0), (2, 1))
        )
        return matched, opens, closes

    def _analysis(self, word: str, tag: str, dep: str) -> _Analysis:
        lower = word.lower()
        matched, opens, closes = self._matching(lower if self._named_words.match(lower) else "", tag, dep)
        return _Analysis(*self._applied(word, matched), matched, opens, closes)

    def _applied(self, word: str, numbers: Rules) -> tuple[str, str]:
        pos, lemma, features = self._outcome(numbers)
        return pos, lemma or self._lemma(word, pos, features)

    def _outcome_of(self, numbers: Rules) -> tuple[str, str | None, str]:
        """The tag, any lemma and the morphological features that some rules assign. Later rules win."""
        attributes: dict[str, str] = {}
        for number in sorted(numbers):
            attributes.update(self._rules[number][1]["attrs"])
        return attributes.get("POS", "X"), attributes.get("LEMMA"), attributes.get("MORPH", "")

    def _rule_lemma(self, word: str, pos: str, features: str) -> str:
        # The lemmatizer reads only these of a token, and making a real one costs more than it does.
        token = SimpleNamespace(text=word, orth=word, pos=pos, pos_=pos, morph=self._features[features])
        self._lemmatizer.cache.clear()
        lemma: str = self._lemmatizer.lemmatize(token)[0]
        return lemma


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


def _as_regex(test: str | Mapping[str, Any]) -> str:
    if isinstance(test, str):
        return f"{re.escape(test)}$"
    return test.get("REGEX") or "|".join(map(_as_regex, test["IN"]))
