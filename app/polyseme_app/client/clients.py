"""Polyseme over HTTP, with the library's methods, results and errors."""

import asyncio
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self
from urllib.request import getproxies

import httpx

from polyseme.api import Api
from polyseme.core.network import PROXY_VARIABLES, HttpClient, http_client
from polyseme.errors import InputError, UnavailableError
from polyseme_app.client.async_api import AsyncApi
from polyseme_app.client.planner import RequestPlanner
from polyseme_app.wire import JSON

_LOCAL = "http://127.0.0.1:8000"


def _connection(kind: Callable[..., HttpClient], url: str, api_key: str | None, timeout: float) -> HttpClient:
    key = api_key or os.environ.get("POLYSEME_API_KEY")
    headers = {"Content-Type": JSON} | ({"Authorization": f"Bearer {key}"} if key else {})
    try:
        address = httpx.URL(url if "://" in url else f"http://{url}")
    except httpx.InvalidURL as error:
        raise InputError("invalid_option", f"{url} is not an address: {error}.") from None
    patience = httpx.Timeout(timeout, connect=5, pool=None)
    return http_client(kind, address.host, base_url=address, headers=headers, timeout=patience)


@contextmanager
def _connection_errors(http: httpx.Client | httpx.AsyncClient) -> Iterator[None]:
    try:
        yield
    except httpx.RequestError as error:
        cause = str(error) or type(error).__name__
        detail = f"No answer from {http.base_url} ({cause}). Is `polyseme serve` running there?"
        if http.trust_env and getproxies().keys() & {http.base_url.scheme, "all"}:
            detail += f" Check too the proxy in {PROXY_VARIABLES}, or add {http.base_url.host} to NO_PROXY."
        raise UnavailableError("no_service", detail) from error


class Client(Api):
    """`api_key` defaults to POLYSEME_API_KEY. `timeout` is in seconds, and `retries` are of a 503."""

    def __init__(
        self, url: str = _LOCAL, *, api_key: str | None = None, timeout: float = 600, retries: int = 5
    ) -> None:
        self._http = _connection(httpx.Client, url, api_key, timeout)
        self._planner = RequestPlanner(self._http, retries)

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, operation: str, body: dict[str, Any] | None = None, name: str | None = None) -> Any:
        steps, reply = self._planner.call(operation, body, name), None
        with _connection_errors(self._http):
            try:
                while True:
                    step = steps.send(reply)
                    reply = self._http.send(step) if isinstance(step, httpx.Request) else time.sleep(step)  # type: ignore[func-returns-value]
            except StopIteration as done:
                return done.value


class AsyncClient(AsyncApi):
    """As `Client`, with methods to await."""

    def __init__(
        self, url: str = _LOCAL, *, api_key: str | None = None, timeout: float = 600, retries: int = 5
    ) -> None:
        self._http = _connection(httpx.AsyncClient, url, api_key, timeout)
        self._planner = RequestPlanner(self._http, retries)

    async def aclose(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def _call(self, operation: str, body: dict[str, Any] | None = None, name: str | None = None) -> Any:
        steps, reply = self._planner.call(operation, body, name), None
        with _connection_errors(self._http):
            try:
                while True:
                    step = steps.send(reply)
                    reply = await (self._http.send(step) if isinstance(step, httpx.Request) else asyncio.sleep(step))
            except StopIteration as done:
                return done.value
