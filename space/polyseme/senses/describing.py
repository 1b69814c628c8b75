"""Describing targets by a recipe, with the all-words model's blocks where that model can run."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from polyseme.batches import Batch
from polyseme.requests import ClueOptions
from polyseme.senses.allwords.blocks import SENSE_BLOCKS, SenseBlocks
from polyseme.senses.allwords.model import AllWords
from polyseme.text.parser import Parser
from polyseme.vectors.context import Contexts, Scene
from polyseme.vectors.description import Description
from polyseme.vectors.features import Recipe


@dataclass(frozen=True)
class Describing:
    """`all_words` is None for any language but English.

    That model reads the default parser's own vectors. If another parser is served, `default_parser` gives that one.
    """

    all_words: Callable[[], AllWords] | None
    default_parser: Callable[[], Parser] | None = None

    def sense_blocks(self, batch: Batch, *, compounds: bool = False) -> SenseBlocks | None:
        if not self.all_words:
            return None
        contexts = batch.contexts
        if self.default_parser:
            tokens = contexts.scene.tokens
            parse = self.default_parser().parse(tokens, np.unique(tokens.sentence_of[contexts.scene.parse.parsed]))
            contexts = Contexts(Scene(parse, contexts.scene.space), contexts.targets)
        return SenseBlocks(self.all_words(), contexts, batch.instances, compounds)

    def __call__(
        self, batch: Batch, recipe: Recipe, clues: ClueOptions, known: SenseBlocks | None = None
    ) -> Description:
        wanted = [name for name in recipe if name in SENSE_BLOCKS]
        if not (wanted and (known := known or self.sense_blocks(batch, compounds=True))):
            return Description(batch.contexts, {n: w for n, w in recipe.items() if n not in wanted}, clues, {})
        return Description(batch.contexts, recipe, clues, {name: [SENSE_BLOCKS[name](known)] for name in wanted})
