"""What a service spends on one request: processor time, and the most memory that all its processes held at once."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event, Thread

import psutil
from services import Service

from polyseme_app.workers.processes import megabytes_of

MOST_MEGABYTES = 2_000

_SECONDS_BETWEEN_SAMPLES = 0.02
_STEP_MEGABYTES = 5


@dataclass
class Cost:
    """`megabytes` is anonymous memory, with what processes share counted once. `mapped` is pages of files."""

    seconds: float = 0
    megabytes: float = 0
    mapped: float = 0


@contextmanager
def metered(service: Service) -> Iterator[Cost]:
    cost, done, before = Cost(), Event(), processor_seconds(service)

    def sample() -> None:
        processes, highest = service.processes(), 0.0
        while not done.wait(_SECONDS_BETWEEN_SAMPLES):
            try:
                sizes = [process.memory_info() for process in processes]
            except psutil.NoSuchProcess:
                processes, highest = service.processes(), 0
                continue
            cost.mapped = max(cost.mapped, *(size.shared / 1e6 for size in sizes))
            # The exact figure is slow to read, so it is read only when a quick one has reached a new height.
            if (rough := sum(size.rss - size.shared for size in sizes) / 1e6) > highest + _STEP_MEGABYTES:
                exact = sum(megabytes_of(process.pid, "Pss_Anon") for process in processes)
                highest, cost.megabytes = rough, max(cost.megabytes, exact)

    (sampler := Thread(target=sample)).start()
    try:
        yield cost
    finally:
        done.set()
        sampler.join()
        cost.megabytes = max(cost.megabytes, service.megabytes("Pss_Anon"))
        cost.seconds = processor_seconds(service) - before


def processor_seconds(service: Service) -> float:
    """Of all its processes, and of the workers that have ended."""
    total = 0.0
    for process in service.processes():
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total
