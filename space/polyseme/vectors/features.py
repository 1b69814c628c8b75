"""The blocks that describe a word's context, each under its name, and their weighted combination."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from polyseme.requests import ClueOptions
from polyseme.vectors.blocks import Dense, Fixed, Multiplied, Named, Pooled
from polyseme.vectors.composition import Composed, compose
from polyseme.vectors.context import Contexts
from polyseme.vectors.named_features import around, bag_of_words, local_features
from polyseme.vectors.terms import Terms, own_tokens, plain_terms, window

Recipe = Mapping[str, float]
"""The weight of each block, by name."""

AVERAGING_REACH = 10

_SLOT_OF = {
    **dict.fromkeys(["dobj", "nsubjpass", "attr", "dative", "oprd", "ccomp", "xcomp"], 1),
    **dict.fromkeys(["nsubj", "agent", "csubj", "poss"], 2),
    **dict.fromkeys(["amod", "compound", "nmod", "advmod", "nummod", "prt", "acomp", "npadvmod"], 3),
}
_HEAD_SLOT, _PREPOSITION_SLOT, _SLOTS = 0, 4, 5


@dataclass(frozen=True)
class Describer:
    """Makes the blocks of some contexts. `clues` says which words go into token vectors."""

    contexts: Contexts
    clues: ClueOptions

    @cached_property
    def composed(self) -> Composed:
        return compose(self.contexts, self.clues)

    def token_vector(self) -> list[Dense]:
        made = self.composed
        return [Multiplied(self.contexts, made.token_vectors, made.type_vectors, made.clues.terms)]

    def near(self) -> list[Dense]:
        return self._pooled(window(self.contexts, 10, 10, last_weight=0.1), topical=True)

    def wide(self) -> list[Dense]:
        return self._pooled(window(self.contexts, 60, 60, last_weight=0.3), topical=True)

    def sides(self) -> list[Dense]:
        sides = (
            window(self.contexts, *reach, last_weight=0.2, in_sentence=True) for reach in ((4, 0), (0, 4))
        )
        return [block for side in sides for block in self._pooled(side, positional=True)]

    def paths(self) -> list[Dense]:
        paths = self.contexts.paths
        terms = Terms(paths.target, paths.token, np.float32(0.5) ** (paths.length - 1).astype(np.float32))
        return self._pooled(terms.where(self.contexts.scene.tree.is_clue[paths.token]), True, True)

    def slots(self) -> list[Dense]:
        """The head, object, subject, modifiers and prepositional objects, each by itself."""
        paths, tree = self.contexts.paths, self.contexts.scene.tree
        entries = np.flatnonzero((paths.length == 1) & tree.is_clue[paths.token])
        labels = [tree.labels[edge] for edge in paths.edge[entries].tolist()]
        below = [
            _PREPOSITION_SLOT if label.startswith("prep_") else _SLOT_OF.get(label, -1) for label in labels
        ]
        slot = np.where(paths.climbs[entries], _HEAD_SLOT, below)
        terms = plain_terms(paths.target[entries], paths.token[entries])
        return [block for n in range(_SLOTS) for block in self._pooled(terms.where(slot == n), True, True)]

    def word(self) -> list[Dense]:
        return self._pooled(own_tokens(self.contexts), True, True)

    def state(self) -> list[Dense]:
        return [Fixed(self.contexts.scene.parse.states_of(self.contexts.head))]

    def type_average(self) -> list[Dense]:
        """Schütze's second-order context vector."""
        terms = window(self.contexts, AVERAGING_REACH, AVERAGING_REACH)
        return [Pooled(self.contexts, terms, self.contexts.scene.space.ppmi)]

    def token_average(self) -> list[Dense]:
        """The paper's context vector for clustering: the mean token vector of the words around."""
        terms = window(self.contexts, AVERAGING_REACH, AVERAGING_REACH)
        terms = terms.where(self.contexts.scene.rows[terms.token] >= 0)
        vectors = compose(self.contexts.of_tokens(terms.target, terms.token), self.clues).token_vectors
        shape = (len(self.contexts), len(vectors))
        return [Fixed(sparse.csr_array((terms.weight, (terms.target, np.arange(shape[1]))), shape) @ vectors)]

    def local_types(self) -> list[Dense]:
        """The type vectors of CW and CF."""
        return [Pooled(self.contexts, terms, self.contexts.scene.space.ppmi) for terms in self._positions()]

    def local_tokens(self) -> list[Dense]:
        """The token vectors of CW and CF."""
        blocks: list[Dense] = []
        for terms in self._positions():
            made = compose(self.contexts.of_tokens(terms.target, terms.token), self.clues)
            vectors, types = np.zeros((2, len(self.contexts), made.token_vectors.shape[1]), np.float32)
            vectors[terms.target], types[terms.target] = made.token_vectors, made.type_vectors
            clues = made.clues.terms._replace(target=terms.target[made.clues.terms.target])
            blocks.append(Multiplied(self.contexts, vectors, types, clues))
        return blocks

    def _positions(self) -> list[Terms]:
        has_row = np.append(self.contexts.scene.rows >= 0, False)
        targets = np.arange(len(self.contexts))
        return [plain_terms(targets, tokens).where(has_row[tokens]) for tokens in around(self.contexts).T]

    def _pooled(self, terms: Terms, topical: bool = False, positional: bool = False) -> list[Dense]:
        scene = self.contexts.scene
        terms = terms.times(scene.weights[terms.token])
        tables = [scene.space.topical] * topical + [scene.space.positional] * positional
        return [Pooled(self.contexts, terms, table) for table in tables]


DENSE_BLOCKS: dict[str, Callable[[Describer], list[Dense]]] = {
    "token_vector": Describer.token_vector,
    "near": Describer.near,
    "wide": Describer.wide,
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
NAMED_BLOCKS: dict[str, Callable[[Contexts], Named]] = {
    "local": lambda contexts: local_features(contexts, syntax=True),
    "paper_local": lambda contexts: local_features(contexts, syntax=False),
    "bag": bag_of_words,
}
