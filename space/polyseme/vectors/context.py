"""A batch of targets in their parsed texts, tied to the rows of a space."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from polyseme.arrays import Array, Floats, Ints, Mask
from polyseme.store.space import Space
from polyseme.text.morphology import Morphology
from polyseme.text.parser import Parse, hashes
from polyseme.text.paths import Paths, Tree
from polyseme.text.targets import CONTENT_TAGS, Target


class Scene:
    """What is known of each token of a batch. Everything is worked out when first asked for."""

    def __init__(self, parse: Parse, space: Space, morphology: Morphology) -> None:
        self.parse = parse
        self.tokens = parse.tokens
        self.space = space
        self.morphology = morphology

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.parse)

    @cached_property
    def rows(self) -> Ints:
        """Each token's row of the space, or failing that its lemma's, or -1."""
        rows = self.space.rows(self.tokens.forms)
        missing = np.flatnonzero((rows < 0) & self.tokens.is_word)
        rows[missing] = self.space.rows(
            self.morphology.base(self.tokens.forms[at]) for at in missing.tolist()
        )
        return rows

    @cached_property
    def weights(self) -> Floats:
        """Rare words weigh more than common ones; those that the space lacks weigh nothing."""
        return np.where(self.rows >= 0, self.space.weights[self.rows], np.float32(0))

    @cached_property
    def is_stop(self) -> Mask:
        return _among(self.morphology.stop_words, self.tokens.forms)

    @cached_property
    def is_content(self) -> Mask:
        return self.tagged(CONTENT_TAGS)

    @cached_property
    def bases(self) -> list[str]:
        """Each token's lemma by table, which needs no parse."""
        return list(map(self.morphology.base, self.tokens.forms))

    @cached_property
    def base_hashes(self) -> Array:
        return hashes(self.bases)

    def tagged(self, tags: frozenset[str]) -> Mask:
        return _among(tags, self.parse.pos)


class Contexts:
    """Some targets of a scene, as arrays."""

    def __init__(self, scene: Scene, targets: Sequence[Target]) -> None:
        self.scene = scene
        self.targets = targets
        places = np.array([target[:4] for target in targets], np.int64).reshape(-1, 4)
        self.text, self.first, self.end, self.head = places.T.copy()

    def __len__(self) -> int:
        return len(self.targets)

    def subset(self, chosen: Sequence[int]) -> "Contexts":
        return self if len(chosen) == len(self) else Contexts(self.scene, [self.targets[at] for at in chosen])

    def of_tokens(self, owners: Ints, tokens: Ints) -> "Contexts":
        """Other tokens as targets in their own right, each in the text of one of these."""
        places = zip(self.text[owners].tolist(), tokens.tolist(), strict=True)
        return Contexts(self.scene, [Target(text, at, at + 1, at, "", "") for text, at in places])

    @cached_property
    def paths(self) -> Paths:
        return self.scene.tree.paths(self.first, self.end)

    @cached_property
    def text_limits(self) -> tuple[Ints, Ints]:
        bounds = self.scene.tokens.text_bounds
        return bounds[self.text], bounds[self.text + 1]

    @cached_property
    def sentence_limits(self) -> tuple[Ints, Ints]:
        tokens = self.scene.tokens
        bounds, sentence_of = tokens.sentence_bounds, tokens.sentence_of
        return bounds[sentence_of[self.first]], bounds[sentence_of[self.end - 1] + 1]


def _among(wanted: frozenset[str], values: Sequence[str]) -> Mask:
    return np.fromiter(map(wanted.__contains__, values), np.bool_, len(values))
