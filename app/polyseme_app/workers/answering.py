"""A worker of the service: it answers the requests that arrive on its socket, until that closes."""

import socket
import sys
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from http import HTTPStatus
from io import BufferedRWPair
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, BinaryIO, cast

from polyseme.core.cancellation import cancelled_when
from polyseme.errors import LimitError, PolysemeError
from polyseme.schema.operations import OPERATIONS
from polyseme_app import wire
from polyseme_app.workers.frames import CANCEL, HUNG_UP, Frame, frame, read_frame
from polyseme_app.workers.gathering import answered_together
from polyseme_app.workers.processes import own_engine
from polyseme_app.workers.sharing import Share, share_answer

if TYPE_CHECKING:
    from polyseme.engine.engine import Engine

# A small answer leaves in one piece, and so wakes the listener once.
_BUFFER = 1 << 17
_SECONDS_BETWEEN_LOOKS = 0.02


def work(connection: socket.socket) -> None:
    """The first frame sent says whether the worker is ready."""
    with suppress(ConnectionError), connection, connection.makefile("rwb", _BUFFER) as stream:

        def send(status: int, body: bytes) -> None:
            stream.writelines(frame(status, body))
            stream.flush()

        try:
            engine = own_engine()
        except PolysemeError as error:
            send(*_failure(error))
            return
        send(HTTPStatus.OK, b"")
        while job := read_frame(cast(BinaryIO, stream)):
            if job[0] != CANCEL:
                with cancelled_when(_Withdrawal(connection, cast(BufferedRWPair, stream))):
                    for given in _answers(engine, *job):
                        send(*given)


class _Withdrawal:
    """Whether the listener has withdrawn the job in hand. Looking takes system calls, which a short job is spared."""

    def __init__(self, connection: socket.socket, stream: BufferedRWPair) -> None:
        self._connection, self._stream = connection, stream
        self._looked, self._has_come = time.monotonic(), False

    def __call__(self) -> bool:
        if (now := time.monotonic()) > self._looked + _SECONDS_BETWEEN_LOOKS:
            self._connection.setblocking(False)
            self._looked, self._has_come = now, bool(self._stream.peek(1))
            self._connection.setblocking(True)
        return self._has_come


def _answers(engine: "Engine", header: Any, joined: bytes) -> Iterator[Frame]:
    operation, name, share, lengths = header
    bodies = [joined[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]
    gathered = answered_together(engine, operation, bodies) if len(bodies) > 1 else {}
    for at, body in enumerate(bodies):
        if at in gathered:
            yield HTTPStatus.OK, gathered[at]
        else:
            yield answer(engine, operation, name, body, share and Share(*share))


def answer(engine: "Engine", operation: str, name: str | None, body: bytes, share: Share | None = None) -> Frame:
    """A status and a body."""
    try:
        fields: Any = wire.decode(body) if OPERATIONS[operation].request else None
        if share:
            return HTTPStatus.OK, share_answer(engine, operation, fields, share)
        result = engine.call(operation, fields, name)
        if result is None:
            return HTTPStatus.NO_CONTENT, b""
        return HTTPStatus.OK, wire.encode(result, (fields or {}).get("format", "dense"))
    except PolysemeError as error:
        return _failure(error)
    except CancelledError:
        return HUNG_UP
    except MemoryError:
        return _failure(LimitError("out_of_memory", "The request needs more memory than there is. Send less."))
    except Exception as error:
        # Where, and not what: the message may quote a user's text.
        print(f"{type(error).__name__} in {operation}:", file=sys.stderr)
        traceback.print_tb(error.__traceback__)
        return _failure(PolysemeError("internal_error", "Polyseme failed. The service's log shows where."))


def _failure(error: PolysemeError) -> Frame:
    return error.status, wire.encode(error.problem())
