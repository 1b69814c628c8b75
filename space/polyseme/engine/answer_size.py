"""How many values a row counts as, towards `max_answer_values`.

Each call has a flat count for an ordinary row. What a request or a stored model can add to a row is
counted on top, in proportion to its memory: the unit is one number of a vector.
"""

from collections.abc import Callable, Sequence
from heapq import nlargest
from typing import Any, NamedTuple

import numpy as np
import orjson

from polyseme.schema.instances import Instance
from polyseme.schema.results.columns import Lists, Records, Taken
from polyseme.text.parse import Parse
from polyseme.text.targets import Target

_VALUES_IN_AN_ENTRY = 20
_BYTES_IN_A_VALUE = 4
_ORDINARY_BYTES = 64
_ORDINARY_CLUES = 20


def entry_values(count: int, ordinary: int) -> int:
    """The cost of the dimensions, clues, senses or substitutes that a row lists beyond an ordinary number.

    >>> entry_values(13, ordinary=10)
    60
    """
    return _VALUES_IN_AN_ENTRY * max(count - ordinary, 0)


def text_values(text: str | int | None) -> int:
    """The cost of a long text. Rows share it in memory, but the JSON repeats it in each."""
    return max(len(orjson.dumps(text)) - _ORDINARY_BYTES, 0) // _BYTES_IN_A_VALUE


def list_values(texts: Sequence[int], top: int, ordinary: int) -> int:
    """The most that listing `top` entries can cost, given the cost of each candidate's text."""
    return entry_values(min(len(texts), top), ordinary) + sum(nlargest(top, texts))


def clue_values(rows: Records[Any]) -> int:
    """The cost of many or long clues, which is known only once the rows are made."""
    match rows.columns["clues"]:
        case Lists(Records(columns={"word": Taken(words, indices)}), bounds):
            long_words = np.array([len(word) > _ORDINARY_BYTES and text_values(word) for word in words], np.int64)
            return entry_values(len(indices), _ORDINARY_CLUES * (len(bounds) - 1)) + int(long_words[indices].sum())
    return 0


class RowSize(NamedTuple):
    """A row's cost as known before it is made: a flat count, and extras that depend on its instance or target."""

    flat: int
    by_instance: Callable[[Instance], int] | None = None
    by_target: Callable[[Parse, Target, Instance], int] | None = None

    def total(self, parse: Parse, targets: Sequence[Target], instances: Sequence[Instance]) -> int:
        own = [self._of_instance(instance) for instance in instances]
        values = len(targets) * self.flat
        if any(own):
            values += sum(own[target.instance] for target in targets)
        if self.by_target:
            values += sum(self.by_target(parse, target, instances[target.instance]) for target in targets)
        return values

    def _of_instance(self, instance: Instance) -> int:
        echoed = text_values(instance.id) + text_values(instance.lemma)
        return echoed + self.by_instance(instance) if self.by_instance else echoed
