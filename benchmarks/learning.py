"""Clustering and training on 10,000 uses of a word against parsing them, each in a fresh process on one core."""

import multiprocessing
import re
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import report
from services import CORE, pinned
from texts import Instance, Texts

from polyseme import Polyseme

_USES = 10_000
_WORD = "times?"


def run(texts: Texts) -> None:
    uses, costs = texts.uses(_WORD, _USES + 10), {}
    for operation in ("parse", "cluster", "train"):
        with pinned(CORE), ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            costs[operation] = process.submit(_cost, operation, uses).result()
    for operation in ("cluster", "train"):
        seconds, megabytes = costs[operation]
        report.ratio(f"{operation}, against parsing", seconds, costs["parse"][0], "s", most=4.5)
        report.figure(f"{operation}, peak resident MB", megabytes, most=2_000)


def _cost(operation: str, uses: list[Instance]) -> tuple[float, float]:
    with TemporaryDirectory() as home:
        polyseme = Polyseme(home=home)
        parser = polyseme._engine.resources.reader.parser

        def parse(instances: list[Instance]) -> None:
            for first in range(0, len(instances), 250):
                parser.parse(parser.tokenize([instance["text"] for instance in instances[first : first + 250]]))

        work = {"parse": parse, "cluster": polyseme.cluster, "train": lambda given: polyseme.train("m", given)}
        work[operation](uses[:10])
        start = time.perf_counter()
        work[operation](uses[10:])
        seconds = time.perf_counter() - start
    return seconds, int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6
