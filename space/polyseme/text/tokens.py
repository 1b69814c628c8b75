"""The tokens of a batch of texts, end to end in flat arrays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from polyseme.core.arrays import Ints, Mask, owners
from polyseme.core.kernels import kernel
from polyseme.text import sentences
from polyseme.text.chunks import FIELDS, ChunkTokenizer
from polyseme.text.markup import visible

_GAP = re.compile(r"(\s+)")


@dataclass(frozen=True)
class Tokens:
    """The tokens of some texts. White space and markup give none.

    `starts` and `ends` count code points in each text as it was sent. `words` are cleaned, `forms` are those in
    lower case, and `norms` are spaCy's. `spaced` says whether the parser is to see a space after each.
    """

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

    def written(self, texts: Ints, starts: Ints, ends: Ints) -> list[str]:
        """Some spans, each of the text with that number."""
        spans = zip(texts.tolist(), starts.tolist(), ends.tolist(), strict=True)
        return [self.texts[text][start:end] for text, start, end in spans]

    def of_text(self, text: int) -> range:
        return range(self.text_bounds[text], self.text_bounds[text + 1])


def tokenize(texts: Sequence[str], tokenizer: ChunkTokenizer) -> Tokens:
    marked_up = {at: seen for at, seen in enumerate(map(visible, texts)) if seen}
    plain = [marked_up[at].text if at in marked_up else text for at, text in enumerate(texts)] if marked_up else texts
    # Each text splits into chunk, gap, ..., chunk. A blank line put after it makes whole pairs.
    split = [[*_GAP.split(text), "\n\n"] for text in plain]
    parts = list(chain.from_iterable(split))
    by_chunk = tokenizer(parts[::2])
    fields = list(chain.from_iterable(by_chunk))
    starts, ends, words, forms, norms, trait_bits = (fields[field::FIELDS] for field in range(FIELDS))
    places, traits = np.array([starts, ends], np.int64), np.array(trait_bits, np.int64)
    newlines = [gap != " " and gap.count("\n") for gap in parts[1::2]]
    lengths = list(map(len, parts))
    chunks = np.array([list(map(len, by_chunk)), lengths[::2], lengths[1::2], newlines], np.int64)
    spaced, opens_paragraph = np.zeros((2, len(words) + 1), np.bool_)
    text_bounds = _lay_out(np.array(list(map(len, split)), np.int64) // 2, chunks, places, spaced, opens_paragraph)
    for at, seen in marked_up.items():
        own = places[:, text_bounds[at] : text_bounds[at + 1]]
        own[:] = seen.starts[own[0]], seen.ends[own[1] - 1]
    bounds = sentences.sentence_bounds(traits, spaced, opens_paragraph)
    sentences.respace(spaced, traits, bounds)
    return Tokens(
        texts=texts,
        text_bounds=text_bounds,
        sentence_bounds=bounds,
        sentence_of=owners(bounds),
        starts=places[0],
        ends=places[1],
        words=_truecased(words, traits, bounds),
        forms=forms,
        norms=norms,
        spaced=spaced[:-1],
        is_word=traits & sentences.WORD != 0,
    )


@kernel
def _lay_out(chunk_counts: Ints, chunks: Ints, places: Ints, spaced: Mask, opens_paragraph: Mask) -> Ints:
    """Move `places` from their chunks into their texts, and mark the gaps. Gives each text's first token."""
    fields, lengths, gaps, newlines = chunks[0], chunks[1], chunks[2], chunks[3]
    text_bounds, token, chunk = np.zeros(len(chunk_counts) + 1, np.int64), 0, 0
    for text in range(len(chunk_counts)):
        offset = 0
        for _ in range(chunk_counts[text]):
            for _ in range(fields[chunk] // FIELDS):
                places[0, token] += offset
                places[1, token] += offset
                token += 1
            if fields[chunk]:
                spaced[token - 1] = True
            opens_paragraph[token] |= newlines[chunk] > 1
            offset += lengths[chunk] + gaps[chunk]
            chunk += 1
        text_bounds[text + 1] = token
    return text_bounds


def _truecased(words: list[str], traits: Ints, bounds: Ints) -> list[str]:
    """Put sentences in capitals into ordinary case, or the parser would take every word for a name."""
    for sentence in sentences.in_capitals(traits, bounds).nonzero()[0].tolist():
        first, end = bounds[sentence : sentence + 2]
        words[first:end] = [word if word == "I" else word.lower() for word in words[first:end]]
        opening = first + np.argmax(traits[first:end] & sentences.WORD)
        words[opening] = words[opening].capitalize()
    return words
