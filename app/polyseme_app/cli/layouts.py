"""The columns of `disambiguate`, `vector` and `substitutes`."""

from typing import Any

from polyseme_app.cli.output import Cells
from polyseme_app.cli.rendering import Layout

_PLACE = ("word", "start", "end", "lemma", "pos")


def _sense_cells(row: Any) -> Cells:
    best = row.senses[0] if row.senses else None
    return {
        **vars(row),
        "probability": best and round(best.probability, 3),
        "definition": getattr(best, "definition", None),
        "clues": [clue.word for clue in row.clues],
        "answer": row.sense or f"({row.fallback or 'unsure'})",
    }


def _vector_cells(row: Any) -> Cells:
    return {
        **vars(row),
        "dimensions": [dimension.lemma for dimension in row.dimensions],
        "clues": [clue.word for clue in row.clues],
        "vector": _LazyVectorText(row.vector),
    }


class _LazyVectorText:
    """A vector that is formatted only if it is shown, since formatting takes longer than computing it."""

    def __init__(self, vector: Any) -> None:
        self._vector = vector

    def __str__(self) -> str:
        return " ".join([f"{value:.5g}" if value else "0" for value in self._vector.tolist()])


def _substitute_cells(row: Any) -> Cells:
    return {**vars(row), "substitutes": [substitute.word for substitute in row.substitutes]}


LAYOUTS = {
    "disambiguate": Layout(
        (*_PLACE, "sense", "probability", "definition", "clues", "fallback"),
        _sense_cells,
        ("word", "answer", "probability", "clues", "definition"),
    ),
    "token_vector": Layout(
        (*_PLACE, "dimensions", "clues", "fallback", "vector"),
        _vector_cells,
        ("word", "dimensions", "clues", "fallback"),
    ),
    "substitutes": Layout((*_PLACE, "substitutes", "fallback"), _substitute_cells, ("word", "substitutes", "fallback")),
}
