"""/token-vector in base64 against the MiniLM service, each on one core, with one target a sentence."""

import sys
from collections.abc import Mapping
from pathlib import Path
from statistics import median
from types import MappingProxyType
from typing import NamedTuple

import report
from services import CORE, polyseme, request, serving, timed_load
from texts import LONG, SHORT, Texts, targeted

_MINILM = [sys.executable, str(Path(__file__).with_name("minilm_service.py"))]


class Load(NamedTuple):
    """Each round has `count` requests of `size` sentences, of so many `words`."""

    rounds: int = 10
    clients: int = 2
    size: int = 250
    count: int = 2
    words: range = range(2, 1_000)
    floor: float = 0
    options: Mapping[str, object] = MappingProxyType({})


_LOADS = {
    "its first 10,000 sentences": Load(count=4),
    "batches of 250": Load(count=4, floor=4.6),
    "compact, with explain: false": Load(floor=4.5, options={"representation": "compact", "explain": False}),
    "batches of short sentences": Load(words=SHORT),
    "batches of long sentences": Load(rounds=5, words=LONG),
    "32 clients, a sentence each": Load(clients=32, size=1, count=640, floor=2),
    "one client": Load(rounds=80, clients=1, size=1, count=50),
}


def run(texts: Texts) -> None:
    with serving(_MINILM, CORE) as theirs, polyseme() as ours:
        for title, (rounds, clients, size, count, words, floor, options) in _LOADS.items():
            seconds, waits = [0.0, 0.0], [[], []]
            # In turns, so that a busy moment slows both.
            for _ in range(rounds):
                bodies = [{"instances": targeted(texts.sentences(size, words))} for _ in range(count)]
                requests = [request("/token-vector", body | {"format": "base64", **options}) for body in bodies]
                for side, service in enumerate([ours, theirs]):
                    whole, each = timed_load(service, requests, clients)
                    seconds[side] += whole
                    waits[side] += each
            if clients == 1:
                report.ratio(f"{title}, median latency", *(1000 * median(each) for each in waits), "ms", most=0.55)
            else:
                report.ratio(title, *(rounds * size * count / taken for taken in seconds), "sentences/s", least=floor)
