"""Token vectors over HTTP: Polyseme against the MiniLM service, each held to one core, with the load on another.

    python benchmarks/service.py CORPUS

Needs the `bench` extra, and Linux. Each sentence has one target, its longest word, and no service sees one twice.
"""

import argparse
import asyncio
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import median

import orjson
from texts import sentences

_SERVICES = {
    "MiniLM": [str(Path(__file__).with_name("minilm_service.py"))],
    "Polyseme": ["-m", "polyseme_app", "serve", "--workers", "1", "--port"],
}
# Clients, sentences in a request, and requests in a round.
_LOADS = {"warming up": (2, 250, 4), "batches": (2, 250, 4), "32 clients": (32, 1, 640), "one client": (1, 1, 200)}
_ROUNDS = 3


@contextmanager
def serving(arguments: list[str], core: int) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with subprocess.Popen(["taskset", "-c", str(core), sys.executable, *arguments, str(port)]) as process:
        try:
            while not listens(port):
                if process.poll() is not None:
                    sys.exit(f"{arguments} did not start.")
                time.sleep(0.1)
            yield port
        finally:
            process.terminate()


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def request(texts: Iterator[str]) -> bytes:
    longest = (max(re.finditer(r"\w+|\S", text), key=lambda word: len(word[0])) for text in texts)
    instances = [{"text": word.string, "start": word.start(), "end": word.end()} for word in longest]
    body = orjson.dumps({"instances": instances, "format": "base64"})
    return b"POST /token-vector HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)


async def latencies(port: int, clients: int, requests: list[bytes]) -> list[float]:
    """Over bare streams, since an HTTP library would cost as much as the services do."""
    waiting, taken = iter(requests), []

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for message in waiting:
            start = time.perf_counter()
            writer.write(message)
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(head.partition(b"content-length: ")[2].split()[0]))
            assert head.startswith(b"HTTP/1.1 200"), body
            taken.append(time.perf_counter() - start)
        writer.close()

    await asyncio.gather(*(client() for _ in range(clients)))
    return taken


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    needed = _ROUNDS * sum(size * count for _, size, count in _LOADS.values())
    texts = iter(sentences(arguments.parse_args().corpus, needed))
    core, other, *_ = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {other})
    with serving(_SERVICES["MiniLM"], core) as theirs, serving(_SERVICES["Polyseme"], core) as ours:
        for title, (clients, size, count) in _LOADS.items():
            seconds, taken = {theirs: 0.0, ours: 0.0}, {theirs: [], ours: []}
            # In turns, so that a busy moment slows both.
            for _ in range(_ROUNDS):
                requests = [request(islice(texts, size)) for _ in range(count)]
                for port in seconds:
                    start = time.perf_counter()
                    taken[port] += asyncio.run(latencies(port, clients, requests))
                    seconds[port] += time.perf_counter() - start
            for name, port in zip(_SERVICES, seconds, strict=True):
                rate, ratio = _ROUNDS * size * count / seconds[port], seconds[theirs] / seconds[port]
                wait = 1000 * median(taken[port])
                print(f"{title:12}{name:10}{rate:7,.0f} sentences/s {ratio:5.2f}x   median {wait:6.1f} ms")


if __name__ == "__main__":
    main()
