"""The words that tell one cluster from the others."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from polyseme.core.arrays import Ints, group_bounds
from polyseme.text.contexts import Contexts
from polyseme.vectors.neighbourhoods import window

_REACH = 25
_SHOWN = 8


def context_words(contexts: Contexts) -> list[dict[str, float]]:
    """The lemmas around each target, each with its rarity. Stop words and the target's own are left out."""
    parsed = contexts.parsed
    terms = window(contexts, _REACH, _REACH)
    terms = terms.where((parsed.tokens.is_word & ~parsed.is_stop)[terms.token])
    rarity = np.where(parsed.rows >= 0, parsed.weights, 1)[terms.token].tolist()
    pairs = list(zip((parsed.bases[token] for token in terms.token.tolist()), rarity, strict=True))
    bounds = group_bounds(terms.target, len(contexts)).tolist()
    return [
        {word: weight for word, weight in pairs[start:end] if word != parsed.bases[head] and word[0].isalpha()}
        for head, start, end in zip(contexts.head.tolist(), bounds, bounds[1:], strict=False)
    ]


def keywords(contexts: Sequence[dict[str, float]], labels: Ints) -> list[list[str]]:
    """For each cluster, the words with the largest share of its divergence from the other clusters."""
    sizes = np.bincount(labels).tolist()
    inside: list[Counter[str]] = [Counter() for _ in sizes]
    everywhere: Counter[str] = Counter()
    rarity: dict[str, float] = {}
    for words, label in zip(contexts, labels.tolist(), strict=True):
        inside[label].update(words.keys())
        everywhere.update(words.keys())
        rarity.update(words)

    def telling(counts: Counter[str], size: int) -> list[str]:
        others, scores = len(contexts) - size, {}
        for word, count in counts.items():
            here, elsewhere = count / size, (everywhere[word] - count) / max(others, 1)
            if here > elsewhere:
                smoothed = (everywhere[word] - count + 0.5) / (others + 1)
                scores[word] = here * rarity[word] * (math.log1p(here / smoothed) if others else 1)
        return sorted(scores, key=lambda word: (-scores[word], word))[:_SHOWN]

    return list(map(telling, inside, sizes))
