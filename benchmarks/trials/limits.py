"""Requests at and past each default limit, with every process held to 8 GB and every request to 5 minutes."""

import base64
import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any, NamedTuple

import httpx
import orjson
import report
from services import Service, polyseme
from texts import Texts, targeted

from polyseme.induction.linkage import SAMPLE
from polyseme.schema.limits import Limits

_MEMORY_CAP = 8 * 10**9
_TIME_CAP = 300
_QUICK = 5


class Case(NamedTuple):
    """`call` is a method and a path. `body` is JSON's fields, or else bytes or a stream of them."""

    title: str
    call: str
    body: Any
    status: int = 200
    seconds: float = _TIME_CAP


def run(texts: Texts) -> None:
    with polyseme() as service, httpx.Client(base_url=service.url, timeout=_TIME_CAP) as client:
        for process in service.processes():
            process.rlimit(resource.RLIMIT_DATA, (_MEMORY_CAP, _MEMORY_CAP))
        for case in _cases(texts, Limits()):
            content = orjson.dumps(case.body) if isinstance(case.body, dict) else case.body
            start = time.perf_counter()
            with _weighing(service) as peaks, client.stream(*case.call.split(), content=content) as response:
                seconds, said = time.perf_counter() - start, next(response.iter_bytes(), b"")
            if (status := response.status_code) != case.status or b"out_of_memory" in said:
                report.missed.append(f"{case.title} gave {status} {said[:200]!r}")
            report.figure(f"{case.title}, s", seconds, f"{status}, {max(peaks):,.0f} MB in all", most=case.seconds)


@contextmanager
def _weighing(service: Service) -> Iterator[list[float]]:
    weights, done = [0.0], Event()

    def weigh() -> None:
        while not done.is_set():
            weights.append(service.megabytes("Pss_Anon"))
            done.wait(0.25)

    (watcher := Thread(target=weigh)).start()
    try:
        yield weights
    finally:
        done.set()
        watcher.join()


def _cases(texts: Texts, limits: Limits) -> Iterator[Case]:
    most, longest, many = limits.max_body_bytes, limits.max_text_characters, limits.max_instances

    def past(title: str, call: str, body: Any) -> Case:
        return Case(title, call, body, 413, _QUICK)

    yield past("body: too long", "POST /find", b" " * (most + 1))
    yield past("body: too long, in chunks", "POST /find", iter([b" " * 2**20] * 33))
    yield past("body: ten million empty instances", "POST /find", {"instances": [{}] * 10**7})
    documents = [texts.document(longest) for _ in range(160)]
    yield Case("body: full, searched for a word", "POST /disambiguate", {"instances": documents, "words": ["bank"]})
    yield Case("body: a million words to find", "POST /find", {"text": "A bank.", "words": [*map(hex, range(10**6))]})

    for title, text in {
        "prose": documents[0],
        "no full stop": "river bank " * 18_000,
        "no space": "a-" * 10**5,
    }.items():
        yield Case(f"text: longest, {title}", "POST /disambiguate", {"text": text})
    yield Case("text: longest, its domain", "POST /domain", {"text": documents[0]})
    yield past("text: too long", "POST /disambiguate", {"text": "a" * (longest + 1)})
    yield past("text: too long, as tokens", "POST /disambiguate", {"tokens": ["a"] * 5 * 10**6})

    uses = targeted(texts.sentences(many + 1))
    for path in ("token-vector", "disambiguate", "substitutes", "cluster"):
        yield Case(f"instances: most, /{path}", f"POST /{path}", {"instances": uses[:many]})
        yield past(f"instances: too many, /{path}", f"POST /{path}", {"instances": uses})
    yield Case("clusters: most", "POST /cluster", {"instances": uses[:many], "k": SAMPLE})
    yield Case("clusters: too many", "POST /cluster", {"instances": uses[:many], "k": SAMPLE + 1}, 422, _QUICK)
    pairs = [{"a": use, "b": "river"} for use in uses]
    yield Case("pairs: most", "POST /similarity", {"pairs": pairs[:many]})
    yield past("pairs: too many", "POST /similarity", {"pairs": pairs})
    phrases = {"kind": "phrasal_verb", "phrases": ["give up"] * (many + 1)}
    yield Case("phrases: most", "POST /compositionality", phrases | {"phrases": phrases["phrases"][:many]})
    yield past("phrases: too many", "POST /compositionality", phrases)

    labelled = [use | {"label": len(use["text"]) % 4} for use in texts.uses("was", limits.max_training_instances + 1)]
    yield Case("training: most", "PUT /models/most", {"instances": labelled[1:]})
    yield past("training: too many", "PUT /models/most", {"instances": labelled})
    yield past("training: one more", "POST /models/most/instances", {"instances": labelled[:1]})
    senses = [{"lemma": "be", "label": at, "definition": use["text"]} for at, use in enumerate(labelled)]
    yield Case("dictionary: most senses", "PUT /dictionaries/most-senses", {"senses": senses[1:]})
    yield past("dictionary: too many", "PUT /dictionaries/most-senses", {"senses": senses})

    yield Case("values: nearly most, /token-vector", "POST /token-vector", {"instances": documents[:1]})
    yield past("values: too many, /token-vector", "POST /token-vector", {"instances": documents})
    yield past("values: too many dimensions", "POST /token-vector", {"instances": documents[:1], "dimensions": 1_000})
    yield Case("values: nearly most, /disambiguate", "POST /disambiguate", {"instances": documents[:42]})
    yield past("values: too many, /disambiguate", "POST /disambiguate", {"instances": documents})

    for title, name, contents, status in [
        ("unclosed instances", "x.xml", b"<lexelt>" + b"<instance><context><head>" * 800_000, 422),
        ("nested texts", "x.xml", b"<text>" * 10**6 + b"</text>" * 10**6, 422),
        ("a million columns", "x.csv", b"text" + b",a" * 10**6 + b"\n" * 10**6 + b"a\n" * 10**6, 413),
        ("ten million lines", "x.txt", b"a\n" * 10**7, 413),
    ]:
        body = {"name": name, "content": base64.b64encode(contents).decode()}
        yield Case(f"file: {title}", "POST /read-file", body, status)
