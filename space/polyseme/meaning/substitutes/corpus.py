"""What the corpus says of substitutes: how like the target each is, and how well it fits the words around."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from polyseme.core.arrays import Floats, Ints, Mask, ranges, unit
from polyseme.core.terms import Terms, plain_terms, pool, project
from polyseme.features.dense_blocks import near, paths
from polyseme.lexicon.lexicon import Lexicon
from polyseme.lexicon.related_words import related_words
from polyseme.lexicon.relations import RELATIONS
from polyseme.lexicon.triple_index import SIDES
from polyseme.meaning.substitutes.offers import vector_row
from polyseme.text.contexts import Contexts

_TAKES_OBJECT = 2 * RELATIONS.index("object")
_SELDOM = 0.1
_FILLERS = 100
_NOT_SOUGHT = -2
_CACHED = 100_000


class CorpusFeatures:
    """Features from the served space and its relations, which any language has."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._space, self._corpus = lexicon.space, lexicon.general
        self._views = (self._space.topical, self._space.positional)
        self._locate = lru_cache(_CACHED)(self._place_of)

    def locate(self, words: Sequence[str], letters: Sequence[str | None]) -> Ints:
        """Three rows: each word's row of the space, the row of its vectors, and its number in the relations; or -1."""
        return np.array(list(map(self._locate, words, letters)), np.int64).reshape(-1, 3).T

    def __call__(self, contexts: Contexts, own: Ints, target: Ints, theirs: Ints) -> dict[str, Floats]:
        """`own` locates the targets' lemmas, and `theirs` the candidates."""
        space, (rows, parts, numbers) = self._space, theirs
        candidates = plain_terms(target, parts)
        columns = {
            "frequency": np.where(rows >= 0, np.log10(space.shares[rows]) + 6, 0),
            "unknown": (rows < 0).astype(np.float32),
            "near": project(candidates, None, space.topical, near(contexts)[0].vectors),
            "paths": project(candidates, None, space.topical, paths(contexts)[0].vectors),
        }
        for name, view in zip(("topical", "positional"), self._views, strict=True):
            columns[name] = project(candidates, None, view, view[own[1]] * (own[1] >= 0)[:, None])
        if self._corpus.relations.is_parsed:
            columns |= self._by_relation(contexts, candidates, numbers)
        return columns

    def _place_of(self, word: str, letter: str | None) -> tuple[int, int, int]:
        word, space = word.lower(), self._space
        return (
            space.row(word),
            vector_row(space, word, letter),
            self._corpus.relations.words.number(word, letter),
        )

    def _by_relation(self, contexts: Contexts, candidates: Terms, numbers: Ints) -> dict[str, Floats]:
        """Whether the corpus has each candidate in the target's grammatical relations, or has words like it."""
        (owner, _, groups), thesaurus = related_words(contexts, self._corpus.relations), self._corpus.thesaurus
        target, size = candidates.target, len(contexts)
        pair, places = ranges(target.searchsorted(owner), target.searchsorted(owner, "right"))
        weights, counts = thesaurus.as_fillers(groups, pair.searchsorted(np.arange(len(owner) + 1)), numbers[places])
        seen = np.bincount(places, np.sqrt(weights * np.log1p(counts)), len(numbers))
        halves = self._centres(owner, groups, size)
        alike = sum(project(candidates, None, view, half) for view, half in zip(self._views, halves, strict=True))
        sides = np.zeros((size, SIDES), np.bool_)
        sides[owner, groups[:, 1] ^ 1] = True
        scale = (np.maximum(np.bincount(owner, minlength=size), 1) ** -0.5)[target]
        columns = {"seen_in_relations": seen * scale, "like_fillers": alike * scale}
        return columns | self._by_frame(sides[target], numbers)

    def _by_frame(self, sides: Mask, numbers: Ints) -> dict[str, Floats]:
        """How often each candidate stands on its target's `sides` of relations, and whether both take an object."""
        arrays, known = self._corpus.relations.arrays, np.flatnonzero(numbers >= 0)
        counts, rates = np.zeros(len(numbers)), np.zeros(sides.shape, np.float32)
        counts[known] = arrays["word_counts"][numbers[known]]
        rates[known] = self._corpus.thesaurus.margins(numbers[known]) / counts[known, None]
        return {
            "word_frequency": np.log10(counts / self._corpus.relations.header["words"] * 1e6 + 0.1),
            "same_frame": np.sqrt((rates * sides).sum(axis=1) / np.maximum(sides.sum(axis=1), 1)),
            "lacks_object": rates[:, _TAKES_OBJECT] * ~sides[:, _TAKES_OBJECT],
            "intransitive": sides[:, _TAKES_OBJECT] * (rates[:, _TAKES_OBJECT] < _SELDOM) * np.sign(counts),
        }

    def _centres(self, target: Ints, groups: Ints, size: int) -> list[Floats]:
        """In each view, the sum over each target's groups of the unit centroid of their most typical fillers."""
        group, fillers = self._corpus.thesaurus.strongest_fillers(groups, _FILLERS)
        terms = Terms(group, fillers.words, (fillers.weights * np.log1p(fillers.counts)).astype(np.float32))
        self._find_rows(fillers.words)
        centres = unit(np.hstack([pool(terms, self._word_rows, view, len(groups)) for view in self._views]))
        sums = np.zeros((size, centres.shape[1]), np.float32)
        owners, firsts = np.unique(target, return_index=True)
        sums[owners] = np.add.reduceat(centres, firsts)
        return [sums[:, : self._space.topical.width], sums[:, self._space.topical.width :]]

    def _find_rows(self, words: Ints) -> None:
        if len(new := words[self._word_rows[words] == _NOT_SOUGHT]):
            new = np.unique(new)
            self._word_rows[new] = self._space.rows(self._corpus.relations.words.lemmas(new.tolist()))

    @cached_property
    def _word_rows(self) -> Ints:
        """The row of the space of each word of the relations, or -1. It is filled as words are met."""
        return np.full(len(self._corpus.relations.words), _NOT_SOUGHT, np.int32)
