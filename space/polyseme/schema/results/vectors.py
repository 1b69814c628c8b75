"""Token vectors."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import GetPydanticSchema

from polyseme.schema.results.base import Clue, Fallback, Row


@dataclass
class SparseVector:
    indices: list[int]
    values: list[float]


# An array in Python. The schema lists its three forms in JSON.
Vector = Annotated[
    np.ndarray[Any, np.dtype[np.float32]],
    GetPydanticSchema(lambda _, schema_of: schema_of(list[float] | SparseVector | str)),
]


@dataclass
class Dimension:
    lemma: str
    value: float


@dataclass
class TokenVector(Row):
    vector: Vector
    dimensions: list[Dimension]
    clues: list[Clue]
    fallback: Fallback | None
