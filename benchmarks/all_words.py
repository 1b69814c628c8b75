"""Words a second on one core: the sense of every word, against BERT's bare forward pass in int8.

    python benchmarks/all_words.py CORPUS [--sentences N]

Needs the `bench` extra. Polyseme's time covers everything from raw text to rows with senses and clues.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import time
from pathlib import Path

from peers import BERT, ForwardPass
from texts import sentences

from polyseme import Polyseme

_BATCH = 1_000


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--sentences", type=int, default=3_000)
    options = arguments.parse_args()
    texts = sentences(options.corpus, options.sentences)
    polyseme, bert = Polyseme(), ForwardPass(BERT)
    polyseme.disambiguate("This loads the kernels.")
    bert(bert.prepare(["This warms the caches."]))
    ours = theirs = 0.0
    # In turns, so that a busy moment slows both.
    for first in range(0, len(texts), _BATCH):
        prepared = bert.prepare(batch := texts[first : first + _BATCH])
        start = time.perf_counter()
        polyseme.disambiguate(batch)
        middle = time.perf_counter()
        bert(prepared)
        ours, theirs = ours + middle - start, theirs + time.perf_counter() - middle
    words = sum(len(text.split()) for text in texts)
    print(f"bert-base, int8 {words / theirs:9,.0f} words/s")
    print(f"Polyseme        {words / ours:9,.0f} words/s {theirs / ours:6.1f}x")


if __name__ == "__main__":
    main()
