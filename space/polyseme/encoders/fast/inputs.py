"""What the student network is given: a few numbers for each token, and topical vectors around each target."""

from operator import itemgetter
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Floats, Ints, distinct, lengths
from polyseme.core.terms import Terms, pool
from polyseme.text.contexts import Contexts, ParsedTexts
from polyseme.text.hashing import hashes
from polyseme.vectors.neighbourhoods import by_rarity, window

SUFFIX_BUCKETS = 2048

_SUFFIX = itemgetter(slice(-3, None))
_NEAR_REACH = 10
_NEIGHBOURS = np.array([-2, -1, 1, 2])
_NEIGHBOUR_WEIGHTS = np.array([0.5, 1, 1, 0.5], np.float32)


class Topics(NamedTuple):
    """The topic vector around each of some sentences, and the scale that normalised it, for attribution."""

    vectors: Floats
    scales: Floats


def suffixes(parsed: ParsedTexts, tokens: Ints) -> Ints:
    """A bucket for the last three letters of each token."""
    forms = parsed.tokens.forms
    buckets: Ints = hashes(map(_SUFFIX, map(forms.__getitem__, tokens.tolist()))) % SUFFIX_BUCKETS
    return buckets


def topics_around(parsed: ParsedTexts, sentences: Ints) -> Topics:
    """Half from the two sentences on each side, and half from the whole text. A lone sentence has zeros."""
    tokens = parsed.tokens
    text_of = tokens.text_bounds.searchsorted(tokens.sentence_bounds[:-1], "right") - 1
    count = len(sentences)
    topics = Topics(np.zeros((count, parsed.space.topical.width), np.float32), np.ones(count, np.float32))
    if len(chosen := np.flatnonzero(np.bincount(text_of)[text_of[sentences]] > 1)):
        firsts, inverse = distinct(sentences[chosen])
        for column, values in zip(topics, _topics_within(parsed, sentences[chosen[firsts]], text_of), strict=True):
            column[chosen] = values[inverse]
    return topics


def _topics_within(parsed: ParsedTexts, sentences: Ints, text_of: Ints) -> Topics:
    (by_sentence, by_text), others = parsed.topics, sentences[:, None] + _NEIGHBOURS
    clipped = others.clip(0, len(text_of) - 1)
    weights = _NEIGHBOUR_WEIGHTS * ((others == clipped) & (text_of[clipped] == text_of[sentences, None]))
    close = np.einsum("ij,ijk->ik", weights, by_sentence[clipped])
    rest = by_text[text_of[sentences]] - by_sentence[sentences]
    close_scales, rest_scales = (0.5 / np.maximum(lengths(vectors), 1) for vectors in (close, rest))
    return Topics(close * close_scales[:, None] + rest * rest_scales[:, None], close_scales + rest_scales)


def near_words(contexts: Contexts) -> tuple[Terms, Floats, Floats]:
    """The words close to each target in its sentence: their terms, their unit topical sum, and its length."""
    terms = by_rarity(contexts, window(contexts, _NEAR_REACH, _NEAR_REACH, last_weight=0.3, in_sentence=True))
    sums = pool(terms, contexts.parsed.rows, contexts.parsed.space.topical, len(contexts))
    norms = np.maximum(lengths(sums), np.float32(0.5))
    return terms, sums / norms[:, None], norms
