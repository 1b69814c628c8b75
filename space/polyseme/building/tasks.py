"""Map and reduce on Dask, with progress bars and with few results waiting at a time."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from distributed import Client, Future, LocalCluster
from rich.progress import Progress, TaskID

from polyseme.progress import progress_bars

Result = TypeVar("Result")


@dataclass(frozen=True)
class Tasks:
    client: Client
    bars: Progress

    def bar(self, title: str, steps: int) -> TaskID:
        return self.bars.add_task(title, total=steps)

    def share(self, value: object) -> Any:
        """Send a large argument to the workers once, in place of once a task."""
        return self.client.scatter([value], broadcast=True, hash=False)[0]

    def send(self, value: object) -> Any:
        """Send a large argument that one task needs, keeping it out of the scheduler's graph."""
        return self.client.scatter([value], hash=False)[0]

    def start(self, function: Callable[..., Result], *arguments: Any) -> "Future[Result]":
        """Start a task. Its result stays on the workers, and can be another task's argument."""
        future: Future[Result] = self.client.submit(function, *arguments, pure=False)
        return future

    def map(
        self, function: Callable[..., Result], jobs: Iterable[tuple[Any, ...]], bar: TaskID | None = None
    ) -> Iterator[Result]:
        """Results in the order of the jobs, which are drawn only as workers come free."""
        ahead = 2 * sum(self.client.nthreads().values())
        waiting: deque[Future[Result]] = deque()

        def finish() -> Result:
            result: Result = waiting.popleft().result()
            if bar is not None:
                self.bars.advance(bar)
            return result

        for job in jobs:
            waiting.append(self.start(function, *job))
            if len(waiting) > ahead:
                yield finish()
        while waiting:
            yield finish()


@contextmanager
def local_tasks(workers: int | None, scratch: str) -> Iterator[Tasks]:
    """A process for each core, or `workers` of them, on loopback."""
    with (
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=scratch,
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster) as client,
        progress_bars() as bars,
    ):
        yield Tasks(client, bars)
