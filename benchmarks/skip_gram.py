"""gensim's skip-gram on a corpus, to set beside `polyseme build --no-parse`: its time, and WordSim-353.

    python benchmarks/skip_gram.py CORPUS WORD_PAIRS.jsonl [--cores N]

Needs the `bench` extra. It has the topical view's 300 dimensions and window of 10, and runs 5 epochs.
Its text is tokenised beforehand, and that is not timed.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import re
import time
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
from gensim.models import Word2Vec

from polyseme.building.corpus import corpus_files, shards
from polyseme_app.evaluation.ratings import spearman
from polyseme_app.evaluation.sets import read_json_lines


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("pairs", type=Path)
    arguments.add_argument("--cores", type=int, default=os.cpu_count())
    options = arguments.parse_args()
    with NamedTemporaryFile("w", encoding="utf-8") as text:
        for shard in shards(corpus_files([options.corpus]), lambda _: None):
            text.write(re.sub(r"[^\w\n]+", " ", shard.lower()))
        text.flush()
        start, processor = time.perf_counter(), time.process_time()
        vectors = Word2Vec(
            corpus_file=text.name,
            sg=1,
            vector_size=300,
            window=10,
            epochs=5,
            max_final_vocab=60_000,
            workers=options.cores,
        ).wv
        print(f"{time.perf_counter() - start:.0f} s, {time.process_time() - processor:.0f} s of processor time")
    pairs = [(pair["a"].lower(), pair["b"].lower(), pair["rating"]) for pair in read_json_lines(options.pairs)]
    cosines = [vectors.similarity(a, b) if a in vectors and b in vectors else np.nan for a, b, _ in pairs]
    print(f"Spearman {spearman(np.array(cosines), np.array([rating for _, _, rating in pairs]))}")


if __name__ == "__main__":
    main()
