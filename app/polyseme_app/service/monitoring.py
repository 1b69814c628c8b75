"""Metrics, request ids and the log. Every request passes through the one listener, so they cover all workers."""

import random
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from http import HTTPStatus

import orjson
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

OPERATION = "polyseme.operation"
"""The key of the operation's name in an ASGI scope. Paths can hold users' words, so they are never recorded."""

_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10, 60)


class Metrics:
    def __init__(self, workers: Callable[[], int], in_hand: Callable[[], int], renewed: Callable[[], int]) -> None:
        self.registry = registry = CollectorRegistry()
        requests = Counter("polyseme_requests", "Requests answered", ["operation", "status"], registry=registry)
        seconds = Histogram(
            "polyseme_request_seconds", "Time to answer", ["operation"], buckets=_SECONDS, registry=registry
        )
        self.of = cache(lambda operation, status: (requests.labels(operation, status), seconds.labels(operation)))
        Gauge("polyseme_workers", "Workers that are ready", registry=registry).set_function(workers)
        Gauge("polyseme_requests_in_hand", "Requests waiting or running", registry=registry).set_function(in_hand)
        Gauge("polyseme_workers_renewed", "Workers replaced for their size", registry=registry).set_function(renewed)


class Monitor:
    """Counts every request. Logs those that the service failed or, with `log_all`, each one."""

    def __init__(self, app: ASGIApp, metrics: Metrics, log_all: bool) -> None:
        self._app, self._metrics, self._log_all = app, metrics, log_all

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        given = Headers(scope=scope).get("x-request-id", "")
        request_id = given if _REQUEST_ID.fullmatch(given) else random.randbytes(8).hex()
        start, status = time.perf_counter(), HTTPStatus.INTERNAL_SERVER_ERROR.value

        async def watched(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"x-request-id", request_id.encode())]
                status = int(message["status"])
            await send(message)

        try:
            await self._app(scope, receive, watched)
        finally:
            self._record(request_id, scope.get(OPERATION, "other"), status, start)

    def _record(self, request_id: str, operation: str, status: int, start: float) -> None:
        seconds = time.perf_counter() - start
        requests, times = self._metrics.of(operation, status)
        requests.inc()
        times.observe(seconds)
        # Shedding load must not flood the log as well.
        failed = status >= HTTPStatus.INTERNAL_SERVER_ERROR and status != HTTPStatus.SERVICE_UNAVAILABLE
        if self._log_all or failed:
            log(request_id=request_id, operation=operation, status=status, seconds=round(seconds, 4))


def log(**fields: object) -> None:
    # A full disk under the log must not fail the request as well.
    with suppress(OSError):
        print(orjson.dumps({"time": datetime.now(UTC), **fields}).decode(), file=sys.stderr, flush=True)
