"""/disambiguate of every word over HTTP, against BERT's bare forward pass in int8 and NLTK's Lesk, on one core."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial

import report
from nltk.wsd import lesk
from peers import BERT, in_onnx_runtime, in_pytorch
from services import CORE, pinned, polyseme, request, timed_load
from texts import Texts, targeted, words_in

from polyseme.wordnet.database import LETTER_OF_TAG
from polyseme_app.client import Client

_ROUNDS = 8
_BATCH, _BATCHES = 250, 4
_WARMING = 10_000
# A title, our load, the peer and the floor.
_RATIOS = [
    ("with explain: false", "unexplained", "BERT", 20),
    ("with explain: false", "unexplained", "BERT in ONNX Runtime", 0),
    ("with clues", "sentences", "BERT", 12),
    ("with clues", "sentences", "BERT in ONNX Runtime", 0),
    (f"its first {_WARMING:,} sentences", "cold", "BERT", 0),
    ("documents of 50,000 characters", "documents", "BERT", 0),
    ("with encoder: auto", "auto", "BERT", 0),
    ("with encoder: precise", "precise", "BERT", 0),
    ("with clues", "sentences", "Lesk", 0),
    ("auto", "auto, one target", "precise, one target", 2.5),
]


def run(texts: Texts) -> None:
    berts = {"BERT": in_pytorch(BERT), "BERT in ONNX Runtime": in_onnx_runtime(BERT)}
    lesk(["This", "loads", "WordNet"], "load")
    seconds, words = Counter[str](), Counter[str]()
    with polyseme() as service, Client(service.url) as client:

        def ours(name: str, batches: list[list[str]], given: Callable = list, **options: object) -> None:
            requests = [request("/disambiguate", {"instances": given(batch), **options}) for batch in batches]
            seconds[name] += timed_load(service, requests, clients=2)[0]
            words[name] += sum(map(words_in, batches))

        def theirs(name: str, batches: list[list[str]], work: Callable[[], object]) -> None:
            with pinned(CORE):
                start = time.perf_counter()
                work()
                seconds[name] += time.perf_counter() - start
            words[name] += sum(map(words_in, batches))

        def fresh(count: int = _BATCHES, size: int = _BATCH) -> list[list[str]]:
            return [texts.sentences(size) for _ in range(count)]

        def one_round(number: int) -> None:
            ours("sentences", batches := fresh())
            ours("unexplained", fresh(), explain=False)
            ours("documents", [[texts.document(50_000)] for _ in range(2)])
            for name, bert in berts.items():
                # All are sorted together, which spares padding. BERT is slow, so it gets every fourth batch of them.
                some = bert.batches([text for batch in batches for text in batch])[number % _BATCHES :: _BATCHES]
                theirs(name, some, partial(bert, bert.encode(some)))
            # Lesk is handed its targets, with their lemmas and parts of speech.
            asked = [(batches[0][row.instance].split(), row.lemma, row.pos) for row in client.find(batches[0])]
            theirs("Lesk", batches[:1], lambda: [lesk(*given[:2], LETTER_OF_TAG.get(given[2])) for given in asked])

        ours("cold", fresh(_WARMING // _BATCH))
        # In turns, so that a busy moment slows all.
        for number in range(_ROUNDS):
            one_round(number)
        ours("loading", fresh(1, 10), encoder="precise")
        for encoder in ("auto", "precise"):
            ours(encoder, fresh(1), encoder=encoder)
        for batch in fresh(_ROUNDS, _BATCH // 5):
            for encoder in ("auto", "precise"):
                ours(f"{encoder}, one target", [batch], targeted, encoder=encoder)
    rate = {name: words[name] / seconds[name] for name in seconds}
    for title, own, peer, floor in _RATIOS:
        report.ratio(f"{title}, against {peer}", rate[own], rate[peer], "words/s", least=floor)
