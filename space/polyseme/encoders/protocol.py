"""What the code above an encoder may ask of it: context vectors, scores for senses, and attributions to tokens."""

from collections.abc import Sequence
from typing import Protocol

from polyseme.core.arrays import Floats, Ints
from polyseme.core.tables import Table
from polyseme.core.terms import Terms
from polyseme.store.space import Space
from polyseme.text.contexts import Contexts
from polyseme.wordnet.candidates import CandidateFinder
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.entries import WordSenses


class Encoding(Protocol):
    """A batch of targets, encoded. `senses`, `target`, `prior` and `evidence` have an entry for each candidate."""

    @property
    def vectors(self) -> Floats:
        """A row for each target, in the space of senses."""

    @property
    def senses(self) -> Ints: ...

    @property
    def target(self) -> Ints: ...

    @property
    def prior(self) -> Floats:
        """The part of each score that does not depend on the context."""

    @property
    def evidence(self) -> Floats:
        """The part that does."""

    def attribute_evidence(self, weights: Floats) -> list[Terms]:
        """What each token adds to its target's sum of `weights` × `evidence`."""

    def attribute_vectors(self, directions: Floats) -> list[Terms]:
        """What each token adds to the product of its target's vector with a direction."""


class Encoder(Protocol):
    wordnet: WordNet
    space: Space
    glosses: Table
    candidates: CandidateFinder

    def encode(self, contexts: Contexts, candidates: Sequence[WordSenses]) -> Encoding:
        """`contexts` must be in the encoder's `space`, and parsed by the default parser."""
