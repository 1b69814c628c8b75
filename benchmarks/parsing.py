"""Tags, lemmas and parses against the same spaCy pipeline as shipped, both from cold caches."""

import time
from collections.abc import Callable

import numpy as np
import report
import spacy
from texts import Texts

from polyseme.store.default_parser import default_parser
from polyseme.store.folders import cache_folder
from polyseme.text.parser import Parser

_BATCH = 250
_ROUNDS = 40


def run(texts: Texts) -> None:
    ours, shipped = Parser(None, cache_folder()), spacy.load(default_parser(cache_folder()), exclude=["ner"])
    stock = Parser(str(default_parser(cache_folder())), cache_folder())
    systems: list[Callable[[list[str]], object]] = [
        lambda batch: ours.parse(ours.tokenize(batch)),
        lambda batch: list(shipped.pipe(batch)),
    ]
    for parse in systems:
        parse(["This loads the kernels."])
    seconds, tokens, other_tags, other_arcs = [0.0, 0.0], 0, 0, 0
    # In turns, so that a busy moment slows both.
    for batch in (texts.sentences(_BATCH) for _ in range(_ROUNDS)):
        for side, parse in enumerate(systems):
            start = time.perf_counter()
            parse(batch)
            seconds[side] += time.perf_counter() - start
        tokens += len(same_tokens := ours.tokenize(batch))
        one, other = ours.parse(same_tokens), stock.parse(same_tokens)
        other_tags += np.not_equal(one.tags, other.tags).sum()
        other_arcs += (np.not_equal(one.deps, other.deps) | (one.heads != other.heads)).sum()
    report.ratio("against spaCy without NER", *(tokens / taken for taken in seconds), "tokens/s")
    report.figure("tags that 8 bits change, in percent", 100 * other_tags / tokens, most=0.3)
    report.figure("heads or labels that they change", 100 * other_arcs / tokens, most=1.5)
