"""Renumbering the answer to a slice of a request's items, so that its positions count from the whole's start."""

from dataclasses import replace
from typing import Any

from polyseme.errors import Problem


def shifted_problem(problem: Problem, offset: int) -> Problem:
    if problem.position is None:
        return problem
    position = problem.position + offset
    return replace(problem, position=position, detail=problem.detail.replace(f" {problem.position}", f" {position}", 1))


def shift_answer(answer: Any, offset: int) -> None:
    for row in answer.results:
        if hasattr(row, "instance"):
            row.instance += offset
    answer.errors = [shifted_problem(problem, offset) for problem in answer.errors]
