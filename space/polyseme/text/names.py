"""Named entity recognition: which tokens are parts of names, and of what type.

A network of one hidden layer reads a window of five tokens: their vectors in the space, their capitals and tags,
and how often each word is capitalised elsewhere. It was trained on text in every case, so it needs no capitals.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np

from polyseme.core.arrays import Floats, Ints
from polyseme.errors import StorageError
from polyseme.schema.results import NameType
from polyseme.store import hdf5
from polyseme.store.space import Space
from polyseme.text.contexts import ParsedTexts
from polyseme.text.word_shapes import IN_LOWER_TEXT, LOWER, SHAPES

FILE = "names.h5"
KIND = "names"
NAME_TYPES: tuple[NameType, ...] = get_args(NameType)
"""The network's classes are "no name", and then these."""

_CONNECTORS = frozenset({"of", "&", "-", "de", "van", "von", "der", "la", "del", "bin", "for"})
_FIRM = [float(kind == "organisation") for kind in NAME_TYPES]
_TAGS = ("NNP", "NNPS", "NN", "NNS", "JJ", "DT", "IN", "POS", "CD", "VBZ", "VBD", "VB", "PRP$", "CC", ",", ".")
_TAG_NUMBERS = {tag: number for number, tag in enumerate(_TAGS, 1)}
_OFFSETS = np.arange(-2, 3)
# How many leading dimensions of the topical and the positional view are read at each offset.
_WIDTHS = ((0, 24), (32, 64), (96, 96), (32, 64), (0, 24))
_TOPIC_WIDTH = 32
# A word in lower case is tried only if it is capitalised at least this often elsewhere.
_LEAST_CAPITAL_SHARE = {LOWER: 0.6, IN_LOWER_TEXT: 0.15}
# For each class. An encyclopedia's "python" is mostly a product, but the one that someone types in lower case is not.
_ODDS_OF_A_COMMON_WORD = np.array([1, 1, 0.1, 0.3, 0.1], np.float32)
_LEAST_PROBABILITY = 0.02


class Name(NamedTuple):
    """The tokens from `first` up to `end`, and the probability of each type if they are a name."""

    first: int
    end: int
    probability: float
    types: Sequence[float]

    @property
    def type(self) -> NameType:
        return NAME_TYPES[self.types.index(max(self.types))]

    @property
    def is_likely(self) -> bool:
        return self.probability > 0.5


@dataclass(frozen=True)
class NameInputs:
    """`capital_shares` has, for each row of the space and last for any other word, how often it is capitalised."""

    capital_shares: Floats

    def candidates(self, parsed: ParsedTexts, wanted: Ints) -> Ints:
        """The tokens that may be parts of names, in each sentence where one of `wanted` may be."""
        tokens, least = parsed.tokens, np.array([_LEAST_CAPITAL_SHARE.get(shape, 0) for shape in range(SHAPES)])
        may_be = tokens.is_word & (self.capital_shares[parsed.rows] >= least[parsed.shapes])
        is_read = np.zeros(len(tokens.sentence_bounds), np.bool_)
        is_read[tokens.sentence_of[wanted[may_be[wanted]]]] = True
        may_be &= is_read[tokens.sentence_of]
        found = [at for at in np.flatnonzero(may_be).tolist() if tokens.forms[at][0].isalpha()]
        between = np.flatnonzero(may_be[:-2] & may_be[2:] & ~may_be[1:-1]) + 1
        return np.array(sorted(found + [at for at in between.tolist() if tokens.forms[at] in _CONNECTORS]), np.int64)

    def features(self, parsed: ParsedTexts, chosen: Ints) -> Floats:
        tokens, space, tags = parsed.tokens, parsed.space, parsed.parse.tags
        sentence = tokens.sentence_of[chosen]
        window = chosen[:, None] + _OFFSETS
        inside = (window >= tokens.sentence_bounds[sentence, None]) & (
            window < tokens.sentence_bounds[sentence + 1, None]
        )
        window = np.where(inside, window, chosen[:, None])
        rows = parsed.rows[window]
        known = inside & (rows >= 0)
        columns = [
            view.codes[rows[:, at], :width] * (np.float32(4 * view.step) * known[:, at, None])
            for at, widths in enumerate(_WIDTHS)
            for view, width in zip((space.topical, space.positional), widths, strict=True)
        ]
        topics = parsed.topics[0][sentence, :_TOPIC_WIDTH]
        numbers = np.array([_TAG_NUMBERS.get(tags[at], 0) for at in window.ravel().tolist()], np.int64)
        is_word = inside & tokens.is_word[window]
        by_token = (
            np.eye(len(_TAGS) + 1, dtype=np.float32)[numbers.reshape(window.shape)] * inside[..., None],
            np.eye(SHAPES, dtype=np.float32)[parsed.shapes[window]] * is_word[..., None],
            (4 * self.capital_shares[rows] - 2) * is_word,
            is_word & ~known,
        )
        columns += [topics / np.sqrt(1 + (topics**2).sum(axis=1, keepdims=True))]
        columns += [values.reshape(len(chosen), -1) for values in by_token]
        return np.hstack(columns, dtype=np.float32)


