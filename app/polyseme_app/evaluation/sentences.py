"""Short sentences with one labelled word each, tagged from their raw text."""

from pathlib import Path
from typing import Any

from polyseme.api import Api
from polyseme.files.marked_sentences import read_marked_sentences
from polyseme.schema.results import WordNetSense
from polyseme_app.evaluation.sets import Fields, calibration_error, percent


def evaluate_sentences(api: Api, path: Path, **options: Any) -> list[Fields]:
    """The tagger is told nothing of the target. A word that gets no sense is wrong."""
    sentences = list(read_marked_sentences(path))
    best: dict[int, WordNetSense] = {}
    for row in api.disambiguate([sentence["text"] for sentence in sentences], top=1, **options):
        own = sentences[row.instance]
        if row.start < own["end"] and own["start"] < row.end and row.senses and isinstance(row.senses[0], WordNetSense):
            best.setdefault(row.instance, row.senses[0])
    correct = [sense.key in sentences[at]["labels"] for at, sense in best.items()]
    error = calibration_error([sense.probability for sense in best.values()], correct) if best else None
    return [
        {"sentences": len(sentences), "accuracy": percent(sum(correct) / len(sentences)), "calibration_error": error}
    ]
