"""Short sentences with one labelled word each, tagged from their raw text."""

from pathlib import Path
from typing import Any

from polyseme.api import Api
from polyseme.files.marked_sentences import NAME_LABEL, read_marked_sentences
from polyseme.schema.results import Disambiguation
from polyseme.tagging.supervised.calibration import calibration_error
from polyseme_app.evaluation.all_words import names_of
from polyseme_app.evaluation.sets import Fields, percent


def evaluate_sentences(api: Api, path: Path, **options: Any) -> list[Fields]:
    """The tagger is told nothing of the target. A word that gets no sense is wrong, unless it is a name."""
    sentences = list(read_marked_sentences(path))
    best: dict[int, tuple[bool, float]] = {}
    for row in api.disambiguate([sentence["text"] for sentence in sentences], top=1, **options):
        own = sentences[row.instance]
        if row.start < own["end"] and own["start"] < row.end and (answer := _answer(row)):
            best.setdefault(row.instance, (not answer[0].isdisjoint(own["labels"]), answer[1]))
    correct = [is_right for is_right, _ in best.values()]
    error = calibration_error([probability for _, probability in best.values()], correct) if best else None
    return [
        {"sentences": len(sentences), "accuracy": percent(sum(correct) / len(sentences)), "calibration_error": error}
    ]


def _answer(row: Disambiguation) -> tuple[set[str], float] | None:
    if row.senses:
        return names_of(row.senses[0]), row.senses[0].probability
    return ({NAME_LABEL}, row.name_probability or 1) if row.fallback == "name" else None
