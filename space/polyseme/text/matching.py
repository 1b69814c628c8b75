"""Finding the uses of some words, by form or by lemma, in tokens and then in their parse."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import NamedTuple

from polyseme.text.chunks import forms_of
from polyseme.text.parse import Parse
from polyseme.text.parser import Parser
from polyseme.text.spelling import with_spaces
from polyseme.text.tokens import Tokens

# The tags that the parser gives to inflected words when it takes them for something else.
_DOUBTFUL_TAGS = frozenset({"PROPN", "ADJ", "X"})
_PARTICLES = frozenset(
    "about across ahead along apart around aside at away back behind by down for forth forward in into "  # noqa: SIM905
    "of off on onto out over round through to together under up upon with".split()
)


class MatchQuality(IntEnum):
    """How surely a token is a use of a word."""

    NONE = 0
    PLAUSIBLE = 1
    """Only as another part of speech than the parser's: "ground" for "grind" in "on the ground".

    Or only without its accents: "rose" for "rosé".
    """
    GOOD = 2


class Match(NamedTuple):
    """The tokens from `first` up to `end` as a use of `word`, whose own tokens are `forms`."""

    first: int
    end: int
    word: str
    forms: tuple[str, ...]
    quality: MatchQuality


def whole_forms(lemmas: Mapping[str, str]) -> dict[str, str]:
    """Keep the forms that spell out their whole lemma, particles included.

    The target of "took it off" is "took", but that alone is no use of "take off".

    >>> whole_forms({"took": "take off", "took off": "take off"})
    {'took off': 'take off'}
    """

    def is_whole(form: str, lemma: str) -> bool:
        _, *rest = lemma.split(" ")
        return not (rest and _PARTICLES.issuperset(rest)) or form.endswith(rest[-1])

    return {form: lemma for form, lemma in lemmas.items() if is_whole(form, lemma)}


class Matcher:
    """Finds some words or phrases in any inflection: `candidates` before parsing, and `matches` after."""

    def __init__(self, words: Iterable[str], parser: Parser) -> None:
        self._morphology = parser.morphology
        self._by_first: dict[str, list[tuple[tuple[str, ...], str]]] = {}
        for word in words:
            # "ice cream" and "ice_cream" find each other.
            for written in dict.fromkeys([word, with_spaces(word), "_".join(word.split())]):
                chunks = parser.split_chunks(written.split())
                if forms := tuple(form for chunk in chunks for form in forms_of(chunk)):
                    self._by_first.setdefault(self._morphology.plain(forms[0]), []).append((forms, word))
        self._firsts = frozenset(self._by_first)

    def candidates(self, tokens: Tokens, within: range) -> list[int]:
        """The tokens where a match may begin, judged with no parse."""
        if not self._morphology.has_tables:
            return list(within)
        spellings = map(self._morphology.spellings, tokens.forms[within.start : within.stop])
        return [at for at, no in enumerate(map(self._firsts.isdisjoint, spellings), within.start) if not no]

    def matches(self, parse: Parse, candidates: Iterable[int], stop: int) -> list[Match]:
        """The best match at each candidate, the longest among equals, none overlapping an earlier one."""
        found: list[Match] = []
        for at in candidates:
            if found and at < found[-1].end:
                continue
            form = parse.tokens.forms[at]
            spellings = sorted(
                {*self._morphology.spellings(form), self._morphology.plain(parse.lemmas[at].lower())} & self._firsts
            )
            options = [
                self._match(parse, at, stop, forms, word)
                for spelling in spellings
                for forms, word in self._by_first[spelling]
            ]
            best = max(options, key=lambda m: (m.quality, len(m.forms), m.forms[0] == form), default=None)
            if best and best.quality:
                found.append(best)
        return found

    def _match(self, parse: Parse, first: int, stop: int, forms: tuple[str, ...], word: str) -> Match:
        end = first + len(forms)
        particle = parse.particles.get(first, first) if len(forms) == 2 else first
        if particle >= end and parse.tokens.forms[particle] == forms[1]:
            # "gave it up" is a use of "give up", and its target is the verb.
            end = first + 1
        qualities = (self._token_quality(parse, at, form) for at, form in zip(range(first, end), forms, strict=False))
        return Match(first, end, word, forms, min(qualities) if end <= stop else MatchQuality.NONE)

    def _token_quality(self, parse: Parse, at: int, wanted: str) -> MatchQuality:
        form, lemma, pos = parse.tokens.forms[at], parse.lemmas[at].lower(), parse.pos[at]
        plain = self._morphology.plain
        if wanted in (form, lemma, form.rstrip(".")) or wanted in (plain(form), plain(lemma)):
            return MatchQuality.GOOD
        tags = {tag for plausible, tag in self._morphology.lemmas(form) if wanted in (plausible, plain(plausible))}
        if not tags:
            return MatchQuality.PLAUSIBLE if plain(wanted) in self._morphology.spellings(form) else MatchQuality.NONE
        doubtful = pos in _DOUBTFUL_TAGS or not self._morphology.knows(lemma)
        return MatchQuality.GOOD if doubtful or pos in tags else MatchQuality.PLAUSIBLE
