"""The OpenAPI document, made from the types of requests and results. `make generate` writes it out."""

import json
import re
from functools import cache
from importlib.metadata import version
from typing import Any, Literal

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from typing_extensions import TypedDict

from polyseme.api import Api
from polyseme.errors import Problem
from polyseme.schema.operations import OPERATIONS
from polyseme_app.wire import JSON, PROBLEM_TYPE


class Health(TypedDict):
    status: Literal["ready"]
    workers: int


class _Schemas(GenerateJsonSchema):
    def normalize_name(self, name: str) -> str:
        """`Answer[Row]` is `RowAnswer`."""
        return super().normalize_name(re.sub(r"^(\w+)\[(\w+)\]$", r"\2\1", name))

    def literal_schema(self, schema: Any) -> JsonSchemaValue:
        """`enum` means the same as `const`, which openapi-python-client cannot read inside a union."""
        made = super().literal_schema(schema)
        if "const" in made:
            made["enum"] = [made.pop("const")]
        return made


@cache
def openapi_document() -> dict[str, Any]:
    used = (kind for operation in OPERATIONS.values() for kind in (operation.request, operation.result) if kind)
    types = dict.fromkeys([*used, Problem, Health])
    references, definitions = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in types],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Schemas,
    )
    # Generators name a class by its schema's title, and pydantic gives every `Answer[…]` the same one.
    schemas = {name: schema | {"title": name} for name, schema in definitions["$defs"].items()}

    def content(kind: Any, media_type: str = JSON, **more: Any) -> dict[str, Any]:
        return {"content": {media_type: {"schema": references[kind, "validation"], **more}}}

    def responses(result: Any) -> dict[str, Any]:
        success = (
            {"200": {"description": "The answer", **content(result)}} if result else {"204": {"description": "Done"}}
        )
        return {
            **success,
            "default": {"description": "RFC 9457 problem details", **content(Problem, PROBLEM_TYPE)},
        }

    paths: dict[str, dict[str, Any]] = {}
    for name, operation in OPERATIONS.items():
        request, result = operation.request, operation.result
        entry = {"operationId": name, "summary": getattr(Api, name).__doc__, "responses": responses(result)}
        parameters = []
        if operation.parameter:
            place = {"name": operation.parameter, "in": "path", "required": True}
            example = {"example": operation.example_argument} if operation.example_argument else {}
            if operation.parameter == "name" and operation.method != "PUT":
                place["description"] = "One that PUT has stored. Run its example first."
            parameters.append(place | {"schema": {"type": "string", "minLength": 1}, **example})
        if request and operation.method == "GET":
            for field, schema in request.model_json_schema()["properties"].items():
                example = {"example": operation.example_fields[field]} if field in operation.example_fields else {}
                parameters.append({"name": field, "in": "query", "schema": schema, **example})
        elif request:
            entry["requestBody"] = {"required": True, **content(request, example=operation.example_fields)}
        entry |= {"parameters": parameters} if parameters else {}
        paths.setdefault(operation.path, {})[operation.method.lower()] = entry
    health = {"operationId": "health", "summary": "Whether the service is ready.", "security": []}
    paths["/health"] = {"get": {**health, "responses": responses(Health)}}
    text = {"text/plain": {"schema": {"type": "string"}}}
    exposition = {"200": {"description": "Prometheus's text format", "content": text}}
    metrics = {"operationId": "metrics", "summary": "Counts and times of requests, over all workers."}
    paths["/metrics"] = {"get": {**metrics, "responses": responses(Health) | exposition}}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Polyseme",
            "version": version("polyseme"),
            "summary": "What a word means in its sentence.",
        },
        # Relative to this file, so that it holds behind a path prefix.
        "servers": [{"url": "."}],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"api_key": {"type": "http", "scheme": "bearer"}},
        },
        "security": [{}, {"api_key": []}],
    }


if __name__ == "__main__":
    print(json.dumps(openapi_document(), indent=1))
