"""Running a command's batches in this process or in several, with results in the order of the input."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from threading import Thread
from typing import Any, Protocol, TypeVar

from polyseme.api import Api
from polyseme.errors import PolysemeError, UnavailableError
from polyseme.schema.limits import UNLIMITED
from polyseme_app.cli.options import Backend
from polyseme_app.workers.processes import worker_context, worker_engine

Task = TypeVar("Task")
Result = TypeVar("Result")

_AHEAD = 2


class Runner(Protocol):
    """Applies `work` to each task, and yields the tasks in order with their results."""

    def __call__(self, work: Callable[[Api, Task], Result], tasks: Iterable[Task]) -> Iterator[tuple[Task, Result]]: ...


@contextmanager
def runner(backend: Backend, workers: int) -> Iterator[Runner]:
    if workers == 1:
        api = backend.open()
        yield lambda work, tasks: ((task, work(api, task)) for task in tasks)
        return
    context = worker_context(backend.locations, UNLIMITED.model_dump(), warm_up=False)
    executor = ProcessPoolExecutor(workers, context, _initialize_worker)
    try:
        yield lambda work, tasks: _in_order(executor, work, tasks, _AHEAD * workers)
    except BrokenExecutor:
        detail = "A worker stopped, perhaps for lack of memory. Run this again, with fewer --workers."
        raise UnavailableError("worker_stopped", detail) from None
    finally:
        executor.shutdown(cancel_futures=True)


def _in_order(
    executor: Executor, work: Callable[[Api, Task], Result], tasks: Iterable[Task], ahead: int
) -> Iterator[tuple[Task, Result]]:
    """Keeps at most `ahead` tasks pending. An error in reading a task is raised after the results before it."""
    pending: deque[tuple[Task, Future[Result]]] = deque()
    unread, fault = iter(tasks), None
    while True:
        try:
            while not fault and len(pending) < ahead and (task := next(unread, None)) is not None:
                pending.append((task, executor.submit(_run, work, task)))
        except PolysemeError as error:
            fault = error
        if not pending:
            break
        earliest, result = pending.popleft()
        yield earliest, result.result()
    if fault:
        raise fault


class _WorkerApi(Api):
    def _call(self, operation: str, body: dict[str, Any] | None = None, name: str | None = None) -> Any:
        return worker_engine().call(operation, body, name)


def _run(work: Callable[[Api, Task], Result], task: Task) -> Result:
    return work(_WorkerApi(), task)


def _initialize_worker() -> None:
    """Load the engine, and make the worker end on SIGTERM or when its parent dies."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    with suppress(PolysemeError):
        worker_engine()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=follow_parent, daemon=True).start()
