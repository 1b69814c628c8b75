"""The answer to a part of a call, with its positions counted in the whole."""

from dataclasses import replace
from typing import Any

from polyseme.errors import Problem


def moved_problem(problem: Problem, offset: int) -> Problem:
    if problem.position is None:
        return problem
    position = problem.position + offset
    return replace(problem, position=position, detail=problem.detail.replace(f" {problem.position}", f" {position}", 1))


def move_answer(answer: Any, offset: int) -> None:
    for row in answer.results:
        if hasattr(row, "instance"):
            row.instance += offset
    answer.errors = [moved_problem(problem, offset) for problem in answer.errors]
