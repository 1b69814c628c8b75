"""A batch of targets in their parsed texts, tied to the rows of a space."""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import compress
from operator import itemgetter
from typing import cast

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints, Mask, bounds_of
from polyseme.core.terms import Terms, pool
from polyseme.schema.results import Fallback
from polyseme.store.space import Space
from polyseme.text.hashing import hashes
from polyseme.text.morphology import Morphology
from polyseme.text.parse import Parse
from polyseme.text.paths import Paths, Tree
from polyseme.text.targets import Target
from polyseme.text.word_shapes import word_shapes

_PLACE = list(map(itemgetter, range(4)))


def known_rows(space: Space, morphology: Morphology, forms: Sequence[str]) -> Ints:
    """Each form's row of the space or, failing that, the row of its unaccented spelling or of its lemma, or -1."""
    rows = space.rows(forms)
    for respelled in (morphology.plain, morphology.base, lambda form: morphology.plain(morphology.base(form))):
        if not (missing := np.flatnonzero(rows < 0).tolist()):
            break
        rows[missing] = space.rows(respelled(forms[at]) for at in missing)
    return rows


class ParsedTexts:
    """The tokens of a batch of texts, with their parse and their rows in a space. Each array is made on first use."""

    def __init__(self, parse: Parse, space: Space) -> None:
        self.parse = parse
        self.tokens = parse.tokens
        self.space = space
        self.morphology = parse.morphology

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.parse)

    @cached_property
    def rows(self) -> Ints:
        """Each token's row of the space, or -1."""
        rows = self.space.rows(self.tokens.forms)
        missing = np.flatnonzero((rows < 0) & self.tokens.is_word)
        if len(missing):
            rows[missing] = known_rows(self.space, self.morphology, [self.tokens.forms[at] for at in missing.tolist()])
        return rows

    @cached_property
    def weights(self) -> Floats:
        """Rare words weigh more than common ones; those that the space lacks weigh nothing."""
        return np.where(self.rows >= 0, self.space.weights[self.rows], np.float32(0))

    @cached_property
    def shapes(self) -> Ints:
        return word_shapes(self.tokens)

    @cached_property
    def is_stop(self) -> Mask:
        return _among(self.morphology.stop_words, self.tokens.forms)

    @cached_property
    def is_content(self) -> Mask:
        return np.array(self.parse.is_content, np.bool_)

    @cached_property
    def can_be_clue(self) -> Mask:
        """An article seems to count only because it fills a place that some other word would take."""
        return self.tokens.is_word & ~self.tagged(frozenset({"DET"}))

    @cached_property
    def bases(self) -> list[str]:
        """Each token's lemma by table, which needs no parse."""
        return list(map(self.morphology.base, self.tokens.forms))

    @cached_property
    def base_hashes(self) -> Array:
        return hashes(self.bases)

    @cached_property
    def topics(self) -> tuple[Floats, Floats]:
        """The weighted sum of the topical vectors of each sentence, and of each text."""
        tokens, every = self.tokens, np.arange(len(self.tokens))
        by_sentence, by_text = (
            pool(Terms(groups, every, self.weights), self.rows, self.space.topical, size)
            for groups, size in (
                (tokens.sentence_of, len(tokens.sentence_bounds) - 1),
                (tokens.text_of, len(tokens.texts)),
            )
        )
        return by_sentence, by_text

    def in_space(self, space: Space) -> "ParsedTexts":
        return self if space is self.space else ParsedTexts(self.parse, space)

    def tagged(self, tags: frozenset[str]) -> Mask:
        return _among(tags, self.parse.pos)


class Contexts:
    """Some targets in their parsed texts. Each array has an entry for each target."""

    def __init__(self, parsed: ParsedTexts, targets: Sequence[Target], places: Ints | None = None) -> None:
        """`places` spares reading the first four fields of `targets` again."""
        self.parsed = parsed
        self.targets = targets
        self._others: dict[bytes, Contexts] = {}
        if places is None:
            places = np.array([np.fromiter(map(field, targets), np.int64, len(targets)) for field in _PLACE])
        self._places: Ints = places
        self.instance, self.first, self.end, self.head = cast(list[Ints], list(places))
        self.text = parsed.tokens.text_bounds.searchsorted(self.first, "right") - 1

    def __len__(self) -> int:
        return len(self.targets)

    def subset(self, chosen: Sequence[int]) -> "Contexts":
        if len(chosen) == len(self):
            return self
        places = self._places.take(np.array(chosen, np.int64), axis=1)
        return Contexts(self.parsed, list(map(self.targets.__getitem__, chosen)), places)

    def relabelled(self, targets: Sequence[Target]) -> "Contexts":
        """The same tokens, with other lemmas or parts of speech."""
        return Contexts(self.parsed, targets, self._places)

    def heads_among(self, forms: Container[str]) -> Iterator[int]:
        """The heads that have one of these forms."""
        heads = self.head.tolist()
        return compress(heads, map(forms.__contains__, map(self.parsed.tokens.forms.__getitem__, heads)))

    def of_tokens(self, owners: Ints, tokens: Ints) -> "Contexts":
        """Other tokens as targets in their own right, each in the instance of one of these."""
        places = zip(self.instance[owners].tolist(), tokens.tolist(), strict=True)
        if (key := owners.tobytes() + tokens.tobytes()) not in self._others:
            self._others[key] = Contexts(
                self.parsed, [Target(instance, at, at + 1, at, "", "") for instance, at in places]
            )
        return self._others[key]

    @cached_property
    def paths(self) -> Paths:
        return self.parsed.tree.paths(self.first, self.end)

    def fallbacks(self) -> list[Fallback | None]:
        """Whether the space lacks each target, or else every other word of its text."""
        known = bounds_of((self.parsed.rows >= 0).view(np.int8))
        low, high = self.text_limits
        inside, in_text = (known[self.end] - known[self.first]).tolist(), (known[high] - known[low]).tolist()
        otherwise: Fallback | None = None if self.parsed.parse.has_dependencies else "no_parser"
        return [
            "unknown_word" if not own else "no_clues" if own == every else otherwise
            for own, every in zip(inside, in_text, strict=True)
        ]

    @cached_property
    def capitalised(self) -> Ints:
        """1 for each target whose head begins with a capital, or else 0."""
        words = self.parsed.tokens.words
        return np.array([words[head][0].isupper() for head in self.head.tolist()], np.int64)

    @cached_property
    def text_limits(self) -> tuple[Ints, Ints]:
        bounds = self.parsed.tokens.text_bounds
        return bounds[self.text], bounds[self.text + 1]

    @cached_property
    def sentence_limits(self) -> tuple[Ints, Ints]:
        tokens = self.parsed.tokens
        bounds, sentence_of = tokens.sentence_bounds, tokens.sentence_of
        return bounds[sentence_of[self.first]], bounds[sentence_of[self.end - 1] + 1]


def _among(wanted: frozenset[str], values: Sequence[str]) -> Mask:
    return np.fromiter(map(wanted.__contains__, values), np.bool_, len(values))
