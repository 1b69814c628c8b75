"""Milliseconds for each lookup over HTTP, on words drawn by their frequency, none of them twice.

python benchmarks/lookups.py [URL]
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from polyseme.errors import NotFoundError
from polyseme.limits import UNLIMITED
from polyseme.resources import Resources
from polyseme_app.client import Client

_WORDS = 200


def main() -> None:
    lexicon = Resources(space=None, parser=None, cache=None, home=None, limits=UNLIMITED).lexicon
    relations, random = lexicon.general.relations, np.random.default_rng(0)

    def drawn(letter: str) -> list[str]:
        own = np.flatnonzero(relations.letters == letter)
        counts = relations.arrays["word_counts"][own]
        return [relations.words[at][2:] for at in random.choice(own, _WORDS, False, counts / counts.sum())]

    with Client(*sys.argv[1:]) as client:

        def timed(title: str, call: Callable[..., object], words: list[str], **options: str) -> None:
            taken = []
            for word in words:
                start = time.perf_counter()
                with suppress(NotFoundError):
                    call(word, **options)
                    taken.append(1000 * (time.perf_counter() - start))
            median, slow = np.percentile(taken, [50, 95])
            print(f"{title:18}{' '.join(options.values()):32}median {median:5.1f}   95th percentile {slow:5.1f}")

        for domain in ("general", "sport"):
            for contexts in ("relations", "proximity"):
                timed("/thesaurus", client.thesaurus, drawn("n"), contexts=contexts, domain=domain)
            for measure in ("distributional_lesk", "lesk", "jcn"):
                timed("/senses", client.senses, drawn("n"), measure=measure, domain=domain)
        timed("/domain", client.domain, [" ".join(drawn("n")[:20]) for _ in range(_WORDS)])
        for model in ("distributional", "wordnet_types", "tree_cut", "resnik"):
            timed("/preferences", client.preferences, drawn("v"), model=model)
        for kind in ("phrasal_verb", "verb_object", "compound"):
            timed(
                "/compositionality",
                client.compositionality,
                lexicon.phrases.commonest(kind, 10 * _WORDS)[::10],
                kind=kind,
            )


if __name__ == "__main__":
    main()
