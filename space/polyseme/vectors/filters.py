"""Choosing clues, by the filters of Akkaya, Wiebe and Mihalcea (2012)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from polyseme.core.arrays import Array, Floats, Ints, Mask
from polyseme.core.kernels import kernel
from polyseme.core.terms import Terms, plain_terms
from polyseme.schema.options import ClueOptions
from polyseme.text.contexts import Contexts, ParsedTexts
from polyseme.vectors.discsubs import Discsubs


@dataclass(frozen=True)
class Clues:
    """The chosen clues of each target, best or nearest first. `entries` point into the contexts' paths."""

    terms: Terms
    entries: Ints
    scores: Floats | None


@kernel
def maxzero(type_vectors: Floats, targets: Ints, matrix: Array, clue_rows: Ints) -> Floats:
    """Score each clue by the dimensions of its target that it turns to zero.

    A rare word has zeros nearly everywhere, so the count is taken as a share of the clue's own zeros.

    >>> target, clues = np.array([[1, 1, 0]], np.float32), np.array([[0, 5, 0], [0, 0, 5]], np.uint8)
    >>> maxzero(target, np.array([0, 0]), clues, np.array([0, 1])).tolist()
    [0.5, 1.0]
    """
    scores = np.empty(len(targets), np.float32)
    for clue in range(len(targets)):
        target, row = type_vectors[targets[clue]], matrix[clue_rows[clue]]
        zeros = zeroed = 0
        for at in range(len(row)):
            zeros += row[at] == 0
            zeroed += (row[at] == 0) & (target[at] != 0)
        scores[clue] = zeroed / max(zeros, 1)
    return scores


def _maxzero(contexts: Contexts, type_vectors: Floats, entries: Ints, _: Discsubs) -> Floats:
    parsed, paths = contexts.parsed, contexts.paths
    return maxzero(type_vectors, paths.target[entries], *parsed.space.ppmi.gathered(parsed.rows[paths.token[entries]]))


_WORD_FILTERS: dict[str, Callable[[ParsedTexts], Mask]] = {
    "content": lambda parsed: parsed.is_content,
    "nostop": lambda parsed: ~parsed.is_stop,
}
_SCORING_FILTERS: dict[str, Callable[[Contexts, Floats, Ints, Discsubs], Floats]] = {
    "maxzero": _maxzero,
    "discsubs": lambda contexts, _, entries, discsubs: discsubs.scores(contexts)[entries],
}


def choose_clues(contexts: Contexts, type_vectors: Floats, options: ClueOptions, discsubs: Discsubs) -> Clues:
    """Filter the words on each target's paths. The weights of a target's clues sum to 1."""
    parsed, paths = contexts.parsed, contexts.paths
    usable = parsed.tree.is_clue & (parsed.rows >= 0)
    if keeping := _WORD_FILTERS.get(options.filter):
        usable &= keeping(parsed)
    entries = np.flatnonzero(usable[paths.token] & (paths.length <= options.max_path))
    if not (scoring := _SCORING_FILTERS.get(options.filter)):
        return Clues(plain_terms(paths.target[entries], paths.token[entries]).averaged(), entries, None)

    scores = scoring(contexts, type_vectors, entries, discsubs)
    order = np.lexsort((-scores, paths.target[entries]))
    entries, scores = entries[order], scores[order]
    terms = plain_terms(paths.target[entries], paths.token[entries])
    rank = np.arange(1, len(entries) + 1) - terms.target.searchsorted(terms.target)
    if isinstance(options.top, int):
        best = rank <= options.top
        return Clues(terms.where(best).averaged(), entries[best], scores[best])
    return Clues(terms.times(1 / rank.astype(np.float32)).averaged(), entries, scores)
