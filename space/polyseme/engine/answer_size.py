"""How many values a row counts as, towards `max_answer_values`.

Each call has a flat count for an ordinary row. What a request or a stored model can add to a row is
counted on top, in proportion to its memory: the unit is one number of a vector.
"""

from collections.abc import Callable, Sequence
from heapq import nlargest
from typing import NamedTuple

import orjson

from polyseme.schema.instances import Instance
from polyseme.schema.results import Disambiguation, TokenVector
from polyseme.text.parse import Parse
from polyseme.text.targets import Target

_VALUES_IN_AN_ENTRY = 20
_BYTES_IN_A_VALUE = 4
_ORDINARY_BYTES = 64
_ORDINARY_CLUES = 20


def entry_values(count: int, ordinary: int) -> int:
    """For the dimensions, clues, senses or substitutes that a row lists beyond an ordinary number."""
    return _VALUES_IN_AN_ENTRY * max(count - ordinary, 0)


def text_values(text: str | int | None) -> int:
    """For a text that is long as JSON. Rows share it in memory, but the answer spells it out in each."""
    return max(len(orjson.dumps(text)) - _ORDINARY_BYTES, 0) // _BYTES_IN_A_VALUE


def list_values(texts: Sequence[int], top: int, ordinary: int) -> int:
    """For the `top` of some entries, given the values of each one's text. Any might win, so the longest count."""
    return entry_values(min(len(texts), top), ordinary) + sum(nlargest(top, texts))


def clue_values(rows: Sequence[TokenVector] | Sequence[Disambiguation]) -> int:
    """Clues are known only once their rows are made."""
    words = [clue.word for row in rows for clue in row.clues]
    long_words = (word for word in words if len(word) > _ORDINARY_BYTES)
    return entry_values(len(words), _ORDINARY_CLUES * len(rows)) + sum(map(text_values, long_words))


class RowSize(NamedTuple):
    """What is known before a row is made: a count for every row, and more for some instances or targets."""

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
