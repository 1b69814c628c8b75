"""Starting a service on chosen cores, and putting it under load."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import orjson
import psutil

from polyseme_app.workers.processes import megabytes_of

POLYSEME = [sys.executable, "-m", "polyseme_app"]
CORE, OTHER_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))


class Service(NamedTuple):
    port: int
    process: psutil.Process
    seconds_to_start: float

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def workers(self) -> list[psutil.Process]:
        return [worker for child in self.process.children() for worker in child.children()]

    def megabytes(self, kind: str = "Pss") -> float:
        """Of all its processes, with what they share counted once. `Pss_Anon` leaves out the mapped files."""
        return sum(megabytes_of(process.pid, kind) for process in self.processes())


class Reply(NamedTuple):
    status: int
    seconds: float


@contextmanager
def pinned(*cores: int) -> Iterator[None]:
    """Processes that are started meanwhile stay on these cores."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


@contextmanager
def serving(command: list[str], *cores: int) -> Iterator[Service]:
    """The command is given a port as its last argument."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    start = time.perf_counter()
    with pinned(*cores):
        process = subprocess.Popen([*command, str(port)], stderr=subprocess.PIPE)
    try:
        while not _listens(port):
            if process.poll() is not None:
                sys.exit(f"{command} did not start: {process.stderr.read().decode()}")
            time.sleep(0.02)
        yield Service(port, psutil.Process(process.pid), time.perf_counter() - start)
    finally:
        process.terminate()
        process.communicate()


@contextmanager
def polyseme(workers: int = 1, *flags: str) -> Iterator[Service]:
    """On as many cores as it has workers, up to two, with a home of its own."""
    with TemporaryDirectory() as home:
        command = [*POLYSEME, "serve", "--workers", str(workers), "--home", home, *flags, "--port"]
        with serving(command, *[CORE, OTHER_CORE][:workers]) as service:
            yield service


def request(path: str, fields: Any = None, method: str = "POST") -> bytes:
    body = b"" if fields is None else orjson.dumps(fields)
    return f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body


async def exchange(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, message: bytes) -> Reply:
    """Over bare streams, since an HTTP library would cost as much as the services do."""
    start = time.perf_counter()
    writer.write(message)
    head = await reader.readuntil(b"\r\n\r\n")
    await reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0] or 0))
    return Reply(int(head.split()[1]), time.perf_counter() - start)


async def replies(service: Service, requests: Iterable[bytes], clients: int = 1) -> list[Reply]:
    """Each client sends its next request as soon as it has its answer."""
    waiting, got = iter(requests), []

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", service.port, limit=1 << 22)
        for message in waiting:
            got.append(await exchange(reader, writer, message))
        writer.close()

    await asyncio.gather(*(client() for _ in range(clients)))
    return got


def timed_load(service: Service, requests: Iterable[bytes], clients: int = 1) -> tuple[float, list[float]]:
    """The seconds for all, and for each. Every request must succeed."""
    with pinned(OTHER_CORE):
        start = time.perf_counter()
        got = asyncio.run(replies(service, requests, clients))
        seconds = time.perf_counter() - start
    if failed := {reply.status for reply in got} - {200}:
        sys.exit(f"The service answered {failed}.")
    return seconds, [reply.seconds for reply in got]


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
