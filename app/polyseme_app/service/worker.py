"""One worker process, as the listener sees it."""

import asyncio
import socket
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from http import HTTPStatus
from multiprocessing.context import SpawnContext, SpawnProcess

import orjson

from polyseme.errors import Problem, UnavailableError, error_from
from polyseme_app.service.jobs import Job
from polyseme_app.workers.answering import work
from polyseme_app.workers.frames import Frame, frame, receive_frame
from polyseme_app.workers.processes import private_megabytes

_BUFFER = 1 << 22
_WORK_BETWEEN_WEIGHINGS = 2.0


class Worker:
    def __init__(self, process: SpawnProcess, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._process, self._reader, self._writer = process, reader, writer
        self.job: Job | None = None
        self._began = self._worked = 0.0

    @property
    def is_free(self) -> bool:
        return not self.job and not self._writer.is_closing()

    def has_outgrown(self, megabytes: int) -> bool:
        """Weighing takes a while, so it is done only after some seconds of work."""
        if self._worked < _WORK_BETWEEN_WEIGHINGS:
            return False
        self._worked = 0
        return private_megabytes(self._process.pid) > megabytes

    def take(self, job: Job) -> None:
        self.job, self._began = job, time.monotonic()
        header = (job.operation, job.name, job.share and tuple(job.share), list(map(len, job.bodies)))
        self._writer.writelines(frame(header, b"".join(job.bodies)))

    async def finish(self) -> None:
        """Pass on the answers of the next job. This also notices a death while there is none."""
        while True:
            given = await self.receive()
            assert self.job
            if not (answer := self.job.answers.pop(0)).done():
                answer.set_result(given)
            if not self.job.answers:
                self.job, self._worked = None, self._worked + time.monotonic() - self._began
                return

    async def receive(self) -> Frame:
        try:
            return await receive_frame(self._reader)
        except (EOFError, OSError):
            raise _stopped() from None


@asynccontextmanager
async def running_worker(context: SpawnContext) -> AsyncIterator[Worker]:
    """Entered once it is ready. On leaving, it is killed, and any job that it has fails."""
    ours, theirs = socket.socketpair()
    process = context.Process(target=work, args=[theirs])
    reader, writer = await asyncio.open_connection(sock=ours, limit=_BUFFER)
    worker = Worker(process, reader, writer)
    try:
        with theirs:
            await _start(process)
        status, body = await worker.receive()
        if status != HTTPStatus.OK:
            raise error_from(Problem(**orjson.loads(body)))
        yield worker
    finally:
        writer.close()
        if process.is_alive():
            process.kill()
        fail([worker.job] if worker.job else [])


def fail(jobs: Iterable[Job]) -> None:
    for answer in (answer for job in jobs for answer in job.answers if not answer.done()):
        answer.set_exception(_stopped())


async def _start(process: SpawnProcess) -> None:
    try:
        # This waits for the engine to load, if it has not yet.
        await asyncio.to_thread(process.start)
    except (OSError, EOFError) as error:
        detail = f"A worker could not start ({error}). It needs free memory, and a folder for temporary files (TMPDIR)."
        raise UnavailableError("worker_stopped", detail) from None


def _stopped() -> UnavailableError:
    return UnavailableError("worker_stopped", "A worker stopped, perhaps for lack of memory. Try again, or send less.")
