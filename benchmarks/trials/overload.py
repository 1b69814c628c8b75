"""Ten times the load that one worker can take, for half a minute; short requests beside long ones; full bodies."""

import asyncio
import time
from collections import Counter
from statistics import median

import report
from services import OTHER_CORE, Reply, Service, pinned, polyseme, replies, request, timed_load
from texts import Texts
from trials.meter import MOST_MEGABYTES, metered

from polyseme.schema.limits import Limits

_SECONDS = 30


def run(texts: Texts) -> None:
    def batches(count: int, size: int = 50) -> list[bytes]:
        return [request("/disambiguate", {"instances": texts.sentences(size)}) for _ in range(count)]

    with polyseme() as service:
        capacity = 200 / timed_load(service, batches(200), clients=2)[0]
        before = median(timed_load(service, batches(50))[1])
        with pinned(OTHER_CORE):
            got, health = asyncio.run(_flood(service, batches(int(10 * capacity * _SECONDS)), 10 * capacity))
        statuses = Counter(reply.status for reply in got)
        report.figure("share shed with 503", statuses[503] / len(got), str(dict(statuses)), least=0.5)
        report.figure("other failures", len(got) - statuses[200] - statuses[503], most=0)
        report.figure("slowest refusal, ms", 1000 * max(reply.seconds for reply in got if reply.status == 503))
        report.figure("slowest /health, ms", 1000 * max(health), most=1000)
        after = median(timed_load(service, batches(50))[1])
        report.ratio("latency afterwards, against before", 1000 * after, 1000 * before, "ms", most=1.5)

        long = [*batches(1, 10_000), request("/cluster", {"instances": texts.uses("times?", 5_000)})]
        with pinned(OTHER_CORE):
            waits = asyncio.run(_beside(service, long, batches(10_000, 1)))
        report.figure("a sentence beside long requests, median ms", 1000 * median(waits))
        report.figure("the same, slowest ms", 1000 * max(waits), f"of {len(waits):,}", most=1000)
        _full_bodies(service)


def _full_bodies(service: Service) -> None:
    limits = Limits()
    full = request("/find", {"text": "A bank.", "id": 1, "group": " " * (limits.max_body_bytes - 100)})
    with pinned(OTHER_CORE), metered(service) as cost:
        got = asyncio.run(replies(service, [full] * limits.max_waiting_requests, limits.max_waiting_requests))
    statuses = Counter(reply.status for reply in got)
    report.figure("a full queue of full bodies, MB", cost.megabytes, str(dict(statuses)), most=MOST_MEGABYTES)
    report.figure("of those, other failures", len(got) - statuses[200] - statuses[503], most=0)


async def _flood(service: Service, requests: list[bytes], rate: float) -> tuple[list[Reply], list[float]]:
    """Each on a connection of its own and on time, whether or not earlier ones have been answered."""
    start = time.perf_counter()

    async def sent_at(seconds: float, message: bytes) -> Reply:
        await asyncio.sleep(start + seconds - time.perf_counter())
        return (await replies(service, [message]))[0]

    checks = asyncio.gather(*(sent_at(at / 4, request("/health", method="GET")) for at in range(4 * _SECONDS)))
    got = await asyncio.gather(*(sent_at(at / rate, message) for at, message in enumerate(requests)))
    return got, [reply.seconds if reply.status == 200 else float("inf") for reply in await checks]


async def _beside(service: Service, long: list[bytes], short: list[bytes]) -> list[float]:
    running = asyncio.create_task(replies(service, long, len(long)))
    got = await replies(service, (message for message in short if not running.done()))
    assert {reply.status for reply in got + await running} == {200}
    return [reply.seconds for reply in got]
