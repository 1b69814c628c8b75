"""The tokens of a batch of texts, end to end in flat arrays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from polyseme.arrays import Ints, Mask, bounds_of, owners
from polyseme.text import sentences
from polyseme.text.chunks import FIELDS, ChunkTokenizer

_GAP = re.compile(r"(\s+)")


@dataclass(frozen=True)
class Tokens:
    """White space is no token. `starts` and `ends` count code points in each text as it was sent."""

    texts: Sequence[str]
    text_bounds: Ints
    sentence_bounds: Ints
    sentence_of: Ints
    starts: Ints
    ends: Ints
    words: Sequence[str]
    forms: Sequence[str]
    norms: Sequence[str]
    spaced: Mask
    is_word: Mask

    def __len__(self) -> int:
        return len(self.words)

    @property
    def text_of(self) -> Ints:
        """Each token's text."""
        return owners(self.text_bounds)

    def of_text(self, text: int) -> range:
        return range(self.text_bounds[text], self.text_bounds[text + 1])


def tokenize(texts: Sequence[str], tokenizer: ChunkTokenizer) -> Tokens:
    # Each text splits into chunk, gap, ..., chunk. A blank line put after it makes whole pairs.
    split = [[*_GAP.split(text), "\n\n"] for text in texts]
    parts = list(chain.from_iterable(split))
    by_chunk = tokenizer(parts[::2])
    sizes = np.fromiter(map(len, by_chunk), np.int64, len(by_chunk)) // FIELDS
    first_token = bounds_of(sizes)
    chunk_counts = [len(text) // 2 for text in split]
    first_chunk = bounds_of(chunk_counts)
    offsets = bounds_of(np.fromiter(map(len, parts), np.int64, len(parts)))[::2]
    offsets = (offsets[:-1] - offsets[first_chunk[:-1]].repeat(chunk_counts)).repeat(sizes)

    count = len(offsets)
    fields = list(chain.from_iterable(by_chunk))
    starts, ends, words, forms, norms, trait_bits = (fields[field::FIELDS] for field in range(FIELDS))
    traits = np.array(trait_bits, np.int64)
    spaced = np.zeros(count, np.bool_)
    spaced[first_token[1:][sizes > 0] - 1] = True
    opens_paragraph = np.zeros(count + 1, np.bool_)
    blank_lines = [at + 1 for at, gap in enumerate(parts[1::2]) if gap != " " and gap.count("\n") > 1]
    opens_paragraph[first_token[blank_lines]] = True
    bounds = sentences.sentence_bounds(traits, spaced, opens_paragraph)

    # Text that was tokenised before, "like this , is n't it ?", gets the spacing that the parser expects.
    spaced[:-1] &= (traits[1:] & sentences.HUGS_LEFT == 0) & (traits[:-1] & sentences.HUGS_RIGHT == 0)
    spaced[bounds[1:] - 1] = False
    return Tokens(
        texts=texts,
        text_bounds=first_token[first_chunk],
        sentence_bounds=bounds,
        sentence_of=owners(bounds),
        starts=offsets + np.array(starts, np.int64),
        ends=offsets + np.array(ends, np.int64),
        words=_unshouted(words, traits, bounds),
        forms=forms,
        norms=norms,
        spaced=spaced,
        is_word=traits & sentences.WORD != 0,
    )


def _unshouted(words: list[str], traits: Ints, bounds: Ints) -> list[str]:
    """Put sentences in capitals into ordinary case, or the parser would take every word for a name."""
    for sentence in sentences.shouted(traits, bounds).nonzero()[0].tolist():
        first, end = bounds[sentence : sentence + 2]
        words[first:end] = [word if word == "I" else word.lower() for word in words[first:end]]
        opening = first + np.argmax(traits[first:end] & sentences.WORD)
        words[opening] = words[opening].capitalize()
    return words
