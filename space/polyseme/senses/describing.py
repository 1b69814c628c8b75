"""Describing targets by a recipe, with the all-words model's blocks where that model can run."""

from collections.abc import Callable
from dataclasses import dataclass

from polyseme.batches import Batch
from polyseme.requests import ClueOptions
from polyseme.senses.allwords.blocks import SENSE_BLOCKS, SenseBlocks
from polyseme.senses.allwords.model import AllWords
from polyseme.vectors.description import Description
from polyseme.vectors.features import Recipe


@dataclass(frozen=True)
class Describing:
    """`all_words` is None with any parser but the default, whose own vectors that model reads."""

    all_words: Callable[[], AllWords] | None

    def sense_blocks(self, batch: Batch, *, compounds: bool = False) -> SenseBlocks | None:
        return SenseBlocks(self.all_words(), batch.contexts, batch.instances, compounds) if self.all_words else None

    def __call__(
        self, batch: Batch, recipe: Recipe, clues: ClueOptions, known: SenseBlocks | None = None
    ) -> Description:
        wanted = [name for name in recipe if name in SENSE_BLOCKS]
        if not (wanted and (known := known or self.sense_blocks(batch, compounds=True))):
            return Description(batch.contexts, {n: w for n, w in recipe.items() if n not in wanted}, clues, {})
        return Description(batch.contexts, recipe, clues, {name: [SENSE_BLOCKS[name](known)] for name in wanted})
