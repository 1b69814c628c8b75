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
from polyseme.engine.row_writers import rows_written_by
from polyseme.errors import LimitError, PolysemeError
from polyseme.schema.operations import OPERATIONS
from polyseme_app import wire
from polyseme_app.workers.frames import CANCEL, read_frame
from polyseme_app.workers.micro_batching import answer_micro_batch
from polyseme_app.workers.processes import worker_engine
from polyseme_app.workers.replies import DISCONNECTED, Reply
from polyseme_app.workers.reply_writer import ReplyWriter
from polyseme_app.workers.sharding import Shard, answer_shard

if TYPE_CHECKING:
    from polyseme.engine.engine import Engine

# A small answer leaves in one piece, and so wakes the listener once.
_BUFFER = 1 << 17
_POLL_SECONDS = 0.02


def work(connection: socket.socket) -> None:
    """The first frame sent says whether the worker is ready."""
    with suppress(ConnectionError), connection, connection.makefile("rwb", _BUFFER) as stream:

        def send(reply: Reply) -> None:
            stream.writelines(reply.framed())
            stream.flush()

        try:
            engine = worker_engine()
        except PolysemeError as error:
            send(_failure(error))
            return
        send(Reply(HTTPStatus.OK, b""))
        while job := read_frame(cast(BinaryIO, stream)):
            if job[0] != CANCEL:
                with cancelled_when(_IsCancelled(connection, cast(BufferedRWPair, stream))):
                    for given in _answers(engine, *job):
                        send(given)


class _IsCancelled:
    """Whether the listener has cancelled the current job. Polling costs system calls, so it is rate-limited."""

    def __init__(self, connection: socket.socket, stream: BufferedRWPair) -> None:
        self._connection, self._stream = connection, stream
        self._polled_at, self._is_cancelled = time.monotonic(), False

    def __call__(self) -> bool:
        if (now := time.monotonic()) > self._polled_at + _POLL_SECONDS:
            self._connection.setblocking(False)
            self._polled_at, self._is_cancelled = now, bool(self._stream.peek(1))
            self._connection.setblocking(True)
        return self._is_cancelled


def _answers(engine: "Engine", header: Any, joined: bytes) -> Iterator[Reply]:
    operation, name, shard, lengths = header
    bodies = [joined[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]
    batched = answer_micro_batch(engine, operation, bodies) if len(bodies) > 1 else {}
    for at, body in enumerate(bodies):
        if at in batched:
            yield Reply(HTTPStatus.OK, batched[at])
        else:
            yield answer(engine, operation, name, body, shard and Shard(*shard))


def answer(engine: "Engine", operation: str, name: str | None, body: bytes, shard: Shard | None = None) -> Reply:
    try:
        engine.resources.reader.limits.check_json(body)
        fields: Any = wire.decode(body) if OPERATIONS[operation].request else None
        writer = ReplyWriter(fields.get("format", "dense") if isinstance(fields, dict) else "dense")
        if not OPERATIONS[operation].items:
            return writer.reply(engine.call(operation, fields, name))
        with rows_written_by(writer.write):
            return (
                answer_shard(engine, operation, fields, shard, writer)
                if shard
                else writer.reply(engine.call(operation, fields))
            )
    except PolysemeError as error:
        return _failure(error)
    except CancelledError:
        return DISCONNECTED
    except MemoryError:
        return _failure(LimitError("out_of_memory", "The request needs more memory than there is. Send less."))
    except Exception as error:
        # Only the traceback is logged, since the message may quote a user's text.
        print(f"{type(error).__name__} in {operation}:", file=sys.stderr)
        traceback.print_tb(error.__traceback__)
        return _failure(PolysemeError("internal_error", "Polyseme failed. The service's log shows where."))


def _failure(error: PolysemeError) -> Reply:
    return Reply(error.status, wire.encode(error.problem()))
