"""Reading the pairs of a request for similarity, and comparing their sides."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from polyseme.engine.batches import InstanceReader
from polyseme.engine.resources import Resources
from polyseme.errors import PolysemeError, Problem, error_from
from polyseme.features.extractor import FeatureExtractor
from polyseme.meaning.similarity import Use, compare_topics, compare_uses, uses_in
from polyseme.schema.requests import InstancesRequest, SimilarityRequest
from polyseme.schema.results import Answer, Similarity

_PAIRS_AT_ONCE = 500


def similarities(resources: Resources, request: SimilarityRequest) -> Answer[Similarity]:
    reader, extractor = resources.reader, resources.extractors[request.encoder]
    answer: Answer[Similarity] = Answer([], [])
    for first in range(0, len(request.pairs), _PAIRS_AT_ONCE):
        pairs = request.pairs[first : first + _PAIRS_AT_ONCE]
        sides: list[Any] = [side for pair in pairs for side in (pair.a, pair.b)]
        uses, problems = read_uses(reader, extractor, sides)
        for at in range(len(pairs)):
            if failed := [side for side in (0, 1) if 2 * at + side in problems]:
                answer.errors.append(_blamed(problems[2 * at + failed[0]], first + at, "ab"[failed[0]]).problem())
                if request.on_error != "skip":
                    raise error_from(answer.errors[0])
                continue
            one, other = (uses.get(side, sides[side]) for side in (2 * at, 2 * at + 1))
            if isinstance(one, Use) and isinstance(other, Use):
                comparison = compare_uses(one, other, extractor.constants.same_sense)
            else:
                # A use's topic is in the encoder's space, so a word that is compared with it must be too.
                has_use = isinstance(one, Use) or isinstance(other, Use)
                own = resources.bundled_reader if has_use and extractor.encoder else reader
                comparison = compare_topics(one, other, own.space, own.parser)
            answer.results.append(Similarity(first + at, *comparison))
    return answer


def read_uses(
    reader: InstanceReader, extractor: FeatureExtractor, sides: Sequence[Any]
) -> tuple[dict[int, Use], dict[int, Problem]]:
    """The sides that are instances, and the problems of any side, each by its position."""
    # A word is read too, as a text with no target, so that it is checked in the same way.
    instances = [{"text": side, "words": []} if isinstance(side, str) else side for side in sides]
    reader = replace(reader, limits=reader.limits.model_copy(update={"max_instances": len(sides)}))
    stream = reader.stream(InstancesRequest(instances=instances, on_error="skip"))
    uses = {
        batch.positions[target.instance]: use
        for batch in stream.batches(single=True)
        for target, use in zip(
            batch.contexts.targets, uses_in(batch, extractor, extractor.sense_distributions(batch)), strict=True
        )
    }
    problems = {p.position or 0: p for p in stream.errors}
    return uses, {
        at: p for at, p in problems.items() if not (isinstance(sides[at], str) and p.code == "word_not_found")
    }


def _blamed(problem: Problem, pair: int, side: str) -> PolysemeError:
    detail = f"Pair {pair}, side {side}: {problem.detail.partition(': ')[2]}"
    return error_from(replace(problem, detail=detail, position=pair))
