"""A million requests, each with words that no earlier one had, and one in ten of them failing."""

import asyncio
import random
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from string import ascii_lowercase

import report
from services import OTHER_CORE, pinned, polyseme, replies, request
from texts import SHORT, Texts

_STRETCHES, _REQUESTS_EACH = 20, 50_000
_WARMING = 4


def run(texts: Texts) -> None:
    requests, statuses, megabytes = _requests(texts), Counter[int](), []
    with polyseme() as service, pinned(OTHER_CORE):
        workers = service.workers()
        for _ in range(_STRETCHES):
            got = asyncio.run(replies(service, islice(requests, _REQUESTS_EACH), clients=32))
            statuses.update(reply.status for reply in got)
            megabytes.append(service.megabytes("Pss_Anon"))
            print(f"  {statuses.total():,} requests: {megabytes[-1]:,.0f} MB", flush=True)
        report.figure("workers renewed", len(set(workers) - set(service.workers())))
    report.figure(
        "answers of 500 or more", sum(n for s, n in statuses.items() if s >= 500), str(dict(statuses)), most=0
    )
    level = megabytes[_WARMING - 1 :]
    report.ratio(
        f"most memory against least, after {_WARMING * _REQUESTS_EACH:,}", max(level), min(level), "MB", most=1.1
    )


def _requests(texts: Texts) -> Iterator[bytes]:
    chance = random.Random(0)
    for number, sentence in enumerate(cycle(texts.sentences(5_000, SHORT))):
        word, name = ("".join(chance.choices(ascii_lowercase, k=10)) for _ in range(2))
        text = f"{name.title()}'s {word}s: {sentence}"
        match number % 20:
            case 0:
                yield request("/disambiguate", {"text": text, "word": "absent " + word})
            case 1:
                yield request(f"/{chance.choice(['thesaurus', 'senses', 'preferences'])}/{word}", method="GET")
            case 2:
                yield request("/similarity", {"pairs": [{"a": word, "b": name}]})
            case kind if kind < 10:
                yield request("/disambiguate", {"text": text})
            case _:
                yield request("/token-vector", {"text": text, "word": word + "s", "format": "base64"})
