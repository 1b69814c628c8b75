"""Tokenising a shard once, into a file of numbers that later steps read."""

from collections import Counter, defaultdict
from functools import cache
from itertools import count, islice
from pathlib import Path

import numpy as np

from polyseme.arrays import Ints, bounds_of, ranges
from polyseme.store import hdf5
from polyseme.text import sentences
from polyseme.text.chunks import forms_of
from polyseme.text.parser import Parser

PARAGRAPH_END = "\n"

_CHUNKS_AT_ONCE = 20_000

_worker_parser = cache(Parser)


def tokenize_shard(text: str, destination: Path, parser_name: str | None, cache_folder: Path) -> Counter[str]:
    """Write the shard's forms and its tokens as numbers into them. Gives the count of each form."""
    chunk_numbers: defaultdict[str, int] = defaultdict(count(1).__next__)
    stream: list[int] = []
    for paragraph in text.split("\n"):
        if chunks := paragraph.split():
            stream += map(chunk_numbers.__getitem__, chunks)
            stream.append(0)

    split_chunks = _worker_parser(parser_name, cache_folder).split_chunks
    form_numbers: defaultdict[str, int] = defaultdict(count().__next__)
    sizes, forms = [1], [form_numbers[PARAGRAPH_END]]
    distinct = iter(chunk_numbers)
    while some := list(islice(distinct, _CHUNKS_AT_ONCE)):
        for chunk_forms in map(forms_of, split_chunks(some)):
            sizes.append(len(chunk_forms))
            forms += map(form_numbers.__getitem__, chunk_forms)

    bounds, order = bounds_of(sizes), np.array(stream, np.int64)
    numbers = np.array(forms, np.int32)[ranges(bounds[order], bounds[order + 1])[1]]
    hdf5.write(destination, "shard", {}, {"forms": hdf5.packed(list(form_numbers)), "tokens": numbers})
    return Counter(dict(zip(form_numbers, np.bincount(numbers, minlength=1).tolist(), strict=True)))


def renumber_shard(path: Path, number_of: dict[str, int], other_word: int, other_mark: int) -> Path:
    """Write a shard's tokens in the numbering of the whole corpus."""
    arrays = hdf5.read(path, "shard", remedy="Run the build again.").arrays
    numbers = [
        number_of.get(form, other_word if is_word(form) else other_mark) for form in hdf5.unpacked(arrays["forms"])
    ]
    tokens: Ints = np.array(numbers, np.int32)[arrays["tokens"]]
    np.save(destination := path.with_suffix(".npy"), tokens)
    return destination


def is_word(form: str) -> bool:
    return bool(sentences.traits(form) & sentences.WORD)
