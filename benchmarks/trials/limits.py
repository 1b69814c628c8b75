"""Requests at and past each limit, with the whole service held to 2 GB and every request to 5 processor minutes.

LIMITS_ONLY is a regular expression for the titles of those to send. The POLYSEME_MAX_* variables shrink them.
"""

import os
import re
import resource
import time
from http import HTTPStatus

import httpx
import orjson
import report
from services import Service, polyseme
from texts import Texts
from trials.largest_requests import Case, cases
from trials.meter import MOST_MEGABYTES, metered

from polyseme_app.service.pool import SHARE_OF_THE_SPARE
from polyseme_app.settings import load_settings
from polyseme_app.workers.processes import private_megabytes

# This guards only the machine.
_RUNAWAY_BYTES = 8 * 10**9
_SECONDS_TO_RENEW = 0.5
_MEGABYTES_WHEN_NEW = 100


def run(texts: Texts) -> None:
    settings = load_settings()
    with polyseme() as service, httpx.Client(base_url=service.url, timeout=3_600) as client:
        for process in service.processes():
            process.rlimit(resource.RLIMIT_DATA, (_RUNAWAY_BYTES, _RUNAWAY_BYTES))
        chosen = _chosen(list(cases(texts, settings.limits)), os.environ.get("LIMITS_ONLY", ""))
        earlier = {"text": texts.document(settings.max_text_characters)}
        for case in chosen:
            time.sleep(_SECONDS_TO_RENEW)
            if case.status < HTTPStatus.BAD_REQUEST and _is_new(service):
                client.post("/disambiguate", json=earlier).raise_for_status()
            _try(case, service, client, settings.max_worker_megabytes)


def _chosen(every: list[Case], pattern: str) -> list[Case]:
    """With those that store what they need."""
    wanted = {title for case in every if re.search(pattern, case.title) for title in (case.title, case.after)}
    if not wanted:
        raise SystemExit("\n".join(["LIMITS_ONLY matches no title. They are:", *(case.title for case in every)]))
    return [case for case in every if case.title in wanted]


def _is_new(service: Service) -> bool:
    """Whether the worker has yet to fill its caches."""
    return max(private_megabytes(worker.pid) for worker in service.workers()) < _MEGABYTES_WHEN_NEW


def _try(case: Case, service: Service, client: httpx.Client, worker_megabytes: int) -> None:
    body = case.body() if callable(case.body) else case.body
    content = orjson.dumps(body) if isinstance(body, dict) else body
    # In a service that has run for long, the worker and the spare may each be just short of being renewed.
    sizes = sorted(private_megabytes(worker.pid) for worker in service.workers())
    unused = sum(
        max(share * worker_megabytes - size, 0) for share, size in zip((SHARE_OF_THE_SPARE, 1), sizes, strict=True)
    )
    with metered(service) as cost, client.stream(*case.call.split(), content=content) as response:
        blocks = response.iter_raw()
        said = next(blocks, b"")[:300]
        size = sum(map(len, blocks))
    if (status := response.status_code) != case.status or b"out_of_memory" in said:
        report.missed.append(f"{case.title} gave {status} {said!r}")
    if cost.seconds > case.seconds:
        report.missed.append(f"{case.title} took {cost.seconds:.0f} s, and not {case.seconds:g}")
    detail = f"{status} in {cost.seconds:.1f} s; measured {cost.megabytes:,.0f} MB and {cost.mapped:,.0f} mapped"
    report.figure(
        f"{case.title}, MB", cost.megabytes + unused, f"{detail}; {size / 1e6:,.0f} MB sent", most=MOST_MEGABYTES
    )
