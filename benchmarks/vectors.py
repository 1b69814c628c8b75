"""/token-vector in base64 against the MiniLM service, each on one core, with one target a sentence."""

import sys
from pathlib import Path
from statistics import median

import report
from services import CORE, polyseme, request, serving, timed_load
from texts import LONG, SHORT, Texts, targeted

_MINILM = [sys.executable, str(Path(__file__).with_name("minilm_service.py"))]
_ANY = range(2, 1_000)
# Rounds, clients, sentences in a request, requests in a round, words in a sentence, and the floor.
_LOADS = {
    "its first 10,000 sentences": (10, 2, 250, 4, _ANY, 0),
    "batches of 250": (10, 2, 250, 4, _ANY, 2.2),
    "batches of short sentences": (10, 2, 250, 2, SHORT, 0),
    "batches of long sentences": (5, 2, 250, 2, LONG, 0),
    "32 clients, a sentence each": (10, 32, 1, 640, _ANY, 2),
    "one client": (80, 1, 1, 50, _ANY, 0),
}


def run(texts: Texts) -> None:
    with serving(_MINILM, CORE) as theirs, polyseme() as ours:
        for title, (rounds, clients, size, count, words, floor) in _LOADS.items():
            seconds, waits = [0.0, 0.0], [[], []]
            # In turns, so that a busy moment slows both.
            for _ in range(rounds):
                bodies = [{"instances": targeted(texts.sentences(size, words))} for _ in range(count)]
                requests = [request("/token-vector", body | {"format": "base64"}) for body in bodies]
                for side, service in enumerate([ours, theirs]):
                    whole, each = timed_load(service, requests, clients)
                    seconds[side] += whole
                    waits[side] += each
            if clients == 1:
                report.ratio(f"{title}, median latency", *(1000 * median(each) for each in waits), "ms", most=0.7)
            else:
                report.ratio(title, *(rounds * size * count / taken for taken in seconds), "sentences/s", least=floor)
