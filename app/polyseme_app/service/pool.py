"""The worker processes, and the bounded queue in front of them."""

import asyncio
import logging
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

import orjson

from polyseme.errors import PolysemeError, Problem, UnavailableError, error_from
from polyseme_app.endpoints import ITEMS_OF
from polyseme_app.service.frames import Frame, frame, receive_frame
from polyseme_app.settings import Settings

_log = logging.getLogger("polyseme")
# Processes scale better than threads here, so each keeps its arithmetic to one.
_ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_MOST_WORKERS_BY_DEFAULT = 8
_RESTART_PAUSE = 2.0
_SMALL_BODY = 4_000
_MOST_GATHERED = 16


@dataclass(frozen=True)
class _Job:
    """One request, or several small ones for the same operation that came while the workers were busy."""

    operation: str
    name: str | None
    bodies: list[bytes] = field(default_factory=list)
    answers: "list[asyncio.Future[Frame]]" = field(default_factory=list)


class Pool:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.size = settings.workers or _default_workers()
        self._jobs: asyncio.Queue[_Job] = asyncio.Queue()
        self._gathering: dict[str, _Job] = {}
        self.admitted = 0
        self.alive = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Entered once every worker is ready."""
        started = await asyncio.gather(*(self._start() for _ in range(self.size)), return_exceptions=True)
        keepers = [asyncio.create_task(self._keep(one)) for one in started if isinstance(one, Process)]
        await asyncio.sleep(0)
        try:
            for failure in started:
                if isinstance(failure, BaseException):
                    raise failure
            yield
        finally:
            for keeper in keepers:
                keeper.cancel()
            await asyncio.gather(*keepers, return_exceptions=True)

    @contextmanager
    def admission(self) -> Iterator[None]:
        """A place in the queue, taken before a body is read so that waiting bodies are bounded too."""
        limit = self._settings.max_waiting_requests
        if self.admitted >= limit + self.size:
            detail = f"{limit} requests are waiting already, which is the limit. Try again in a moment."
            raise UnavailableError("busy", detail)
        self.admitted += 1
        try:
            yield
        finally:
            self.admitted -= 1

    async def run(self, operation: str, name: str | None, body: bytes) -> Frame:
        """A worker's status and body."""
        is_small = ITEMS_OF.get(operation) == "instances" and len(body) <= _SMALL_BODY
        job = self._gathering.get(operation) if is_small else None
        if job is None or len(job.bodies) == _MOST_GATHERED:
            self._jobs.put_nowait(job := _Job(operation, name))
            if is_small:
                self._gathering[operation] = job
        job.bodies.append(body)
        answer: asyncio.Future[Frame] = asyncio.get_running_loop().create_future()
        job.answers.append(answer)
        return await answer

    def _closed(self, job: _Job) -> _Job:
        """A job that has left the queue takes no more requests."""
        if self._gathering.get(job.operation) is job:
            del self._gathering[job.operation]
        return job

    async def _start(self) -> Process:
        # -P keeps the working folder, which may hold anything, off the import path.
        command = (sys.executable, "-P", "-m", "polyseme_app.service.worker")
        worker = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, env=os.environ | _ONE_THREAD, limit=1 << 22
        )
        setup = {"places": self._settings.places, "limits": self._settings.limits.model_dump()}
        try:
            [(status, body)] = await _exchange(worker, setup, [b""])
            if status != HTTPStatus.OK:
                raise error_from(Problem(**orjson.loads(body)))
        except BaseException:
            await _stop(worker)
            raise
        return worker

    async def _keep(self, worker: Process) -> None:
        """Feed a worker, and replace it whenever it dies."""
        while True:
            self.alive += 1
            feeding, death = asyncio.create_task(self._feed(worker)), asyncio.create_task(worker.wait())
            try:
                await asyncio.wait([feeding, death], return_when=asyncio.FIRST_COMPLETED)
            finally:
                self.alive -= 1
                feeding.cancel()
                await _stop(worker)
            _log.warning("A worker stopped with status %s. Starting another.", worker.returncode)
            worker = await self._restart()

    async def _restart(self) -> Process:
        while True:
            try:
                return await self._start()
            except PolysemeError as error:
                _log.error("A worker could not start: %s", error)
                while not self.alive and not self._jobs.empty():
                    _fail(self._closed(self._jobs.get_nowait()))
                await asyncio.sleep(_RESTART_PAUSE)

    async def _feed(self, worker: Process) -> None:
        with suppress(UnavailableError):
            while True:
                job = self._closed(await self._jobs.get())
                try:
                    header = (job.operation, job.name, list(map(len, job.bodies)))
                    for answer, given in zip(job.answers, await _exchange(worker, header, job.bodies), strict=True):
                        if not answer.done():
                            answer.set_result(given)
                finally:
                    _fail(job)


async def _exchange(worker: Process, header: Any, bodies: list[bytes]) -> list[Frame]:
    assert worker.stdin
    assert worker.stdout
    try:
        worker.stdin.writelines(frame(header, b"".join(bodies)))
        return [await receive_frame(worker.stdout) for _ in bodies]
    except (EOFError, OSError, RuntimeError):
        raise _stopped() from None


def _stopped() -> UnavailableError:
    return UnavailableError("worker_stopped", "A worker stopped, perhaps for lack of memory. Try again, or send less.")


def _fail(job: _Job) -> None:
    for answer in job.answers:
        if not answer.done():
            answer.set_exception(_stopped())


async def _stop(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.wait()


def _default_workers() -> int:
    # joblib's count honours affinity and a container's CPU limit.
    from joblib import cpu_count

    return min(int(cpu_count()), _MOST_WORKERS_BY_DEFAULT)
