"""The operations over HTTP. Bodies pass through as bytes: workers decode, check and answer them."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from starlette.datastructures import QueryParams
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from polyseme.errors import InputError, MalformedError, PolysemeError, UnsupportedMediaError, quoted
from polyseme.schema.operations import OPERATIONS
from polyseme_app import wire
from polyseme_app.service.disconnects import unless_disconnected
from polyseme_app.service.guards import check_may_write, problem_response
from polyseme_app.service.monitoring import OPERATION
from polyseme_app.service.pool import Pool
from polyseme_app.settings import Settings
from polyseme_app.workers.replies import Packed, Part, size_of, unpacked


@dataclass(frozen=True)
class Call:
    """One operation, as an ASGI application."""

    operation: str
    settings: Settings
    pool: Pool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope[OPERATION] = self.operation
        try:
            if OPERATIONS[self.operation].writes:
                check_may_write(self.settings)
            with self.pool.admission() as hold:
                body = await self._body(scope, receive, hold)
                name = scope.get("path_params", {}).get("argument")
                status, answer = await unless_disconnected(receive, self.pool.run(self.operation, name, body))
            response = _response(status, answer)
        except PolysemeError as error:
            response = problem_response(error)
        await response(scope, receive, send)

    async def _body(self, scope: Scope, receive: Receive, hold: Callable[[int], None]) -> bytes:
        if scope["method"] in ("GET", "HEAD"):
            return wire.encode(dict(QueryParams(scope["query_string"])))
        if query := scope["query_string"]:
            detail = (
                f"The address has the query {quoted(query.decode('latin-1'))}. This call takes options in its body."
            )
            raise InputError("invalid_field", detail)
        for header, value in scope["headers"]:
            if header == b"content-length":
                self.settings.check("max_body_bytes", int(value))
            elif header in (b"content-encoding", b"transfer-encoding"):
                _check_not_encoded(header.decode().title(), value.decode("latin-1"))
        blocks, size, seconds = [], 0, self.settings.body_timeout
        while True:
            try:
                # A caller that stalls would keep its place in the queue for ever.
                async with asyncio.timeout(seconds):
                    message = await receive()
            except TimeoutError:
                detail = f"No more of the body came for {seconds:g} s. Send it again, or raise POLYSEME_BODY_TIMEOUT."
                raise MalformedError("incomplete_body", detail) from None
            if message["type"] == "http.disconnect":
                raise MalformedError("incomplete_body", "The connection closed before the body was whole.")
            blocks.append(message["body"])
            self.settings.check("max_body_bytes", size := size + len(blocks[-1]))
            hold(size)
            if not message["more_body"]:
                return b"".join(blocks)


def _response(status: int, parts: list[Part]) -> Response:
    media_type, size = wire.JSON if status < HTTPStatus.BAD_REQUEST else wire.PROBLEM_TYPE, sum(map(size_of, parts))
    if any(isinstance(part, Packed) for part in parts):
        # Each part is unpacked in a thread, when the client has taken the one before.
        return StreamingResponse(map(unpacked, parts), status, {"content-length": str(size)}, media_type)
    return Response(b"".join(map(unpacked, parts)), status, None, media_type if size else None)


def _check_not_encoded(header: str, codings: str) -> None:
    if set(codings.lower().replace(",", " ").split()) - {"identity", "chunked"}:
        detail = f"The body has the {header} {quoted(codings)}. Send plain JSON in UTF-8, without that header."
        raise UnsupportedMediaError("unsupported_encoding", detail)
