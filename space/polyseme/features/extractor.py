"""Describing targets by a recipe, with the all-words model's blocks where that model can run."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from polyseme.encoders.fast.encoder import AllWords
from polyseme.engine.batches import Batch
from polyseme.features.dense_blocks import Recipe
from polyseme.features.matrix import Description
from polyseme.features.sense_blocks import SENSE_BLOCKS, SenseBlocks
from polyseme.schema.requests import ClueOptions
from polyseme.text.contexts import Contexts, ParsedTexts
from polyseme.text.parser import Parser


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
            tokens = contexts.parsed.tokens
            parse = self.default_parser().parse(
                tokens, np.unique(tokens.sentence_of[contexts.parsed.parse.parsed_tokens])
            )
            contexts = Contexts(ParsedTexts(parse, contexts.parsed.space), contexts.targets)
        return SenseBlocks(self.all_words(), contexts, batch.instances, compounds)

    def __call__(
        self, batch: Batch, recipe: Recipe, clues: ClueOptions, known: SenseBlocks | None = None
    ) -> Description:
        wanted = [name for name in recipe if name in SENSE_BLOCKS]
        if not (wanted and (known := known or self.sense_blocks(batch, compounds=True))):
            return Description(batch.contexts, {n: w for n, w in recipe.items() if n not in wanted}, clues, {})
        return Description(batch.contexts, recipe, clues, {name: [SENSE_BLOCKS[name](known)] for name in wanted})
