"""Writes the typed code that follows from the table of operations: `python -m polyseme_app.generate`.

Editors and type checkers read only source, so they cannot see the options of a pydantic model behind `**options`.
"""

import re
import subprocess
import sys
import textwrap
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator
from pydantic.fields import FieldInfo

from polyseme import schema
from polyseme.schema import options
from polyseme.schema.operations import OPERATIONS

_NOTICE = "Written by `python -m polyseme_app.generate`. Do not edit."
# A method takes these through its first argument.
_POSITIONAL = ("instances", "text", "tokens", "index")

_KEYWORDS = f'''"""The keyword options of each method, as types for `Unpack`.

{_NOTICE}
"""

from collections.abc import Collection
from typing import Literal, TypedDict

from polyseme.schema import options
'''

_ASYNC_API = f'''"""The methods of `Api`, typed as coroutines.

{_NOTICE}
"""

from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar

from polyseme.api import Api

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def _awaited(
    method: Callable[Concatenate[Api, Arguments], Result],
) -> Callable[Concatenate["AsyncApi", Arguments], Coroutine[Any, Any, Result]]:
    """A method of Api returns what `_call` does, which here is a coroutine. Only its type changes."""
    return method  # type: ignore[return-value]


class AsyncApi:
    """A subclass gives `_call`, as a coroutine."""

'''


def generated_files() -> dict[Path, str]:
    """Each file's path, and the source that it should hold."""
    models: list[type[BaseModel]] = [options.ClueOptions]
    models += [operation.request for operation in OPERATIONS.values() if operation.request]
    typed_dicts = [_typed_dict(model) for model in dict.fromkeys(models) if keyword_fields(model)]
    methods = [f"    {name} = _awaited(Api.{name})\n" for name in OPERATIONS]
    sources = {
        Path(schema.__file__).with_name("keywords.py"): "\n".join([_KEYWORDS, *typed_dicts]),
        Path(__file__).with_name("client") / "async_api.py": "".join([_ASYNC_API, *methods]),
    }
    return {path: _formatted(source, path) for path, source in sources.items()}


def keyword_fields(model: type[BaseModel]) -> dict[str, FieldInfo]:
    """The optional fields. A method names the required ones in its own signature."""
    return {
        name: field for name, field in model.model_fields.items() if not field.is_required() and name not in _POSITIONAL
    }


def typed_dict_name(model: type[BaseModel]) -> str:
    return re.sub("(Request|Options)$", "Keywords", model.__name__)


def _typed_dict(model: type[BaseModel]) -> str:
    lines = [f"class {typed_dict_name(model)}(TypedDict, total=False):"]
    for name, field in keyword_fields(model).items():
        lines.append(f"    {name}: {_input_type(field.rebuild_annotation())}")
        if field.description:
            lines.append(
                textwrap.fill(f'"""{field.description}"""', 120, initial_indent=" " * 4, subsequent_indent=" " * 4)
            )
    return "\n".join(lines)


def _input_type(annotation: Any) -> str:
    """The source of the type that a caller may pass for a field, which is wider than the type after validation.

    >>> _input_type(list[Annotated[int, "a constraint"]] | None)
    'Collection[int] | None'
    """
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        for note in arguments[1:]:
            if isinstance(note, BeforeValidator):
                # Without a declared input, it reads any spelling of a value, as for parts of speech.
                return _input_type(note.json_schema_input_type) if get_args(note.json_schema_input_type) else "str"
        return _input_type(arguments[0])
    if origin in (Union, UnionType):
        return " | ".join(map(_input_type, arguments))
    if origin is Literal:
        return f"Literal[{', '.join(map(repr, arguments))}]"
    if origin is list:
        item = _input_type(arguments[0])
        # A lone string would pass for a Collection[str].
        return "list[str] | tuple[str, ...]" if item == "str" else f"Collection[{item}]"
    if issubclass(annotation, BaseModel):
        return f"{typed_dict_name(annotation)} | options.{annotation.__name__}"
    return "None" if annotation is NoneType else str(annotation.__name__)


def _formatted(source: str, path: Path) -> str:
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(path)]
    return subprocess.check_output(command, input=source, encoding="utf-8")


if __name__ == "__main__":
    for file, contents in generated_files().items():
        file.write_text(contents, encoding="utf-8")
