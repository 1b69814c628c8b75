"""The unit of work: a few hundred targets, with the instances that they came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from polyseme.schema.instances import Instance
from polyseme.text.contexts import Contexts


@dataclass(frozen=True)
class Batch:
    """A target's `instance` indexes `instances`, and `positions`, which are those in the whole request."""

    contexts: Contexts
    instances: Sequence[Instance]
    positions: Sequence[int]

    def subset(self, chosen: Sequence[int]) -> "Batch":
        return Batch(self.contexts.subset(chosen), self.instances, self.positions)

    def row_fields(self) -> list[Sequence[Any]]:
        """The fields that every row of an answer begins with, a column each."""
        contexts, tokens = self.contexts, self.contexts.parsed.tokens
        starts, ends = tokens.starts[contexts.first], tokens.ends[contexts.end - 1]
        instances = contexts.instance.tolist()
        return [
            list(map(self.positions.__getitem__, instances)),
            list(map([instance.id for instance in self.instances].__getitem__, instances)),
            tokens.written(contexts.text, starts, ends),
            starts.tolist(),
            ends.tolist(),
            [target.lemma for target in contexts.targets],
            [target.pos for target in contexts.targets],
        ]