@dataclass(frozen=True)
class NameRecogniser:
    space: Space
    inputs: NameInputs
    layers: Mapping[str, Floats]

    def probabilities(self, features: Floats) -> Floats:
        """A row for each token, and a column for each class."""
        hidden = np.maximum(features @ self.layers["hidden"] + self.layers["hidden_bias"], 0)
        scores = hidden @ self.layers["output"] + self.layers["output_bias"]
        raised = np.exp(scores - scores.max(axis=1, keepdims=True))
        found: Floats = raised / raised.sum(axis=1, keepdims=True)
        return found

    def __call__(self, parsed: ParsedTexts, wanted: Ints) -> dict[int, Name]:
        """By token, the name that it may be part of. Tokens side by side are one name if each is likely to be."""
        if not len(chosen := self.inputs.candidates(parsed, wanted)):
            return {}
        classes = self.probabilities(self.inputs.features(parsed, chosen))
        lower = np.flatnonzero(np.isin(parsed.shapes[chosen], (LOWER, IN_LOWER_TEXT))).tolist()
        common = [at for at in lower if parsed.morphology.knows(parsed.tokens.forms[chosen[at]])]
        classes[common] *= _ODDS_OF_A_COMMON_WORD
        classes /= classes.sum(axis=1, keepdims=True)
        kept = classes[:, 0] < 1 - _LEAST_PROBABILITY
        chosen, types = chosen[kept], classes[kept, 1:]
        chances, forms, sentence_of = types.sum(axis=1), parsed.tokens.forms, parsed.tokens.sentence_of
        is_joined = (np.diff(chosen) == 1) & (np.diff(sentence_of[chosen]) == 0)
        is_joined &= np.minimum(chances[:-1], chances[1:]) > 0.5
        starts, places = [0, *(np.flatnonzero(~is_joined) + 1).tolist()], chosen.tolist()
        by_token, names = types.tolist(), dict[int, Name]()
        for first, end in zip(starts, [*starts[1:], len(places)], strict=True):
            while end > first and _is_dangling(parsed, places[end - 1]):
                end -= 1
            while (
                end > first and _is_dangling(parsed, places[first]) and forms[places[first]] in ("of", "&", "-", "for")
            ):
                first += 1
            if end > first:
                chance = sum(total := list(map(sum, zip(*by_token[first:end], strict=True))))
                kinds = _FIRM if "&" in forms[places[first] : places[end - 1]] else [own / chance for own in total]
                name = Name(places[first], places[end - 1] + 1, chance / (end - first), kinds)
                names |= dict.fromkeys(places[first:end], name)
        return names


def _is_dangling(parsed: ParsedTexts, at: int) -> bool:
    return parsed.tokens.forms[at] in _CONNECTORS and parsed.shapes[at] in _LEAST_CAPITAL_SHARE


def load_name_recogniser(path: Path, space: Space, cache: Path) -> NameRecogniser:
    stored = hdf5.read(path, KIND, remedy="Reinstall Polyseme.", cache=cache)
    if stored.header["space"] != space.fingerprint:
        raise StorageError("damaged_file", f"{path} was trained with another space. Reinstall Polyseme.")
    arrays = {name: array.astype(np.float32) for name, array in stored.arrays.items()}
    return NameRecogniser(space, NameInputs(arrays.pop("capital_shares")), arrays)
