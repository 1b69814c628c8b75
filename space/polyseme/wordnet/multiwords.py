"""Finding WordNet's entries of several words in a parse: "grand jury", "took place", "gave it up"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Array, bounds_of
from polyseme.store import hdf5
from polyseme.store.strings import Strings, string_arrays
from polyseme.text.parse import Parse
from polyseme.text.spelling import all_unaccented
from polyseme.text.targets import head_of
from polyseme.wordnet.database import LETTER_OF_TAG, WordNet

_JOINT = re.compile(r"[ -]|(?='s(?: |$))")
_INDEX = "multiwords-3.0-v1.h5"
_NOUN_TAGS = ("NOUN", "PROPN")


class Multiword(NamedTuple):
    """The tokens from `first` up to `end`, and a particle that lies apart from them, or -1."""

    first: int
    end: int
    particle: int
    head: int
    entry: int
    plausibility: float
    """The prior probability that a match of this kind is the entry. It smooths SemCor's counts."""

    @property
    def tokens(self) -> list[int]:
        return [*range(self.first, self.end), *[self.particle] * (self.particle >= 0)]


def by_token(matches: Iterable[Multiword]) -> dict[int, Multiword]:
    """Each match by each of its tokens. Of two that overlap, the earlier in `matches` stays."""
    found: dict[int, Multiword] = {}
    for match in matches:
        if found.keys().isdisjoint(tokens := match.tokens):
            found |= dict.fromkeys(tokens, match)
    return found


class _Index(NamedTuple):
    """WordNet 3.0's entries of several words, in a group for each first word."""

    group_of: dict[str, int]
    bounds: Array
    entries: Array


@lru_cache(1)
def _index(original: WordNet) -> _Index:
    def derive() -> dict[str, Array]:
        groups = _by_first_word(original, range(len(original.letters)))
        bounds, entries = bounds_of(list(map(len, groups.values()))), np.concatenate([*groups.values()], dtype=np.int32)
        return string_arrays("firsts", groups) | {"bounds": bounds, "entries": entries}

    arrays = hdf5.derived(original.cache / _INDEX, derive)
    return _Index(dict(zip(Strings(arrays, "firsts").all(), count())), arrays["bounds"], arrays["entries"])


def _by_first_word(wordnet: WordNet, entries: Iterable[int]) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for entry in entries:
        lemma = wordnet.headword(entry).lemma
        if " " in lemma or "-" in lemma:
            groups.setdefault(_JOINT.split(lemma)[0], []).append(entry)
    return groups


