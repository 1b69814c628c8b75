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
        texts = contexts.text.tolist()
        starts, ends = tokens.starts[contexts.first].tolist(), tokens.ends[contexts.end - 1].tolist()
        return [
            [self.positions[target.instance] for target in contexts.targets],
            [self.instances[target.instance].id for target in contexts.targets],
            [tokens.texts[text][start:end] for text, start, end in zip(texts, starts, ends, strict=True)],
            starts,
            ends,
            [target.lemma for target in contexts.targets],
            [target.pos for target in contexts.targets],
        ]
