"""Which of the words that WordNet links to a sense are near enough to be offered in its place."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Floats, Ints
from polyseme.core.terms import Terms, plain_terms, project
from polyseme.meaning.substitutes.links import LINKS, SenseGraph, pair_keys
from polyseme.store.space import Space
from polyseme.text.inflection import listed_forms
from polyseme.wordnet.compilation import LETTERS


class _Rule(NamedTuple):
    """A link gives candidates for these parts of speech, and only in these supersenses if any are named.

    The linked sense must have `least_share` of its word's uses, or a reader would take the word in another. The
    word must have `least_likeness` to the target in the space.
    """

    link: str
    letters: str
    least_share: float = 0
    least_likeness: float = -1
    supersenses: tuple[str, ...] = ()


_RULES = (
    _Rule("synonym", "nvar"),
    _Rule("similar", "var", 0.03),
    _Rule("broader", "nvar", 0.05, 0.08),
    _Rule("also_similar", "ar", 0.1, 0.2),
    _Rule("narrower", "v", 0.05, 0.25),
    # An aim is much the same as a goal, but a poodle is not the same as a dog.
    _Rule("narrower", "n", 0.05, 0.5, ("noun.cognition", "noun.motive", "noun.possession")),
)
# WordNet's "make up one's mind" and "enjoy oneself" cannot be pasted as they are.
_PLACEHOLDER = re.compile(r"\b(?:some)?one(?:'s|self)\b|\bsome(?:one|body|thing)\b.|[\d(/]|^.$")
_BARRED = -2
_CACHED = 50_000


@cache
def _limits(letter: str, supersense: str | None, is_capitalised: bool, is_added: bool) -> Floats:
    """For a kind of sense, the least share and the least likeness for each of LINKS. Infinity bars a link."""
    limits = np.full((2, len(LINKS)), np.inf)
    for rule in _RULES:
        # Tuesday is a weekday, but "weekday" is no way to say it.
        is_barred = is_capitalised and not is_added and rule.link != "synonym"
        if letter in rule.letters and not is_barred and (not rule.supersenses or supersense in rule.supersenses):
            # An added sense has no link but its hypernym, which was chosen to say what it means.
            limits[:, list(LINKS).index(rule.link)] = (0, -1) if is_added else (rule.least_share, rule.least_likeness)
    return limits


def vector_row(space: Space, word: str, letter: str | None) -> int:
    """A word's row or, for a phrase whose words are all known, that of its rarest word; or else -1.

    An English verb takes the row of its past tense, since the space has forms, and "increase" is mostly a noun.
    """
    if letter == "v" and space.language == "en":
        verb, gap, rest = word.partition(" ")
        word = next((past for past in listed_forms(verb, "v", "past") if space.row(past) >= 0), verb) + gap + rest
    if (row := space.row(word)) >= 0:
        return row
    parts = list(map(space.row, word.replace("-", " ").split()))
    return max(parts) if parts and min(parts) >= 0 else -1


class Offers:
    """`space` is the encoder's, so that what is offered does not depend on the size of a user's own."""

    def __init__(self, graph: SenseGraph, space: Space) -> None:
        self.graph, self._wordnet, self._space = graph, graph.wordnet, space
        self._row = lru_cache(_CACHED)(self._row_of_entry)

    def __call__(self, chosen: Ints, synsets: Terms) -> tuple[Ints, Ints]:
        """One sense of each word that is linked to some `synsets`, and its target. `chosen` is each target's sense."""
        graph, wordnet = self.graph, self._wordnet
        (kinds, linked), own = graph.linked(synsets), wordnet.entry_of_sense[chosen]
        limits = np.reshape(list(map(self._limits_of, chosen.tolist())), (-1, 2, len(LINKS)))
        least_share, least_likeness = limits[:, 0], limits[:, 1]
        served = np.flatnonzero(least_share[linked.target, kinds] <= 1)
        place, senses = graph.members(linked.token[served])
        target, kinds = linked.target[served][place], kinds[served][place]
        is_usual = graph.shares[senses] >= least_share[target, kinds]
        target, senses, least = target[is_usual], senses[is_usual], least_likeness[target, kinds][is_usual]
        entries = wordnet.entry_of_sense[senses]
        rows = self._rows(entries)
        fits = (wordnet.letters[entries] == wordnet.letters[own][target]) & (entries != own[target]) & (rows != _BARRED)
        fits &= ~wordnet.individuals[wordnet.synsets[senses]] & (self._likeness(self._rows(own), target, rows) >= least)
        kept = np.flatnonzero(fits)
        kept = kept[np.unique(pair_keys(target[kept], entries[kept]), return_index=True)[1]]
        return target[kept], senses[kept]

    def _limits_of(self, sense: int) -> Floats:
        wordnet = self._wordnet
        letter = LETTERS[wordnet.letters[wordnet.entry_of_sense[sense]]]
        supersense = wordnet.supersense(wordnet.synsets.item(sense))
        return _limits(letter, supersense, wordnet.capitalised.item(sense), sense >= len(wordnet.original.synsets))

    def _likeness(self, own: Ints, target: Ints, rows: Ints) -> Floats:
        """The mean of the cosines in both views. A target that the space lacks is like any word."""
        terms, views = plain_terms(target, rows), (self._space.topical, self._space.positional)
        return np.where(own[target] >= 0, sum(project(terms, None, view, view[own]) for view in views) / 2, 1)

    def _rows(self, entries: Ints) -> Ints:
        return np.fromiter(map(self._row, entries.tolist()), np.int64, len(entries))

    def _row_of_entry(self, entry: int) -> int:
        letter, lemma = self._wordnet.headword(entry)
        return _BARRED if _PLACEHOLDER.search(lemma) else vector_row(self._space, lemma, letter)
