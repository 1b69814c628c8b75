"""A worker process: it holds an engine, and answers the requests that arrive on standard input."""

import gc
import os
import signal
import sys
import traceback
from contextlib import suppress
from http import HTTPStatus
from itertools import accumulate, pairwise
from typing import BinaryIO

from polyseme.engine import Engine
from polyseme.errors import LimitError, PolysemeError
from polyseme.limits import Limits
from polyseme.operations import OPERATIONS
from polyseme.resources import Resources
from polyseme_app.service import wire
from polyseme_app.service.frames import frame, read_frame
from polyseme_app.service.gathering import answered_together


def answer(engine: Engine, operation: str, name: str | None, body: bytes) -> tuple[int, bytes]:
    """A status and a body."""
    try:
        fields = wire.decode(body) if OPERATIONS[operation].request else None
        if (result := engine.call(operation, fields, name)) is None:
            return HTTPStatus.NO_CONTENT, b""
        return HTTPStatus.OK, wire.encode(result, (fields or {}).get("format", "dense"))
    except PolysemeError as error:
        return _failure(error)
    except MemoryError:
        return _failure(LimitError("out_of_memory", "The request needs more memory than there is. Send less."))
    except Exception as error:
        # Where, and not what: the message may quote a user's text.
        print(f"{type(error).__name__} in {operation}:", file=sys.stderr)
        traceback.print_tb(error.__traceback__)
        return _failure(PolysemeError("internal_error", "Polyseme failed. The service's log shows where."))


def _failure(error: PolysemeError) -> tuple[int, bytes]:
    return error.status, wire.encode(error.problem())


def _work(requests: BinaryIO, answers: BinaryIO) -> None:
    def send(status: int, body: bytes) -> None:
        answers.writelines(frame(status, body))
        answers.flush()

    if not (setup := read_frame(requests)):
        return
    try:
        engine = Engine(Resources(**setup[0]["places"], limits=Limits(**setup[0]["limits"])))
        engine.warm_up()
    except PolysemeError as error:
        send(*_failure(error))
        return
    # What is loaded by now stays for good, and need not be searched for garbage again and again.
    gc.freeze()
    send(HTTPStatus.OK, b"")
    while job := read_frame(requests):
        (operation, name, lengths), joined = job
        bodies = [joined[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]
        gathered = answered_together(engine, operation, bodies) if len(bodies) > 1 else {}
        for at, body in enumerate(bodies):
            send(*((HTTPStatus.OK, gathered[at]) if at in gathered else answer(engine, operation, name, body)))


def main() -> None:
    # A signal to the whole group must not cut short the requests in hand. The end of input stops a worker.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    with suppress(BrokenPipeError), os.fdopen(os.dup(sys.stdout.fileno()), "wb") as answers:
        # Whatever a library prints must stay out of the frames.
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        _work(sys.stdin.buffer, answers)


if __name__ == "__main__":
    main()
