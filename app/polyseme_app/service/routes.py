"""The FastAPI application. Bodies pass through as bytes: workers decode, check and answer them."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from pathlib import Path

from fastapi import FastAPI, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import FileResponse

from polyseme.errors import MalformedError, PolysemeError, UnavailableError, quoted
from polyseme_app import wire
from polyseme_app.endpoints import ENDPOINTS
from polyseme_app.service.guards import Guards, check_may_write, problem_response
from polyseme_app.service.monitoring import OPERATION, Metrics, Monitor
from polyseme_app.service.openapi import openapi_document
from polyseme_app.service.pool import Pool
from polyseme_app.settings import Settings

_JSON = "application/json"
_PAGE = Path(__file__).parent.parent / "page"
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_PAGE_FILES = frozenset(file.name for file in _PAGE.iterdir() if file.suffix in _MEDIA_TYPES)
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def create_app(settings: Settings, pool: Pool) -> FastAPI:
    app = FastAPI(title="Polyseme", redoc_url=None, redirect_slashes=False)
    app.openapi = openapi_document  # type: ignore[method-assign]
    app.add_middleware(Guards, settings=settings)
    metrics = Metrics(lambda: pool.alive, lambda: pool.admitted, lambda: pool.renewed)
    app.add_middleware(Monitor, metrics=metrics, log_all=settings.log_requests)
    app.add_exception_handler(PolysemeError, _known_error)
    app.add_exception_handler(HTTPException, _routing_error)

    def handler(operation: str) -> Callable[[Request], Awaitable[Response]]:
        async def handle(request: Request) -> Response:
            request.scope[OPERATION] = operation
            if ENDPOINTS[operation].writes:
                check_may_write(settings)
            with pool.admission():
                body = (
                    wire.encode(dict(request.query_params))
                    if request.method in ("GET", "HEAD")
                    else await _read_body(request, settings)
                )
                status, answer = await pool.run(operation, request.path_params.get("argument"), body)
            return Response(answer, status, media_type=_JSON if status < HTTPStatus.BAD_REQUEST else wire.PROBLEM_TYPE)

        return handle

    async def health(_: Request) -> Response:
        if not pool.alive:
            raise UnavailableError("not_ready", "No worker is ready. Try again in a moment.")
        return Response(wire.encode({"status": "ready", "workers": pool.alive}), media_type=_JSON)

    async def exposition(_: Request) -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    async def page(request: Request) -> Response:
        if (name := request.path_params.get("file", "index.html")) not in _PAGE_FILES:
            raise HTTPException(HTTPStatus.NOT_FOUND)
        return FileResponse(_PAGE / name, media_type=_MEDIA_TYPES[Path(name).suffix], headers=_PAGE_HEADERS)

    app.add_route("/", page)
    app.add_route("/page/{file}", page)
    app.add_route("/health", health)
    app.add_route("/metrics", exposition)
    for operation, endpoint in ENDPOINTS.items():
        # A name may hold a slash here, so that "../x" is refused with the reason.
        path = endpoint.address("{argument:path}")
        app.add_route(path, handler(operation), [endpoint.method])
    return app


async def _read_body(request: Request, settings: Settings) -> bytes:
    settings.check("max_body_bytes", int(request.headers.get("content-length", 0)))
    blocks, size, seconds = [], 0, settings.body_timeout
    try:
        # A caller that stalls would keep its place in the queue for ever.
        async with asyncio.timeout(seconds) as deadline:
            async for block in request.stream():
                settings.check("max_body_bytes", size := size + len(block))
                blocks.append(block)
                deadline.reschedule(asyncio.get_running_loop().time() + seconds)
    except ClientDisconnect:
        raise MalformedError("incomplete_body", "The connection closed before the body was whole.") from None
    except TimeoutError:
        detail = f"No more of the body came for {seconds:g} s. Send it again, or raise POLYSEME_BODY_TIMEOUT."
        raise MalformedError("incomplete_body", detail) from None
    return b"".join(blocks)


async def _known_error(_: Request, error: Exception) -> Response:
    assert isinstance(error, PolysemeError)
    return problem_response(error)


async def _routing_error(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    detail = f"There is no call {request.method} {quoted(request.url.path)}. /docs lists those that there are."
    problem = PolysemeError(HTTPStatus(error.status_code).name.lower(), detail)
    problem.status = error.status_code
    response = problem_response(problem)
    response.headers.update(error.headers or {})
    return response
