"""The time to start, and the memory that is a worker's own."""

from statistics import median

import report
from services import Service, polyseme, request, timed_load
from texts import Texts, targeted

from polyseme_app.client import Client
from polyseme_app.warm_up import warm_up
from polyseme_app.workers.processes import private_megabytes

_BATCHES = 200


def run(texts: Texts) -> None:
    starts = []
    for _ in range(3):
        with polyseme() as service:
            starts.append(service.seconds_to_start)
    report.figure("seconds to be ready, on one core", median(starts), most=4)
    with polyseme(2) as service, Client(service.url) as client:
        _private("when ready", service)
        for _ in range(_BATCHES):
            every_word = request("/disambiguate", {"instances": texts.sentences(250)})
            vectors = request("/token-vector", {"instances": targeted(texts.sentences(250)), "format": "base64"})
            timed_load(service, [every_word, vectors])
        _private(f"after {500 * _BATCHES:,} sentences", service)
        warm_up(client)
        client.train("large", uses := texts.uses("times?", 5_000))
        client.cluster(uses)
        client.info()
        _private("and then every kind of call", service)


def _private(title: str, service: Service) -> None:
    largest = max(private_megabytes(worker.pid) for worker in service.workers())
    whole = f"the whole service, of two workers: {service.megabytes():,.0f}"
    report.figure(f"a worker's MB, {title}", largest, whole, most=450)
