"""Answers as JSON bytes."""

import base64
from collections.abc import Callable
from typing import Any

import numpy as np
import orjson
from pydantic import BaseModel

from polyseme.errors import MalformedError, Problem
from polyseme.schema.results import Answer, TokenVector

JSON = "application/json"
PROBLEM_TYPE = "application/problem+json"


def _sparse(vector: Any) -> dict[str, Any]:
    indices = np.flatnonzero(vector)
    return {"indices": indices, "values": vector[indices]}


_FORMATS: dict[str, Callable[[Any], Any]] = {
    "dense": lambda vector: vector,
    "sparse": _sparse,
    "base64": lambda vector: orjson.Fragment(b'"%s"' % base64.b64encode(vector.astype("<f4", copy=False))),
}


def decode(body: bytes) -> Any:
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError as error:
        raise MalformedError("invalid_json", f"The body is not valid JSON: {error}.") from None


def decode_problem(body: bytes) -> Problem:
    return Problem(**orjson.loads(body))


def encode(result: Any, vector_format: str = "dense") -> bytes:
    """Arrays are written directly: making lists of them would cost more than computing them."""
    for row in result.results if isinstance(result, Answer) else ():
        if isinstance(row, TokenVector):
            row.vector = _FORMATS[vector_format](row.vector)
    return orjson.dumps(result, default=BaseModel.model_dump, option=orjson.OPT_SERIALIZE_NUMPY)


def encode_vector(vector: Any, vector_format: str) -> bytes:
    return encode(_FORMATS[vector_format](vector))
