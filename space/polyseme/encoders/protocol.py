"""What the code above an encoder may ask of it: context vectors, scores for senses, and attributions to tokens."""

from collections.abc import Callable
from typing import Protocol

from polyseme.core.arrays import Floats
from polyseme.core.terms import Terms
from polyseme.encoders.candidates import Candidates
from polyseme.encoders.inventory import SenseInventory
from polyseme.text.contexts import Contexts


class Encoding(Protocol):
    """Some targets, encoded."""

    @property
    def vectors(self) -> Floats:
        """A row for each target, in the space of senses."""

    def evidence(self, candidates: Candidates) -> Floats:
        """Each candidate's logit, without the prior."""

    def attribute_evidence(self, candidates: Candidates, weights: Floats, directions: Floats | None) -> list[Terms]:
        """What each token adds to its target's sum of `weights` × evidence, plus what `attribute_vectors` gives."""

    def attribute_vectors(self, directions: Floats) -> list[Terms]:
        """What each token adds to the product of its target's vector with a direction."""


Encode = Callable[[Contexts], Encoding]
"""Encodes any targets in the sentences that were read."""


class Encoder(Protocol):
    @property
    def inventory(self) -> SenseInventory: ...

    def read(self, contexts: Contexts, *, explain: bool) -> Encode:
        """Run the network over the sentences of some targets, in the inventory's space and the default parser's parse.

        Only with `explain` can their encodings attribute.
        """
