"""A response's JSON as the library's result objects."""

from contextlib import suppress
from functools import cache
from typing import Any, get_args, get_origin

import msgspec
import numpy as np
from pydantic import BaseModel

from polyseme.core.garbage import collecting_seldom
from polyseme.schema.results import Answer, AnySense, Disambiguation

# msgspec cannot choose among untagged classes. But an answer's senses are all of one class, and
# one with more fields than theirs fails at the first sense, so each is tried in turn for the whole.
_VARIANTS: dict[Any, list[Any]] = {
    Answer[Disambiguation]: [Answer[Disambiguation[sense]] for sense in get_args(AnySense)]  # type: ignore[valid-type]
}


def decoded(content: bytes, kind: Any) -> Any:
    """Raises ValueError unless `content` is a `kind`. Unknown fields, as from a newer service, are ignored."""
    *richer, plainest = _VARIANTS.get(kind, [kind])
    with collecting_seldom():
        for variant in richer:
            with suppress(msgspec.ValidationError):
                return _decoder(variant).decode(content)
        return _decoder(plainest).decode(content)


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=_foreign)


def _foreign(kind: Any, value: Any) -> Any:
    """A value of a type that msgspec does not know: a vector, which clients ask for in base64, or a pydantic model."""
    if (get_origin(kind) or kind) is np.ndarray:
        return np.frombuffer(msgspec.convert(value, bytearray), "<f4")
    assert issubclass(kind, BaseModel)
    return kind.model_validate(value)
