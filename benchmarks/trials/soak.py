"""Requests of every kind, each with words that no earlier one had, and one in ten of them failing.

There are a million, unless SOAK_REQUESTS gives another number.
"""

import asyncio
import base64
import os
import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from string import ascii_lowercase
from typing import Any

import report
from services import OTHER_CORE, pinned, polyseme, replies, request
from texts import SHORT, Instance, Texts, targeted
from trials.meter import MOST_MEGABYTES, processor_seconds

_STRETCHES = 20
_FAILING = 0.1


def run(texts: Texts) -> None:
    each = max(int(os.environ.get("SOAK_REQUESTS", 10**6)) // _STRETCHES, 1)
    maker, statuses, megabytes = _RequestMaker(texts), Counter[int](), list[float]()
    with polyseme() as service, pinned(OTHER_CORE):
        asyncio.run(replies(service, [maker.train("kept"), maker.put_dictionary("kept-senses")]))
        workers, requests = service.workers(), iter(maker)
        for _ in range(_STRETCHES):
            got = asyncio.run(replies(service, islice(requests, each), clients=32))
            statuses.update(reply.status for reply in got)
            megabytes.append(service.megabytes("Pss_Anon"))
            print(f"  {statuses.total():,} requests: {megabytes[-1]:,.0f} MB", flush=True)
        report.figure("of the first workers, renewed", len(set(workers) - set(service.workers())))
        report.figure("processor seconds", processor_seconds(service))
    report.figure(
        "answers of 500 or more", sum(n for s, n in statuses.items() if s >= 500), str(dict(statuses)), most=0
    )
    answered = sum(count for status, count in statuses.items() if status < 300)
    report.figure("share answered", answered / statuses.total(), least=0.85)
    report.figure("most memory, MB", max(megabytes), most=MOST_MEGABYTES)
    # Renewals make the memory rise and fall, so its peaks are compared.
    late, early = max(megabytes[_STRETCHES // 2 :]), max(megabytes[: _STRETCHES // 2])
    report.ratio("its peak in the second half, against the first", late, early, "MB", most=1.1)


class _RequestMaker:
    """An endless stream of requests."""

    def __init__(self, texts: Texts) -> None:
        self._chance = random.Random(0)
        self._uses = cycle(targeted(texts.sentences(5_000, SHORT)))
        self._times = cycle(texts.uses("times?", 500))

    def __iter__(self) -> Iterator[bytes]:
        use, time, kept = self._use, self._time, "/models/kept"
        weighted: list[tuple[int, Callable[[], bytes]]] = [
            (200, lambda: request("/token-vector", use() | {"format": "base64"})),
            (60, lambda: request("/token-vector", use() | {"representation": "compact", "explain": False})),
            (200, lambda: request("/disambiguate", {"text": use()["text"]})),
            (60, lambda: request("/disambiguate", use() | {"granularity": "coarse", "explain": False})),
            (20, lambda: request("/disambiguate", use() | {"domain": "auto"})),
            (10, lambda: request("/disambiguate", use() | {"model": "ranking"})),
            (30, lambda: request("/disambiguate", time() | {"model": self._chance.choice(["kept", "kept-senses"])})),
            (30, lambda: request("/substitutes", use())),
            (30, lambda: request("/similarity", {"pairs": [{"a": use(), "b": use()}]})),
            (60, lambda: request(self._chance.choice(["/find", "/concordance"]), use())),
            (20, lambda: request("/domain", {"text": use()["text"]})),
            (20, lambda: request(self._lookup(), method="GET")),
            (5, lambda: request("/compositionality", {"phrases": [f"{self._verb()} up"]})),
            (10, lambda: request("/read-file", self._file())),
            (10, lambda: request("/write-file", self._file() | {"columns": {"sense": [self._word()]}})),
            (5, lambda: request(f"{kept}/evaluate", {"instances": [time(), time()]})),
            (2, lambda: request(f"{kept}/suggest", {"instances": [time(), time()]})),
            (2, lambda: request("/cluster", {"instances": [time() | {"group": at % 2} for at in range(6)]})),
            (1, lambda: self.train("kept")),
            (1, lambda: request(f"{kept}/instances", {"instances": [time()]})),
            (1, lambda: self.put_dictionary("kept-senses")),
            (2, lambda: request(self._chance.choice([kept, f"{kept}/instances", "/models", "/info"]), method="GET")),
        ]
        weights, makers = zip(*weighted, strict=True)
        while True:
            yield self._failing() if self._chance.random() < _FAILING else self._chance.choices(makers, weights)[0]()

    def train(self, name: str) -> bytes:
        return request(f"/models/{name}", {"instances": [self._time() for _ in range(8)]}, "PUT")

    def put_dictionary(self, name: str) -> bytes:
        senses = [{"lemma": "time", "label": at, "definition": self._use()["text"]} for at in range(3)]
        return request(f"/dictionaries/{name}", {"senses": senses}, "PUT")

    def _failing(self) -> bytes:
        if self._chance.random() < 0.5:
            return request("/disambiguate", {"text": self._use()["text"], "word": f"absent {self._word()}"})
        return request(self._lookup(self._word()), method="GET")

    def _word(self) -> str:
        return "".join(self._chance.choices(ascii_lowercase, k=10))

    def _verb(self) -> str:
        return self._chance.choice(["give", "take", "break", "play", "open", "make", "set", "turn"])

    def _lookup(self, word: str | None = None) -> str:
        return f"/{self._chance.choice(['thesaurus', 'senses', 'preferences', 'collocations'])}/{word or self._verb()}"

    def _use(self) -> Instance:
        return self._with_new_words(next(self._uses))

    def _time(self) -> Instance:
        return self._with_new_words(next(self._times))

    def _with_new_words(self, use: Instance) -> Instance:
        before = f"{self._word().title()}'s {self._word()}s: "
        return use | {
            "text": before + use["text"],
            "start": use["start"] + len(before),
            "end": use["end"] + len(before),
        }

    def _file(self) -> dict[str, Any]:
        table = f"text\tid\n{self._use()['text']}\t{self._word()}\n"
        return {"name": "uses.tsv", "content": base64.b64encode(table.encode()).decode()}
