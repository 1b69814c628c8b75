"""Map and reduce on Dask, with progress bars and with few results waiting at a time.

Tasks hand large data on as files in the work folder, and never leave it with a
worker. So any task can simply run again elsewhere when its worker dies.
"""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from distributed import Client, Future, LocalCluster
from rich.progress import Progress, TaskID
from scipy import sparse

from polyseme.core.arrays import Array
from polyseme.core.progress import progress_bars
from polyseme.errors import UnavailableError
from polyseme.store import hdf5

Result = TypeVar("Result")

_CONNECT_SECONDS = 10


def save(path: Path, **arrays: Array) -> Path:
    hdf5.write(path, "step", {}, arrays, fingerprinted=False)
    return path


def load(path: Path) -> Mapping[str, Array]:
    return hdf5.read(path, "step", remedy="Every worker must see the work folder at the same path.").arrays


def save_sparse(path: Path, matrix: sparse.csr_array) -> Path:
    return save(path, data=matrix.data, indices=matrix.indices, indptr=matrix.indptr, shape=np.array(matrix.shape))


def load_sparse(path: Path) -> sparse.csr_array:
    parts = load(path)
    return sparse.csr_array((parts["data"], parts["indices"], parts["indptr"]), tuple(parts["shape"]))


@dataclass(frozen=True)
class Tasks:
    """Runs functions on the cluster. `scratch` is a folder that every worker sees."""

    client: Client
    bars: Progress
    scratch: Path
    _numbers: Iterator[int] = field(default_factory=count)

    def bar(self, title: str, steps: int) -> TaskID:
        return self.bars.add_task(title, total=steps)

    def file(self) -> Path:
        """A new name in the scratch folder."""
        return self.scratch / str(next(self._numbers))

    def share(self, **arrays: Array) -> Path:
        """Save arrays for tasks to `load`."""
        return save(self.file(), **arrays)

    def start(self, function: Callable[..., Result], *arguments: Any) -> "Future[Result]":
        """Start a task. Its result stays on the workers, and can be another task's argument."""
        future: Future[Result] = self.client.submit(function, *arguments, pure=False)
        return future

    def map(
        self, function: Callable[..., Result], jobs: Iterable[tuple[Any, ...]], bar: TaskID | None = None
    ) -> Iterator[Result]:
        """Results in the order of the jobs, which are drawn only as workers come free."""
        ahead = 2 * max(sum(self.client.nthreads().values()), 1)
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

    def each(self, title: str, function: Callable[..., Result], items: Iterable[Any], *shared: Any) -> Iterator[Result]:
        """`function(item, *shared)` for each item, under a bar of its own."""
        jobs = [(item, *shared) for item in items]
        return self.map(function, jobs, self.bar(title, len(jobs)))

    def files(self, title: str, function: Callable[..., Path], items: Iterable[Any], *shared: Any) -> list[Path]:
        """`function(item, destination, *shared)` for each item, which writes a file."""
        jobs = [(item, self.file(), *shared) for item in items]
        return list(self.map(function, jobs, self.bar(title, len(jobs))))


@contextmanager
def running_tasks(scratch: Path, workers: int | None, scheduler: str | None) -> Iterator[Tasks]:
    """On the cluster at `scheduler`, or else on a process for each core, or `workers` of them, on loopback."""
    with ExitStack() as stack:
        cluster = scheduler or stack.enter_context(
            LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
                local_directory=str(scratch),
                silence_logs=logging.CRITICAL,
            )
        )
        try:
            client = stack.enter_context(Client(cluster, timeout=_CONNECT_SECONDS))
            client.wait_for_workers(1, timeout=6 * _CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            detail = f"No Dask workers answer at {scheduler} ({error}). Start `dask scheduler` and `dask worker`."
            raise UnavailableError("no_cluster", detail) from error
        if max(client.nthreads().values()) > 1:
            detail = "A worker has several threads, and a parser serves one. Start each with --nthreads 1."
            raise UnavailableError("threaded_workers", detail)
        yield Tasks(client, stack.enter_context(progress_bars()), scratch)
