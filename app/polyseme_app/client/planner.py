"""The clients' logic, written sans I/O so that the sync and async clients share it.

A call is a generator of HTTP requests. It splits a call to fit the server's limits, and retries when that is busy.
"""

import random
from collections.abc import Generator, Iterator
from contextlib import suppress
from http import HTTPStatus
from itertools import count
from typing import Any
from urllib.parse import quote

import httpx
import orjson

from polyseme.errors import InputError, LimitError, PolysemeError, Problem, error_from, quoted
from polyseme.schema.limits import Limits
from polyseme.schema.operations import OPERATIONS
from polyseme_app.client.decoding import decoded
from polyseme_app.positions import shift_answer, shifted_problem

Steps = Generator[httpx.Request | float, httpx.Response | None, Any]
"""Yields a request and is sent its response, or yields seconds to wait. Returns the result."""

_MOST_AT_ONCE = 1_000
_LONGEST_PAUSE = 10.0


class RequestPlanner:
    """Decides which requests a call needs. The client sends them."""

    def __init__(self, http: httpx.Client | httpx.AsyncClient, retries: int) -> None:
        self._http, self._retries = http, retries
        self._limits: Limits | None = None

    def call(self, operation: str, body: dict[str, Any] | None, name: str | None) -> Steps:
        if body and operation == "token_vector":
            body = body | {"format": "base64"}
        field = OPERATIONS[operation].items or ""
        if not body or len(body.get(field, ())) <= 1:
            return (yield from self._request(operation, body, name))
        if self._limits is None:
            self._limits = (yield from self._request("info", None, None)).limits
        waiting, whole = list(_parts(body, field, self._limits))[::-1], None
        while waiting:
            first, end = waiting.pop()
            try:
                part = yield from self._request(operation, body | {field: body[field][first:end]}, name)
            except PolysemeError as error:
                # How large an answer will be is known only to the server.
                if isinstance(error, LimitError) and error.code == "max_answer_values" and end - first > 1:
                    waiting += [((first + end) // 2, end), (first, (first + end) // 2)]
                    continue
                raise error_from(shifted_problem(error.problem(), first)) from None
            shift_answer(part, first)
            if whole is None:
                whole = part
            else:
                whole.results += part.results
                whole.errors += part.errors
        return whole

    def _request(self, operation: str, body: dict[str, Any] | None, name: str | None) -> Steps:
        spec = OPERATIONS[operation]
        # Dots too, or httpx would resolve a name like "..".
        path = spec.address(quote(name or "", safe="").replace(".", "%2E"))
        if spec.method == "GET":
            query = {field: value for field, value in (body or {}).items() if value is not None}
            request = self._http.build_request("GET", path, params=query)
        else:
            request = self._http.build_request(spec.method, path, content=None if body is None else _encoded(body))
        for attempt in count():
            response = yield request
            assert response
            if response.is_success:
                return _result(response, spec.result)
            if response.status_code != HTTPStatus.SERVICE_UNAVAILABLE or attempt >= self._retries:
                raise _error(response)
            asked = response.headers.get("retry-after", "")
            yield min((int(asked) if asked.isdecimal() else 1) * 1.5**attempt, _LONGEST_PAUSE) * random.uniform(1, 1.5)


def _encoded(value: Any) -> bytes:
    try:
        return orjson.dumps(value, default=_dumped, option=orjson.OPT_SERIALIZE_NUMPY)
    except TypeError as error:
        raise InputError("invalid_field", f"The request cannot be written as JSON: {error}.") from None


def _dumped(value: Any) -> Any:
    return str(value) if isinstance(value, str) else value.model_dump(exclude_none=True)


def _parts(body: dict[str, Any], field: str, limits: Limits) -> Iterator[tuple[int, int]]:
    """The start and end of each slice of `body[field]` that fits in one request."""
    room, most = limits.max_body_bytes - len(_encoded(body | {field: []})), min(limits.max_instances, _MOST_AT_ONCE)
    first = used = 0
    for at, item in enumerate(body[field]):
        size = len(_encoded(item)) + 1
        if at > first and (used + size > room or at - first == most):
            yield first, at
            first, used = at, 0
        used += size
    yield first, len(body[field])


def _result(response: httpx.Response, kind: Any) -> Any:
    if not kind and response.status_code == HTTPStatus.NO_CONTENT:
        return None
    with suppress(ValueError):
        return decoded(response.content, kind)
    raise _unexpected_answer(response, HTTPStatus.BAD_GATEWAY.value)


def _error(response: httpx.Response) -> PolysemeError:
    with suppress(ValueError):
        return error_from(decoded(response.content, Problem))
    return _unexpected_answer(response, response.status_code)


def _unexpected_answer(response: httpx.Response, status: int) -> PolysemeError:
    """The error for a response from a gateway or some other server, whose problem details may lack our fields."""
    detail = (
        f"{response.url} answered {response.status_code}, and not as Polyseme does: {quoted(response.text, 200)}. "
        "Check the address, and any gateway on the way."
    )
    return error_from(Problem("about:blank", response.reason_phrase, status, "unexpected_answer", detail))
