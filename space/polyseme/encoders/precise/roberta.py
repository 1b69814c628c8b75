"""RoBERTa's state for each token, read in passages of a few sentences."""

import numpy as np

from polyseme.core.arrays import Floats, Ints
from polyseme.core.cancellation import cancellable
from polyseme.encoders.precise.pretrained import Transformer
from polyseme.text.tokens import Tokens

WIDTH = 768

_LAST_LAYERS = 4
_PASSAGE_TOKENS = 48
_LONGEST_PASSAGE = 120
_MOST_PIECES = 512


def passage_bounds(tokens: Tokens) -> Ints:
    """Sentences are joined until they have about 48 tokens, and very long ones are cut. No passage spans two texts."""
    bounds, text_starts = [0], set(tokens.text_bounds.tolist())
    for start, end in zip(tokens.sentence_bounds[:-1].tolist(), tokens.sentence_bounds[1:].tolist(), strict=True):
        if start > bounds[-1] and (start in text_starts or (start + end) / 2 - bounds[-1] > _PASSAGE_TOKENS):
            bounds.append(start)
        bounds += range(start + _LONGEST_PASSAGE, end, _LONGEST_PASSAGE)
    return np.array([*bounds, len(tokens)])


class PassageReader:
    """Gives the states of a batch's tokens. A passage is read once, when one of its tokens is first wanted."""

    def __init__(self, roberta: Transformer, tokens: Tokens) -> None:
        self._roberta, self._tokens, self._bounds = roberta, tokens, passage_bounds(tokens)
        self._states: dict[int, Floats] = {}

    def __call__(self, wanted: Ints) -> Floats:
        """A row for each token: the mean state of its pieces."""
        passages = (self._bounds.searchsorted(wanted, "right") - 1).tolist()
        if unread := sorted(set(passages) - self._states.keys()):
            self._read(unread)
        places = zip(passages, (wanted - self._bounds[passages]).tolist(), strict=True)
        return np.array([self._states[passage][at] for passage, at in places], np.float32).reshape(-1, WIDTH)

    def _read(self, passages: list[int]) -> None:
        tokens, bounds = self._tokens, self._bounds
        words = [
            [tokens.words[at] + " " * bool(tokens.spaced[at]) for at in range(*bounds[p : p + 2])] for p in passages
        ]
        texts = ["".join(own).rstrip() for own in words]
        pieces = self._roberta.tokenizer(texts, return_offsets_mapping=True, truncation=True, max_length=_MOST_PIECES)
        for at, states in cancellable(self._roberta.states(pieces.input_ids, _LAST_LAYERS)):
            ends = np.array(pieces.offset_mapping[at][1:-1]).reshape(-1, 2)[:, 1]
            owners = np.cumsum(list(map(len, words[at]))).searchsorted(ends - 1, "right")
            sums = np.zeros((len(words[at]), WIDTH), np.float32)
            np.add.at(sums, owners, states[1:-1])
            self._states[passages[at]] = (
                sums / np.maximum(np.bincount(owners, minlength=len(sums)), 1, dtype=np.float32)[:, None]
            )
