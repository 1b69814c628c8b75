"""Checking a value against its type, with errors that a person can act on."""

from itertools import islice
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from polyseme.errors import InputError, quoted
from polyseme.schema.instances import InstanceFields
from polyseme.schema.options import ClueOptions

Model = TypeVar("Model", bound=BaseModel)

# More than any request has options, or may have columns.
_MOST_KEYS = 200


def checked(model: type[Model], value: Any) -> Model:
    """Validate, and put the first thing wrong into one plain sentence."""
    try:
        return model.model_validate(value)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    # A misspelt option explains whatever else is wrong.
    error = min(errors, key=lambda error: error["type"] != "extra_forbidden")
    field = _field(error["loc"])
    if error["type"] == "extra_forbidden":
        owner = ClueOptions if len(error["loc"]) > 1 else model
        known = [
            name
            for name in owner.model_fields
            if not (issubclass(owner, InstanceFields) and name in InstanceFields.model_fields)
        ]
        raise InputError("unknown_field", f"{quoted(field)} is not an option. The options are {', '.join(known)}.")
    if error["type"] == "value_error":
        raise InputError("invalid_field", f"{error['msg'].removeprefix('Value error, ')}.")
    if error["type"] == "missing":
        raise InputError("invalid_field", f"{field} is missing. It is required.")
    value = error["input"]
    shown = quoted(value) if isinstance(value, str) else f"a {type(value).__name__}"
    if value is None or isinstance(value, int | float):
        shown = "null" if value is None else f"{value}"[:30]
    if not field:
        raise InputError("invalid_field", f"Expected an object, not {shown}.")
    wanted = [e["msg"].removeprefix("Input ") for e in errors if _field(e["loc"]) == field]
    raise InputError("invalid_field", f"{field} is {shown}, but {', or '.join(wanted)}.")


def without_surplus_keys(body: Any) -> Any:
    """Of a request's keys, and of those of its objects, enough to be refused. Each would get an error of its own."""
    if not isinstance(body, dict):
        return body
    return {
        key: dict(islice(value.items(), _MOST_KEYS)) if isinstance(value, dict) and len(value) > _MOST_KEYS else value
        for key, value in islice(body.items(), _MOST_KEYS)
    }


def _field(location: tuple[int | str, ...]) -> str:
    """A field's dotted name, without pydantic's names for the members of a union."""
    steps = [str(step) for step in location]
    return ".".join(steps[:1] + [s for s in steps[1:] if "[" not in s and "constrained" not in s])
