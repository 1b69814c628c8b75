"""The blocks that describe a word's context, each under its name, and their weighted combination."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from polyseme.core.terms import Terms, plain_terms
from polyseme.features.blocks import DenseBlock, Fixed, Multiplied, Pooled, SparseBlock
from polyseme.features.sparse_blocks import around, bag_of_words, brown_classes, local_features
from polyseme.schema.requests import ClueOptions
from polyseme.text.contexts import Contexts
from polyseme.vectors import neighbourhoods
from polyseme.vectors.composition import Composed, compose
from polyseme.vectors.neighbourhoods import own_tokens, window

Recipe = Mapping[str, float]
"""The weight of each block, by name."""

AVERAGING_REACH = 10


@dataclass(frozen=True)
class Describer:
    """Makes the blocks of some contexts. `clues` says which words go into token vectors."""

    contexts: Contexts
    clues: ClueOptions

    @cached_property
    def composed(self) -> Composed:
        return compose(self.contexts, self.clues)

    def token_vector(self) -> list[DenseBlock]:
        made = self.composed
        return [Multiplied(self.contexts, made.token_vectors, made.type_vectors, made.clues.terms)]

    def near(self) -> list[DenseBlock]:
        return self._pooled(neighbourhoods.near(self.contexts), topical=True)

    def wide(self) -> list[DenseBlock]:
        return self._pooled(window(self.contexts, 60, 60, last_weight=0.3), topical=True)

    def far(self) -> list[DenseBlock]:
        return self._pooled(window(self.contexts, 200, 200), topical=True)

    def wide_types(self) -> list[DenseBlock]:
        terms = neighbourhoods.by_rarity(self.contexts, window(self.contexts, 40, 40, last_weight=0.2))
        return [Pooled(self.contexts, terms, self.contexts.parsed.space.ppmi)]

    def beside(self) -> list[DenseBlock]:
        """The two words on each side, each by itself."""
        _, *before, _, after, then, _ = self._positions()
        return [Pooled(self.contexts, terms, self.contexts.parsed.space.topical) for terms in (*before, after, then)]

    def sides(self) -> list[DenseBlock]:
        return [block for side in neighbourhoods.sides(self.contexts) for block in self._pooled(side, positional=True)]

    def paths(self) -> list[DenseBlock]:
        return self._pooled(neighbourhoods.along_paths(self.contexts), True, True)

    def slots(self) -> list[DenseBlock]:
        terms, slot = neighbourhoods.slots(self.contexts)
        return [
            block for n in range(neighbourhoods.SLOTS) for block in self._pooled(terms.where(slot == n), True, True)
        ]

    def word(self) -> list[DenseBlock]:
        return self._pooled(own_tokens(self.contexts), True, True)

    def state(self) -> list[DenseBlock]:
        return [Fixed(self.contexts.parsed.parse.states_of(self.contexts.head))]

    def type_average(self) -> list[DenseBlock]:
        """Schütze's second-order context vector."""
        terms = window(self.contexts, AVERAGING_REACH, AVERAGING_REACH)
        return [Pooled(self.contexts, terms, self.contexts.parsed.space.ppmi)]

    def token_average(self) -> list[DenseBlock]:
        """The paper's context vector for clustering: the mean token vector of the words around."""
        terms = window(self.contexts, AVERAGING_REACH, AVERAGING_REACH)
        terms = terms.where(self.contexts.parsed.rows[terms.token] >= 0)
        vectors = compose(self.contexts.of_tokens(terms.target, terms.token), self.clues).token_vectors
        shape = (len(self.contexts), len(vectors))
        return [Fixed(sparse.csr_array((terms.weight, (terms.target, np.arange(shape[1]))), shape) @ vectors)]

    def local_types(self) -> list[DenseBlock]:
        """The type vectors of CW and CF."""
        return [Pooled(self.contexts, terms, self.contexts.parsed.space.ppmi) for terms in self._positions()]

    def local_tokens(self) -> list[DenseBlock]:
        """The token vectors of CW and CF."""
        blocks: list[DenseBlock] = []
        for terms in self._positions():
            made = compose(self.contexts.of_tokens(terms.target, terms.token), self.clues)
            vectors, types = np.zeros((2, len(self.contexts), made.token_vectors.shape[1]), np.float32)
            vectors[terms.target], types[terms.target] = made.token_vectors, made.type_vectors
            clues = made.clues.terms._replace(target=terms.target[made.clues.terms.target])
            blocks.append(Multiplied(self.contexts, vectors, types, clues))
        return blocks

    def _positions(self) -> list[Terms]:
        has_row = np.append(self.contexts.parsed.rows >= 0, False)
        targets = np.arange(len(self.contexts))
        return [plain_terms(targets, tokens).where(has_row[tokens]) for tokens in around(self.contexts).T]

    def _pooled(self, terms: Terms, topical: bool = False, positional: bool = False) -> list[DenseBlock]:
        parsed = self.contexts.parsed
        terms = neighbourhoods.by_rarity(self.contexts, terms)
        tables = [parsed.space.topical] * topical + [parsed.space.positional] * positional
        return [Pooled(self.contexts, terms, table) for table in tables]


DENSE_BLOCKS: dict[str, Callable[[Describer], list[DenseBlock]]] = {
    "token_vector": Describer.token_vector,
    "near": Describer.near,
    "wide": Describer.wide,
    "far": Describer.far,
    "wide_types": Describer.wide_types,
    "beside": Describer.beside,
    "sides": Describer.sides,
    "paths": Describer.paths,
    "slots": Describer.slots,
    "word": Describer.word,
    "state": Describer.state,
    "type_average": Describer.type_average,
    "token_average": Describer.token_average,
    "local_types": Describer.local_types,
    "local_tokens": Describer.local_tokens,
}
SPARSE_BLOCKS: dict[str, Callable[[Contexts], SparseBlock]] = {
    "local": lambda contexts: local_features(contexts, syntax=True),
    "paper_local": lambda contexts: local_features(contexts, syntax=False),
    "bag": bag_of_words,
    "brown_classes": brown_classes,
}