class Multiwords:
    """Entries are put into its tables when a text first has their first word, since all of them take half a second."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet, self._index = wordnet, _index(wordnet.original)
        self._added = _by_first_word(wordnet, range(len(wordnet.original.letters), len(wordnet.letters)))
        self._unloaded = {*self._index.group_of, *self._added}
        self._entries: dict[str, tuple[tuple[str, int], ...]] = {}
        """By their parts joined with spaces. A mere prefix has none."""
        self._seconds: dict[str, frozenset[str]] = {}
        """What can follow each first word."""

    def load(self, words: Iterable[str] | None = None) -> None:
        """Put into the tables the entries that begin with these words, or all of them."""
        known, (group_of, bounds, listed) = self._entries, self._index
        for first in self._unloaded.intersection(self._unloaded if words is None else words):
            own = listed[bounds[at] : bounds[at + 1]].tolist() if (at := group_of.get(first)) is not None else []
            seconds = {"-"}
            for entry in own + self._added.get(first, []):
                letter, lemma = self._wordnet.headword(entry)
                key, *rest = _JOINT.split(lemma)
                seconds.add(rest[0])
                for part in rest:
                    known.setdefault(key, ())
                    key = f"{key} {part}"
                known[key] = (*known.get(key, ()), (letter, entry))
            self._seconds[first] = frozenset(seconds)
            self._unloaded.remove(first)

    def matches(self, parse: Parse) -> Iterator[Multiword]:
        """Every match that the parse allows, by first token, and the longest first."""
        known, forms, lemmas = self._entries, all_unaccented(parse.tokens.forms), all_unaccented(parse.lemmas)
        sentence_of = [*parse.tokens.sentence_of.tolist(), -1]
        for first in self._possible_firsts(parse, forms, lemmas):
            form, lemma = forms[first], lemmas[first]
            # The form is tried before the lemma: "tracked vehicle" is no "track vehicle".
            keys = [form] if form == lemma else [form, lemma.lower()]
            # But in "he lay down", the grammar has chosen "lie".
            if form in parse.morphology.homographs and parse.pos[first] == "VERB":
                keys = keys[::-1]
            spans: list[tuple[int, str]] = []
            at = first + 1
            while keys and sentence_of[at] == sentence_of[first]:
                if forms[at] != "-":
                    words = (forms[at],) if forms[at] == lemmas[at] else (forms[at], lemmas[at].lower())
                    keys = [longer for key in keys for word in words if (longer := f"{key} {word}") in known]
                    spans[:0] = [(at + 1, key) for key in keys if known[key]]
                elif parse.tokens.spaced[at]:
                    break
                at += 1
            for end, key in spans:
                if match := self._match(parse, forms, first, end, key):
                    yield match
            if (particle := parse.particles.get(first, first)) > first + 1:
                entries = dict(known.get(f"{lemma.lower()} {forms[particle]}", ()))
                if "v" in entries:
                    yield Multiword(first, first + 1, particle, first, entries["v"], 0.9)

    def _possible_firsts(self, parse: Parse, forms: Sequence[str], lemmas: Sequence[str]) -> list[int]:
        forms, lemmas = [*forms, ""], [*map(str.lower, lemmas), ""]
        if self._unloaded:
            self.load(chain(forms, lemmas))
        seconds, none, particles = self._seconds, frozenset[str](), parse.particles
        return [
            at
            for at in parse.parsed_tokens.tolist()
            if forms[at + 1] in (after := seconds.get(forms[at], none))
            or lemmas[at + 1] in after
            or (
                lemmas[at] != forms[at]
                and not seconds.get(lemmas[at], none).isdisjoint((forms[at + 1], lemmas[at + 1]))
            )
            or at in particles
        ]

    def _match(self, parse: Parse, forms: Sequence[str], first: int, end: int, key: str) -> Multiword | None:
        pos, heads = parse.pos, parse.heads[first:end].tolist()
        words = [at for at in range(first, end) if forms[at] != "-"]
        inflected = {at for at, part in zip(words, key.split(" "), strict=False) if forms[at] != part}
        outward = [at for at in words if not first <= heads[at - first] < end or heads[at - first] == at]
        hyphenated = end - first == 2 * len(words) - 1
        head = outward[-1] if outward else words[-1]
        is_phrase = hyphenated or len({heads[at - first] for at in outward}) == 1
        own = LETTER_OF_TAG.get(pos[head], "r")
        if hyphenated and parse.deps[head] in ("amod", "nmod", "compound"):
            own = "a"
        for letter, entry in sorted(self._entries[key], key=lambda option: option[0] != own):
            if letter == "v" and LETTER_OF_TAG.get(pos[first]) == "v" and inflected <= {first} and is_phrase:
                by_preposition = pos[end - 1] in ("ADP", "PART", "PRON") and parse.deps[end - 1] != "prt"
                return Multiword(first, end, -1, first, entry, 0.3 if by_preposition else 0.8)
            if letter == "n" and (hyphenated or pos[head] in _NOUN_TAGS) and is_phrase:
                if all(pos[at] in _NOUN_TAGS for at in inflected):
                    return Multiword(
                        first, end, -1, head_of(parse, first, end), entry, 0.3 if pos[first] == "DET" else 0.8
                    )
            elif letter in "ar" and not inflected:
                return Multiword(first, end, -1, head_of(parse, first, end), entry, 0.7 if is_phrase else 0.2)
        return None
