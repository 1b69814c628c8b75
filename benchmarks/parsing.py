"""Words a second on one core: Polyseme's parser against the same spaCy pipeline as shipped.

    python benchmarks/parsing.py CORPUS [--sentences N]

Both sides start with cold caches, tokenise, tag, parse and lemmatise, and see no sentence twice.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import spacy
from texts import sentences

from polyseme.store.default_parser import default_parser
from polyseme.store.folders import cache_folder
from polyseme.text.parser import Parser

_BATCH = 250


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--sentences", type=int, default=10_000)
    options = arguments.parse_args()
    texts = sentences(options.corpus, options.sentences)
    ours, shipped = Parser(None, cache_folder()), spacy.load(default_parser(cache_folder()), exclude=["ner"])
    systems: dict[str, Callable[[list[str]], object]] = {
        "spaCy as shipped": lambda batch: list(shipped.pipe(batch)),
        "Polyseme": lambda batch: ours.parse(ours.tokenize(batch)),
    }
    seconds = dict.fromkeys(systems, 0.0)
    for parse in systems.values():
        parse(["This loads the kernels."])
    # In turns, so that a busy moment slows both.
    for first in range(0, len(texts), _BATCH):
        for name, parse in systems.items():
            start = time.perf_counter()
            parse(texts[first : first + _BATCH])
            seconds[name] += time.perf_counter() - start
    words = len(ours.tokenize(texts))
    for name, taken in seconds.items():
        print(f"{name:18}{words / taken:9,.0f} tokens/s {seconds['spaCy as shipped'] / taken:6.2f}x")


if __name__ == "__main__":
    main()
