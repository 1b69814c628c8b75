"""Polyseme over HTTP, with the library's methods, results and errors."""

import os
from functools import cache
from typing import Any, Self
from urllib.parse import quote

import httpx
import orjson
from pydantic import TypeAdapter

from polyseme.api import Api
from polyseme.errors import InputError, PolysemeError, Problem, UnavailableError, error_from
from polyseme.operations import OPERATIONS
from polyseme_app.endpoints import ENDPOINTS

_adapter = cache(TypeAdapter)


class Client(Api):
    """`api_key` defaults to POLYSEME_API_KEY, and `timeout` is in seconds."""

    def __init__(self, url: str = "http://127.0.0.1:8000", *, api_key: str | None = None, timeout: float = 600) -> None:
        key = api_key or os.environ.get("POLYSEME_API_KEY")
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
        self._http = httpx.Client(base_url=url, headers=headers, timeout=httpx.Timeout(timeout, connect=5))

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, operation: str, body: dict[str, Any] | None = None, name: str | None = None) -> Any:
        endpoint = ENDPOINTS[operation]
        if body and operation == "token_vector":
            body = body | {"format": "base64"}
        # Dots too, or httpx would resolve a name like "..".
        path = endpoint.address(quote(name or "", safe="").replace(".", "%2E"))
        query = None
        if endpoint.method == "GET":
            query, body = {field: value for field, value in (body or {}).items() if value is not None}, None
        try:
            content = None if body is None else orjson.dumps(body, option=orjson.OPT_SERIALIZE_NUMPY)
        except TypeError as error:
            raise InputError("invalid_field", f"The request cannot be written as JSON: {error}.") from None
        try:
            response = self._http.request(endpoint.method, path, content=content, params=query)
        except httpx.TransportError as error:
            detail = f"No answer from {self._http.base_url} ({error}). Is `polyseme serve` running there?"
            raise UnavailableError("no_service", detail) from error
        if not response.is_success:
            raise _error(response)
        result = OPERATIONS[operation].result
        return _adapter(result).validate_json(response.content) if result else None


def _error(response: httpx.Response) -> PolysemeError:
    if response.headers.get("content-type") == "application/problem+json":
        return error_from(_adapter(Problem).validate_json(response.content))
    detail = f"{response.url} answered {response.status_code}, and not as Polyseme does."
    return error_from(Problem("about:blank", response.reason_phrase, response.status_code, "unexpected_answer", detail))
