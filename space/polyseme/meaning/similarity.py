"""How alike two words, two phrases or two uses of a word are."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Floats, sigmoid, unit
from polyseme.features.extractor import FeatureExtractor
from polyseme.features.sense_blocks import SenseDistributions
from polyseme.meaning.compact import compact_vectors, parts_of, topics
from polyseme.schema.options import ClueOptions
from polyseme.schema.results import Fallback
from polyseme.store.fitted import Weights
from polyseme.store.space import Space
from polyseme.text.batch import Batch
from polyseme.text.parser import Parser
from polyseme.text.spelling import with_spaces
from polyseme.text.targets import spelling
from polyseme.wordnet.entries import A_NAME
from polyseme.wordnet.glosses import text_vectors


class Use(NamedTuple):
    """A word in its context. `names` are its possible lemmas, and `blocks` the vectors behind `same_sense`.

    `unlisted` has the probability of "a name", and of each added sense.
    """

    names: frozenset[str]
    topic: Floats
    compact: Floats
    blocks: dict[str, Floats]
    unlisted: dict[int, float]
    fallback: Fallback | None


class Comparison(NamedTuple):
    score: float | None
    same_sense: float | None
    fallback: Fallback | None


_SAME_SENSE_BLOCKS = ("senses", "sense_glosses", "sense_context", "paths")
_UNKNOWN = Comparison(None, None, "unknown_word")


def uses_in(batch: Batch, extractor: FeatureExtractor, senses: SenseDistributions | None) -> Iterator[Use]:
    contexts, blocks = batch.contexts, {}
    if senses:
        for name in _SAME_SENSE_BLOCKS:
            own = extractor.dense_blocks(name, senses.contexts, ClueOptions(), senses)
            blocks[name] = unit(np.hstack([block.vectors for block in own]))
    unlisted = _unlisted(senses) if senses else [{}] * len(contexts)
    parts = parts_of(contexts, senses)
    compacts = compact_vectors(parts, extractor.constants.compact_blend)
    columns = contexts.targets, topics(parts), compacts, contexts.fallbacks()
    for at, (target, topic, compact, fallback) in enumerate(zip(*columns, strict=True)):
        names = contexts.parsed.morphology.spellings(spelling(contexts.parsed.tokens, target)) | {target.lemma.lower()}
        yield Use(names, topic, compact, {name: block[at] for name, block in blocks.items()}, unlisted[at], fallback)


def _unlisted(senses: SenseDistributions) -> list[dict[int, float]]:
    scores, first_added = senses.scores, len(senses.inventory.wordnet.original.synsets)
    found: list[dict[int, float]] = [{} for _ in range(len(senses.contexts))]
    for at in np.flatnonzero((scores.senses == A_NAME) | (scores.senses >= first_added)).tolist():
        found[scores.target[at]][scores.senses.item(at)] = scores.probabilities.item(at)
    return found


def cosines(one: Use, other: Use) -> dict[str, float]:
    return {name: float(vector @ other.blocks[name]) for name, vector in one.blocks.items()}


def compare_uses(one: Use, other: Use, weights: Weights) -> Comparison:
    """`weights` are a logistic regression on the cosines of the uses' blocks.

    It decides among WordNet's senses, which run into each other. An added sense is distinct from every other.
    """
    if not (one.topic.any() and other.topic.any()):
        return _UNKNOWN
    same_sense = None
    if one.blocks and one.names & other.names:
        log_odds = weights["constant"] + sum(weights[name] * cosine for name, cosine in cosines(one, other).items())
        both_listed = math.prod(max(1 - sum(use.unlisted.values()), 0) for use in (one, other))
        same_unlisted = sum(chance * other.unlisted.get(sense, 0) for sense, chance in one.unlisted.items())
        same_sense = round(min(same_unlisted + both_listed * float(sigmoid(log_odds)), 1), 6)
    return Comparison(round(float(one.compact @ other.compact), 6), same_sense, one.fallback or other.fallback)


def compare_topics(one: Use | str, other: Use | str, space: Space, parser: Parser) -> Comparison:
    """For a pair with a word or a phrase on at least one side."""
    ours, theirs = (side.topic if isinstance(side, Use) else _topic(side, space, parser) for side in (one, other))
    if not (ours.any() and theirs.any()):
        return _UNKNOWN
    fallback = next((side.fallback for side in (one, other) if isinstance(side, Use)), None)
    return Comparison(round(float(ours @ theirs), 6), None, fallback)


def _topic(phrase: str, space: Space, parser: Parser) -> Floats:
    """A word that the space lacks is read with spaces for its underscores, and then without its accents."""
    words = phrase.split()
    for respelled in (with_spaces, parser.morphology.plain):
        rows = space.rows(map(str.lower, words))
        words = " ".join(w if row >= 0 else respelled(w.lower()) for w, row in zip(words, rows, strict=True)).split()
    topic: Floats = text_vectors([" ".join(words)], parser, space, space.topical)[0]
    return topic
