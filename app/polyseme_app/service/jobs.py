"""The queue of jobs that wait for a worker, in which small requests are merged into micro-batches."""

import asyncio
import time
from dataclasses import dataclass, field

from polyseme.schema.operations import OPERATIONS
from polyseme_app.workers.replies import Reply
from polyseme_app.workers.sharding import Shard

SHORT_BODY = 16_000
"""About a hundred sentences: a tenth of a second's work."""

_SMALL_BODY = 4_000
_MICRO_BATCH_SIZE = 32
# However little they are sent, these may read a whole model's instances, or unpack a large file.
_ALWAYS_LONG = frozenset({"add_instances", "suggest", "read_file", "write_file"})


@dataclass(eq=False)
class Job:
    """One request, one shard of a large request, or a micro-batch of small requests for the same operation."""

    operation: str
    name: str | None
    shard: Shard | None
    is_long: bool
    since: float = field(default_factory=time.monotonic)
    bodies: list[bytes] = field(default_factory=list)
    answers: list[asyncio.Future[Reply]] = field(default_factory=list)

    @property
    def is_abandoned(self) -> bool:
        return all(answer.cancelled() for answer in self.answers)


class Jobs:
    """The queue. `waiting` is in order of arrival."""

    def __init__(self) -> None:
        self.waiting: list[Job] = []
        self._open_batches: dict[str, Job] = {}

    def add(self, operation: str, name: str | None, body: bytes, shard: Shard | None) -> asyncio.Future[Reply]:
        is_small = OPERATIONS[operation].items == "instances" and len(body) <= _SMALL_BODY
        job = self._open_batches.get(operation) if is_small else None
        if job is None or len(job.bodies) == _MICRO_BATCH_SIZE:
            self.waiting.append(job := Job(operation, name, shard, len(body) > SHORT_BODY or operation in _ALWAYS_LONG))
            if is_small:
                self._open_batches[operation] = job
        job.bodies.append(body)
        job.answers.append(answer := asyncio.get_running_loop().create_future())
        return answer

    def drop_abandoned(self) -> None:
        for job in [job for job in self.waiting if job.is_abandoned]:
            self.take(job)

    def take(self, job: Job) -> Job:
        """Remove a job from the queue, and drop those of its requests that were cancelled."""
        self.waiting.remove(job)
        if self._open_batches.get(job.operation) is job:
            del self._open_batches[job.operation]
        if len(job.answers) > 1 and not job.is_abandoned:
            wanted = [at for at, answer in enumerate(job.answers) if not answer.cancelled()]
            job.bodies, job.answers = [job.bodies[at] for at in wanted], [job.answers[at] for at in wanted]
        return job
