"""Clues as they are shown: words of the text, with their offsets and paths."""

import numpy as np

from polyseme.core.arrays import Floats, Ints, Mask, distinct, group_bounds, insert_ranked, rounded
from polyseme.core.kernels import kernel
from polyseme.core.terms import Terms
from polyseme.schema.results import Clue
from polyseme.schema.results.columns import Lists, Records, Taken
from polyseme.text.contexts import Contexts
from polyseme.text.paths import LONGEST_PATH

CLUES_SHOWN = 5

_NEGLIGIBLE = 1e-3


def shown_clues(contexts: Contexts, terms: Terms, entries: Ints, scores: Floats | None = None) -> Lists:
    """Each target's clues. `entries` are their paths, or -1 for a word that no path reaches."""
    parsed, tokens, on_path = contexts.parsed, contexts.parsed.tokens, entries >= 0
    spellings, (paths, lengths) = list[str](), np.full((2, len(entries)), -1)
    if parsed.parse.has_dependencies:
        spellings, paths[on_path] = parsed.tree.spell(contexts.paths, entries[on_path])
    lengths[on_path] = contexts.paths.length[entries[on_path]]
    starts, ends, (firsts, inverse) = tokens.starts[terms.token], tokens.ends[terms.token], distinct(terms.token)
    clues = Records(
        Clue,
        Taken(tokens.written(contexts.text[terms.target[firsts]], starts[firsts], ends[firsts]), inverse),
        starts,
        ends,
        Taken(spellings, paths),
        Taken(range(LONGEST_PATH + 1), lengths),
        [None] * len(entries) if scores is None else rounded(scores),
        rounded(terms.weight),
    )
    return Lists(clues, group_bounds(terms.target, len(contexts)))


def strongest_clues(contexts: Contexts, attributions: Terms) -> Lists:
    """The words with the largest attributions to each target's answer, strongest first."""
    attributions = attributions.where(np.argsort(attributions.target, kind="stable"))
    paths = contexts.paths
    tokens, weights, entries = _strongest(
        group_bounds(attributions.target, len(contexts)),
        attributions.token,
        attributions.weight,
        contexts.parsed.can_be_clue,
        contexts.first,
        contexts.end,
        paths.bounds,
        paths.token,
    )
    found = tokens >= 0
    return shown_clues(contexts, Terms(found.nonzero()[0], tokens[found], weights[found]), entries[found])


@kernel
def _strongest(
    bounds: Ints,
    tokens: Ints,
    attributions: Floats,
    is_word: Mask,
    firsts: Ints,
    ends: Ints,
    path_bounds: Ints,
    path_tokens: Ints,
) -> tuple[Ints, Floats, Ints]:
    """For each target, the other words with the largest summed attributions: their tokens, sums and paths."""
    best = np.full((len(firsts), CLUES_SHOWN), -1)
    entries, weights = best.copy(), np.zeros(best.shape, np.float32)
    totals = np.zeros(len(is_word), np.float32)
    for target in range(len(firsts)):
        terms = range(bounds[target], bounds[target + 1])
        for term in terms:
            token = tokens[term]
            if token >= 0 and is_word[token] and not firsts[target] <= token < ends[target]:
                totals[token] += attributions[term]
        for term in terms:
            token = tokens[term]
            if token >= 0:
                if totals[token] > max(weights[target, -1], _NEGLIGIBLE):
                    insert_ranked(best[target], weights[target], token, totals[token])
                totals[token] = 0
        for entry in range(path_bounds[target], path_bounds[target + 1]):
            for place in range(CLUES_SHOWN):
                if path_tokens[entry] == best[target, place]:
                    entries[target, place] = entry
    return best, weights, entries
