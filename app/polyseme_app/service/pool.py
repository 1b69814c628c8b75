"""The workers, and which of them gets which job.

They take jobs in order of arrival. One more process, the spare, takes only short jobs, and only
when those might be held up. So long work never delays them, and no core is shared without need.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus

from polyseme.errors import PolysemeError, UnavailableError
from polyseme.schema.operations import OPERATIONS
from polyseme_app import wire
from polyseme_app.service.jobs import SHORT_BODY, Jobs
from polyseme_app.service.monitoring import log
from polyseme_app.service.worker import Worker, fail, running_worker, stopped
from polyseme_app.settings import Settings
from polyseme_app.workers.processes import default_workers, worker_context
from polyseme_app.workers.replies import Part, Reply
from polyseme_app.workers.sharding import Shard, join_shards

_RESTART_PAUSE = 2.0
_FLUSH_SECONDS = 0.2
# Beside a body of the largest size for each worker, there is room for this many to wait.
_LARGEST_BODIES_WAITING = 2

SHARE_OF_THE_SPARE = 0.35
"""Of a worker's memory. The spare is mostly idle, so full caches would gain it little."""

# A job can be slow though its body is short: a model may need retraining, or a lookup its tables.
_SECONDS_BEFORE_SPARE = 0.25


class Pool:
    """`size` workers and the spare. `admitted` counts requests waiting or running, and `renewed` replaced workers."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.size = settings.workers or default_workers()
        self._context = worker_context(
            settings.locations, settings.limits.model_dump(), warm_up=True, is_public=settings.is_public
        )
        self._jobs = Jobs()
        self._workers: list[Worker | None] = [None] * (self.size + 1)
        """The last is the spare."""
        self._timer: asyncio.TimerHandle | None = None
        self.admitted = self.renewed = self._body_bytes = 0

    @property
    def alive(self) -> int:
        return sum(worker is not None for worker in self._workers[:-1])

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Entered once every worker is ready."""
        starts = [asyncio.get_running_loop().create_future() for _ in self._workers]
        supervisors = [asyncio.create_task(self._supervise(slot, started)) for slot, started in enumerate(starts)]
        try:
            for failure in filter(None, await asyncio.gather(*starts)):
                raise failure
            yield
        finally:
            for supervisor in supervisors:
                supervisor.cancel()
            await asyncio.gather(*supervisors, return_exceptions=True)
            if self.admitted:
                # The stop was forced. Those who wait are told, and given a moment for their answers to leave.
                self._fail_waiting()
                await asyncio.sleep(_FLUSH_SECONDS)

    @contextmanager
    def admission(self) -> Iterator[Callable[[int], None]]:
        """A place in the queue, taken before a body is read. Call what it gives with the body's size as that grows."""
        limit, held = self._settings.max_waiting_requests, 0
        if self.admitted >= limit + self.size:
            detail = f"{limit} requests are waiting already, which is the limit. Try again in a moment."
            raise UnavailableError("busy", detail)

        def hold(size: int) -> None:
            nonlocal held
            self._body_bytes, held = self._body_bytes + size - held, size
            room = (self.size + _LARGEST_BODIES_WAITING) * self._settings.max_body_bytes
            if size > SHORT_BODY and self._body_bytes > room:
                detail = f"Requests of {room:,} bytes are in hand already, which is the limit. Try again in a moment."
                raise UnavailableError("busy", detail)

        self.admitted += 1
        try:
            yield hold
        finally:
            self.admitted, self._body_bytes = self.admitted - 1, self._body_bytes - held

    async def run(self, operation: str, name: str | None, body: bytes) -> tuple[int, list[Part]]:
        """A status, and a body in parts. Cancelling it drops work that waits, and stops work that has begun."""
        try:
            return await self._answer(operation, name, body)
        except asyncio.CancelledError:
            self._jobs.drop_abandoned()
            for worker in filter(None, self._workers):
                worker.cancel_if_abandoned()
            raise

    async def _answer(self, operation: str, name: str | None, body: bytes) -> tuple[int, list[Part]]:
        if OPERATIONS[operation].items and (total := min(self.size, len(body) // SHORT_BODY)) > 1:
            shards = await asyncio.gather(*(self._add(operation, name, body, Shard(at, total)) for at in range(total)))
            codes = {None if status == HTTPStatus.OK else wire.decode_problem(part).code for status, part, _ in shards}
            if codes == {None} and (whole := join_shards(shards)):
                return HTTPStatus.OK, whole
            if codes == {"max_answer_values"}:
                self._settings.check("max_answer_values", self._settings.max_answer_values + 1)
            # Answer it unsharded: that finds the first error, holds the answer to the whole limit and not to a
            # shard's part of it, and uses one version of the model.
            del shards
        reply = await self._add(operation, name, body)
        return reply.status, reply.parts

    def _add(self, operation: str, name: str | None, body: bytes, shard: Shard | None = None) -> asyncio.Future[Reply]:
        answer = self._jobs.add(operation, name, body, shard)
        self._dispatch()
        return answer

    def _dispatch(self) -> None:
        """Give waiting jobs to free workers, and a short one to the spare if it is or may be held up."""
        waiting, (*workers, spare) = self._jobs.waiting, self._workers
        for worker in workers:
            if waiting and worker and worker.is_free:
                worker.take(self._jobs.take(waiting[0]))
        if not waiting:
            return
        if not (spare and spare.is_free and (short := next((job for job in waiting if not job.is_long), None))):
            return
        ahead = [waiting[0], *(worker.job for worker in workers if worker and worker.job)]
        if any(job.is_long for job in ahead) or (left := short.since + _SECONDS_BEFORE_SPARE - time.monotonic()) <= 0:
            spare.take(self._jobs.take(short))
        elif not self._timer:
            self._timer = asyncio.get_running_loop().call_later(left, self._on_timer)

    def _on_timer(self) -> None:
        self._timer = None
        self._dispatch()

    def _fail_waiting(self) -> None:
        fail(map(self._jobs.take, self._jobs.waiting.copy()))

    async def _supervise(self, slot: int, started: asyncio.Future[PolysemeError | None]) -> None:
        """Keep a worker running in one slot. `started` is given the first start's error, or None.

        One that dies is replaced, and so is one that has grown: no allocator gives back all that a large job took.
        """
        is_spare = slot == len(self._workers) - 1
        megabytes = self._settings.max_worker_megabytes * (SHARE_OF_THE_SPARE if is_spare else 1)
        while True:
            try:
                async with running_worker(self._context, megabytes, self._dispatch) as worker:
                    self._workers[slot] = worker
                    if not started.done():
                        started.set_result(None)
                    self._dispatch()
                    await worker.ended.wait()
                if not worker.is_over_memory:
                    raise stopped()
                self.renewed += 1
            except PolysemeError as error:
                if not started.done():
                    started.set_result(error)
                    return
                had_started, self._workers[slot] = self._workers[slot], None
                log(event="worker_stopped" if had_started else "worker_failed_to_start", detail=error.detail)
                if not had_started:
                    if not self.alive:
                        self._fail_waiting()
                    await asyncio.sleep(_RESTART_PAUSE)
