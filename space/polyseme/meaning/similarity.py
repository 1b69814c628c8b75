"""How alike two words, two phrases or two uses of a word are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from polyseme.core.arrays import Floats, unit
from polyseme.engine.batches import Batch, InstanceReader
from polyseme.errors import PolysemeError, Problem, error_from
from polyseme.features.dense_blocks import DENSE_BLOCKS, Describer
from polyseme.features.extractor import Describing
from polyseme.features.sense_blocks import SENSE_BLOCKS
from polyseme.meaning.compact import compact_vectors, topics
from polyseme.schema.requests import ClueOptions, InstancesRequest, SimilarityRequest
from polyseme.schema.results import Answer, Fallback, Similarity
from polyseme.tagging.supervised.tagger import context_fallbacks
from polyseme.text.spelling import with_spaces
from polyseme.text.targets import spelling
from polyseme.wordnet.glosses import text_vectors

SAME_SENSE = {
    "senses": 1.64,
    "sense_glosses": 1.76,
    "sense_context": 1.66,
    "near": 0.15,
    "paths": 1.34,
    "slots": -0.14,
    "state": -0.92,
}
SAME_SENSE_BIAS = -2.58
"""A logistic regression on the blocks' cosines, fitted on WiC's training pairs that are not WordNet's examples."""

_PAIRS_AT_ONCE = 500


class Use(NamedTuple):
    names: frozenset[str]
    topic: Floats
    compact: Floats
    blocks: list[Floats]
    fallback: Fallback | None


def similarities(
    reader: InstanceReader, word_reader: InstanceReader, describe: Describing, request: SimilarityRequest
) -> Answer[Similarity]:
    """`word_reader` has the space that the topics of uses are in."""
    reader.limits.check("max_instances", len(request.pairs))
    answer: Answer[Similarity] = Answer([], [])
    for first in range(0, len(request.pairs), _PAIRS_AT_ONCE):
        pairs = request.pairs[first : first + _PAIRS_AT_ONCE]
        sides = [side for pair in pairs for side in (pair.a, pair.b)]
        uses, problems = read_uses(reader, describe, sides)
        for at, pair in enumerate(pairs):
            if failed := [side for side in (0, 1) if 2 * at + side in problems]:
                answer.errors.append(_blamed(problems[2 * at + failed[0]], first + at, "ab"[failed[0]]).problem())
                if request.on_error != "skip":
                    raise error_from(answer.errors[0])
            else:
                one, other = uses.get(2 * at, pair.a), uses.get(2 * at + 1, pair.b)
                answer.results.append(
                    Similarity(
                        first + at, *_compare(word_reader if uses.keys() & {2 * at, 2 * at + 1} else reader, one, other)
                    )
                )
    return answer


def read_uses(
    reader: InstanceReader, describe: Describing, sides: Sequence[Any]
) -> tuple[dict[int, Use], dict[int, Problem]]:
    """The sides that are instances, and the problems of any side, each by its position."""
    # A word is read too, as a text that is all target, so that it is checked in the same way.
    instances = [{"text": side, "words": []} if isinstance(side, str) else side for side in sides]
    reading = replace(reader, limits=reader.limits.model_copy(update={"max_instances": len(sides)})).reading(
        InstancesRequest(instances=instances, on_error="skip")
    )
    uses = {position: use for batch in reading.batches(single=True) for position, use in _uses(batch, describe)}
    problems = {p.position or 0: p for p in reading.errors}
    return uses, {
        at: p for at, p in problems.items() if not (isinstance(sides[at], str) and p.code == "word_not_found")
    }


def _uses(batch: Batch, describe: Describing) -> Iterator[tuple[int, Use]]:
    contexts, judged = batch.contexts, describe.sense_blocks(batch)
    blocks = []
    if judged:
        describer = Describer(judged.contexts, ClueOptions())
        parts = (
            [SENSE_BLOCKS[name](judged)] if name in SENSE_BLOCKS else DENSE_BLOCKS[name](describer)
            for name in SAME_SENSE
        )
        blocks = [unit(np.hstack([part.vectors for part in block])) for block in parts]
    topical = topics(contexts, judged)
    columns = (contexts.targets, topical, compact_vectors(topical, judged), context_fallbacks(contexts))
    for at, (target, topic, compact, fallback) in enumerate(zip(*columns, strict=True)):
        names = contexts.parsed.morphology.spellings(spelling(contexts.parsed.tokens, target)) | {target.lemma.lower()}
        yield batch.positions[target.instance], Use(names, topic, compact, [block[at] for block in blocks], fallback)


def cosines(one: Use, other: Use) -> list[float]:
    return [float(ours @ theirs) for ours, theirs in zip(one.blocks, other.blocks, strict=True)]


def _compare(reader: InstanceReader, one: Any, other: Any) -> tuple[float | None, float | None, Fallback | None]:
    if isinstance(one, Use) and isinstance(other, Use):
        if not (one.compact.any() and other.compact.any()):
            return None, None, "unknown_word"
        same_sense = None
        if one.blocks and one.names & other.names:
            same_sense = round(
                float(expit(np.dot(cosines(one, other), list(SAME_SENSE.values())) + SAME_SENSE_BIAS)), 6
            )
        return round(float(one.compact @ other.compact), 6), same_sense, one.fallback or other.fallback
    ours, theirs = (side.topic if isinstance(side, Use) else _topic(reader, side) for side in (one, other))
    if not (ours.any() and theirs.any()):
        return None, None, "unknown_word"
    return (
        round(float(ours @ theirs), 6),
        None,
        next((side.fallback for side in (one, other) if isinstance(side, Use)), None),
    )


def _topic(reader: InstanceReader, phrase: str) -> Floats:
    """A word that the space lacks is read with spaces for its underscores, and then without its accents."""
    space, words = reader.space, phrase.split()
    for respelled in (with_spaces, reader.parser.morphology.plain):
        rows = space.rows(map(str.lower, words))
        words = " ".join(w if row >= 0 else respelled(w.lower()) for w, row in zip(words, rows, strict=True)).split()
    topic: Floats = text_vectors([" ".join(words)], reader.parser, space, space.topical)[0]
    return topic


def _blamed(problem: Problem, pair: int, side: str) -> PolysemeError:
    detail = f"Pair {pair}, side {side}: {problem.detail.partition(': ')[2]}"
    return error_from(replace(problem, detail=detail, position=pair))
