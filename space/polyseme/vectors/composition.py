"""Token vectors: the mean, over the chosen clues, of the target's type vector composed with the clue's.

The method is that of Akkaya, Wiebe and Mihalcea (2012). A type vector is a word's row in the space.
"""

from dataclasses import dataclass

import numpy as np

from polyseme.core.arrays import Floats, Mask
from polyseme.core.terms import pool
from polyseme.schema.options import ClueOptions, Composition
from polyseme.schema.results import Fallback
from polyseme.text.contexts import Contexts
from polyseme.vectors.discsubs import Discsubs
from polyseme.vectors.filters import Clues, choose_clues
from polyseme.vectors.neighbourhoods import own_tokens

# Both distribute over the mean, so the clues' rows are averaged first and composed once.
_COMPOSE = {"multiply": np.multiply, "add": np.add}


@dataclass(frozen=True)
class Composed:
    """Each target's token vector, type vector and clues, with masks for those that could not be composed.

    An `unknown` target has no row, and gets the mean of its clues. One that is `alone` has no clue, and one
    that is `cancelled` a product of zero; these keep their type vectors.
    """

    token_vectors: Floats
    type_vectors: Floats
    clues: Clues
    unknown: Mask
    alone: Mask
    cancelled: Mask

    def fallbacks(self) -> list[Fallback | None]:
        flags = zip(self.unknown.tolist(), self.alone.tolist(), self.cancelled.tolist(), strict=True)
        return [
            "unknown_word" if unknown else "no_clues" if alone else "zero_product" if cancelled else None
            for unknown, alone, cancelled in flags
        ]


def type_vectors(contexts: Contexts) -> Floats:
    """The mean of the rows of each target's known tokens."""
    rows, own = contexts.parsed.rows, own_tokens(contexts)
    # Targets of one token each need no averaging, and `pool` passes over an unknown one.
    if len(own.token) > len(contexts):
        own = own.where(rows[own.token] >= 0).averaged()
    return pool(own, rows, contexts.parsed.space.ppmi, len(contexts))


def compose(
    contexts: Contexts, options: ClueOptions, discsubs: Discsubs, composition: Composition = "multiply"
) -> Composed:
    """The token vector of each target (Akkaya, Wiebe and Mihalcea 2012)."""
    types = type_vectors(contexts)
    clues = choose_clues(contexts, types, options, discsubs)
    mean_clue = pool(clues.terms, contexts.parsed.rows, contexts.parsed.space.ppmi, len(contexts))
    unknown = np.asarray(~types.any(axis=1))
    alone = np.bincount(clues.terms.target, minlength=len(contexts)) == 0
    vectors = _COMPOSE[composition](types, mean_clue)
    cancelled = np.asarray(~vectors.any(axis=1))
    if np.count_nonzero(cancelled | unknown):
        vectors[cancelled] = types[cancelled]
        vectors[unknown] = types[unknown] = mean_clue[unknown]
    return Composed(vectors, types, clues, unknown, alone, cancelled)
