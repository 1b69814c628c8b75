"""The work that waits for a worker."""

import asyncio
import time
from dataclasses import dataclass, field

from polyseme_app.endpoints import ITEMS_OF
from polyseme_app.workers.frames import Frame
from polyseme_app.workers.sharing import Share

SHORT_BODY = 16_000
"""About a hundred sentences: a tenth of a second's work."""

_SMALL_BODY = 4_000
_MOST_GATHERED = 32
# It retrains a whole model, however little it is sent.
_ALWAYS_LONG = "add_instances"


@dataclass(eq=False)
class Job:
    """One request, a share of one, or several small ones for one operation that came while the workers were busy."""

    operation: str
    name: str | None
    share: Share | None
    is_long: bool
    since: float = field(default_factory=time.monotonic)
    bodies: list[bytes] = field(default_factory=list)
    answers: list[asyncio.Future[Frame]] = field(default_factory=list)

    @property
    def is_abandoned(self) -> bool:
        return all(answer.cancelled() for answer in self.answers)


class Jobs:
    """`waiting` is in order of arrival."""

    def __init__(self) -> None:
        self.waiting: list[Job] = []
        self._gathering: dict[str, Job] = {}

    def add(self, operation: str, name: str | None, body: bytes, share: Share | None) -> asyncio.Future[Frame]:
        is_small = ITEMS_OF.get(operation) == "instances" and len(body) <= _SMALL_BODY
        job = self._gathering.get(operation) if is_small else None
        if job is None or len(job.bodies) == _MOST_GATHERED:
            self.waiting.append(job := Job(operation, name, share, len(body) > SHORT_BODY or operation == _ALWAYS_LONG))
            if is_small:
                self._gathering[operation] = job
        job.bodies.append(body)
        job.answers.append(answer := asyncio.get_running_loop().create_future())
        return answer

    def drop_abandoned(self) -> None:
        for job in [job for job in self.waiting if job.is_abandoned]:
            self.take(job)

    def take(self, job: Job) -> Job:
        self.waiting.remove(job)
        if self._gathering.get(job.operation) is job:
            del self._gathering[job.operation]
        if len(job.answers) > 1 and not job.is_abandoned:
            wanted = [at for at, answer in enumerate(job.answers) if not answer.cancelled()]
            job.bodies, job.answers = [job.bodies[at] for at in wanted], [job.answers[at] for at in wanted]
        return job
