"""/disambiguate of every word over HTTP, against BERT's bare forward pass in int8 and NLTK's Lesk, on one core."""

import time
from collections import Counter
from collections.abc import Callable

import report
from nltk.wsd import lesk
from peers import BERT, ForwardPass
from services import CORE, pinned, polyseme, request, timed_load
from texts import Texts, words_in

from polyseme.wordnet.database import LETTER_OF_TAG
from polyseme_app.client import Client

_ROUNDS = 6
_BATCH = 250
_WARMING = 10_000


def run(texts: Texts) -> None:
    bert = ForwardPass(BERT)
    bert(bert.prepare(["This warms the caches."]))
    lesk(["This", "loads", "WordNet"], "load")
    seconds, words = Counter[str](), Counter[str]()
    with polyseme() as service, Client(service.url) as client:

        def ours(name: str, batches: list[list[str]], **options: object) -> None:
            requests = [request("/disambiguate", {"instances": batch, **options}) for batch in batches]
            seconds[name] += timed_load(service, requests, clients=2)[0]
            words[name] += sum(map(words_in, batches))

        def theirs(name: str, batch: list[str], work: Callable[[], object]) -> None:
            with pinned(CORE):
                start = time.perf_counter()
                work()
                seconds[name] += time.perf_counter() - start
            words[name] += words_in(batch)

        def one_round() -> None:
            batches = [texts.sentences(_BATCH) for _ in range(4)]
            ours("sentences", batches)
            ours("unexplained", [texts.sentences(_BATCH) for _ in range(4)], explain=False)
            ours("documents", [[texts.document(50_000)] for _ in range(2)])
            prepared = bert.prepare(whole := [text for batch in batches for text in batch])
            theirs("BERT", whole, lambda: bert(prepared))
            # Lesk is handed its targets, with their lemmas and parts of speech.
            asked = [(batches[0][row.instance].split(), row.lemma, row.pos) for row in client.find(batches[0])]
            theirs("Lesk", batches[0], lambda: [lesk(*given[:2], LETTER_OF_TAG.get(given[2])) for given in asked])

        ours("cold", [texts.sentences(_BATCH) for _ in range(_WARMING // _BATCH)])
        # In turns, so that a busy moment slows all.
        for _ in range(_ROUNDS):
            one_round()
        ours("loading", [texts.sentences(10)], encoder="precise")
        for encoder in ("auto", "precise"):
            ours(encoder, [texts.sentences(_BATCH)], encoder=encoder)
    rate = {name: words[name] / seconds[name] for name in seconds}
    report.ratio(f"its first {_WARMING:,} sentences, against BERT", rate["cold"], rate["BERT"], "words/s")
    report.ratio(f"batches of {_BATCH}, against BERT", rate["sentences"], rate["BERT"], "words/s", least=10)
    report.ratio("with explain: false, against BERT", rate["unexplained"], rate["BERT"], "words/s")
    for encoder in ("auto", "precise"):
        report.ratio(f"with encoder: {encoder}, against BERT", rate[encoder], rate["BERT"], "words/s")
    report.ratio("documents of 50,000 characters, against BERT", rate["documents"], rate["BERT"], "words/s")
    report.ratio(f"batches of {_BATCH}, against Lesk", rate["sentences"], rate["Lesk"], "words/s")
