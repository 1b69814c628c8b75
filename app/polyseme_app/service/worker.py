"""One worker process, as the listener sees it."""

import asyncio
import socket
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from http import HTTPStatus
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import cast

from polyseme.errors import UnavailableError, error_from
from polyseme_app import wire
from polyseme_app.service.jobs import Job
from polyseme_app.workers.entry import run_worker
from polyseme_app.workers.frames import CANCEL, frame, take_frame
from polyseme_app.workers.processes import private_megabytes
from polyseme_app.workers.replies import Reply

_SECONDS_BETWEEN_MEMORY_CHECKS = 2.0


class Worker(asyncio.Protocol):
    """`on_free` is called after each job, unless the worker has grown past `megabytes`, which ends it."""

    def __init__(self, process: SpawnProcess, megabytes: float, on_free: Callable[[], None]) -> None:
        self._process, self._megabytes, self._on_free = process, megabytes, on_free
        self._unread = bytearray()
        self._began = self._worked = 0.0
        self.job: Job | None = None
        self.handshake: asyncio.Future[Reply | None] = asyncio.get_running_loop().create_future()
        self.ended = asyncio.Event()
        self.is_over_memory = False

    @property
    def is_free(self) -> bool:
        return not self.job and not self._transport.is_closing()

    def take(self, job: Job) -> None:
        self.job, self._began = job, time.monotonic()
        header = (job.operation, job.name, job.shard and tuple(job.shard), list(map(len, job.bodies)))
        self._transport.writelines(frame(header, b"".join(job.bodies)))

    def cancel_if_abandoned(self) -> None:
        """The process stops at its next batch, and is free once it has said so."""
        if self.job and self.job.is_abandoned and not self._transport.is_closing():
            self._transport.writelines(frame(CANCEL))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._unread += data
        while given := take_frame(self._unread):
            if not (answer := self.job.answers.pop(0) if self.job else self.handshake).done():
                answer.set_result(Reply.from_frame(given))
            if self.job and not self.job.answers:
                self._finish()

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.handshake.done():
            self.handshake.set_result(None)
        self.ended.set()

    def _finish(self) -> None:
        self.job, self._worked = None, self._worked + time.monotonic() - self._began
        # Reading a process's memory is slow, so it is done only after some seconds of work.
        if self._worked > _SECONDS_BETWEEN_MEMORY_CHECKS:
            self._worked, self.is_over_memory = 0, private_megabytes(self._process.pid) > self._megabytes
        if self.is_over_memory:
            self._transport.close()
        else:
            self._on_free()


@asynccontextmanager
async def running_worker(context: SpawnContext, megabytes: float, on_free: Callable[[], None]) -> AsyncIterator[Worker]:
    """Entered once it is ready. On leaving, it is killed, and any job that it has fails."""
    ours, theirs = socket.socketpair()
    process = context.Process(target=run_worker, args=[theirs])
    worker = Worker(process, megabytes, on_free)
    transport, _ = await asyncio.get_running_loop().create_connection(lambda: worker, sock=ours)
    try:
        with theirs:
            await _start(process)
        if not (handshake := await worker.handshake):
            raise stopped()
        if handshake.status != HTTPStatus.OK:
            raise error_from(wire.decode_problem(handshake.body))
        yield worker
    finally:
        transport.close()
        if process.is_alive():
            process.kill()
        fail([worker.job] if worker.job else [])


def fail(jobs: Iterable[Job]) -> None:
    for answer in (answer for job in jobs for answer in job.answers if not answer.done()):
        answer.set_exception(stopped())


async def _start(process: SpawnProcess) -> None:
    try:
        # This waits for the engine to load, if it has not yet.
        await asyncio.to_thread(process.start)
    except (OSError, EOFError) as error:
        detail = f"A worker could not start ({error}). It needs free memory, and a folder for temporary files (TMPDIR)."
        raise UnavailableError("worker_stopped", detail) from None


def stopped() -> UnavailableError:
    return UnavailableError("worker_stopped", "A worker stopped, perhaps for lack of memory. Try again, or send less.")
