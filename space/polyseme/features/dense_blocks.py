"""Dense features of a target's context, each a plain function under its name in a recipe."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from polyseme.core.terms import Terms, plain_terms
from polyseme.features.blocks import DenseBlock, NormalisedBlock, PooledBlock, token_vector_block
from polyseme.text.contexts import Contexts
from polyseme.vectors import neighbourhoods
from polyseme.vectors.composition import Composed
from polyseme.vectors.neighbourhoods import around, by_rarity, own_tokens, window

AVERAGING_REACH = 10

Compose = Callable[[Contexts], Composed]
"""Makes token vectors, with the clues that the caller has chosen."""


def near(contexts: Contexts) -> list[DenseBlock]:
    """The topic of the ten words on each side."""
    return _pooled(contexts, neighbourhoods.near(contexts), "topical")


def wide(contexts: Contexts) -> list[DenseBlock]:
    return _pooled(contexts, window(contexts, 60, 60, last_weight=0.3), "topical")


def sides(contexts: Contexts) -> list[DenseBlock]:
    return [block for side in neighbourhoods.sides(contexts) for block in _pooled(contexts, side, "positional")]


def paths(contexts: Contexts) -> list[DenseBlock]:
    return _pooled(contexts, neighbourhoods.along_paths(contexts), "topical", "positional")


def slots(contexts: Contexts) -> list[DenseBlock]:
    """The words in each grammatical role around the target, such as its object."""
    terms, slot = neighbourhoods.slots(contexts)
    fillers = (terms.where(slot == number) for number in range(neighbourhoods.SLOTS))
    return [block for own in fillers for block in _pooled(contexts, own, "topical", "positional")]


def word(contexts: Contexts) -> list[DenseBlock]:
    """The target itself."""
    return _pooled(contexts, own_tokens(contexts), "topical", "positional")


def type_average(contexts: Contexts) -> list[DenseBlock]:
    """Schütze's second-order context vector."""
    return [PooledBlock(contexts, window(contexts, AVERAGING_REACH, AVERAGING_REACH), contexts.parsed.space.ppmi)]


def local_types(contexts: Contexts) -> list[DenseBlock]:
    """The type vectors of the target and of the three words on each side."""
    return [PooledBlock(contexts, terms, contexts.parsed.space.ppmi) for terms in _positions(contexts)]


def token_vector(contexts: Contexts, compose: Compose) -> list[DenseBlock]:
    made = compose(contexts)
    return [token_vector_block(contexts, made.token_vectors, made.type_vectors, made.clues.terms)]


def token_average(contexts: Contexts, compose: Compose) -> list[DenseBlock]:
    """Akkaya et al.'s context vector for clustering: the mean token vector of the words around."""
    terms = window(contexts, AVERAGING_REACH, AVERAGING_REACH)
    terms = terms.where(contexts.parsed.rows[terms.token] >= 0)
    vectors = compose(contexts.of_tokens(terms.target, terms.token)).token_vectors
    shape = (len(contexts), len(vectors))
    return [NormalisedBlock(sparse.csr_array((terms.weight, (terms.target, np.arange(shape[1]))), shape) @ vectors)]


def local_tokens(contexts: Contexts, compose: Compose) -> list[DenseBlock]:
    """The token vectors of the target and of the three words on each side."""
    blocks = []
    for terms in _positions(contexts):
        made = compose(contexts.of_tokens(terms.target, terms.token))
        vectors, types = np.zeros((2, len(contexts), made.token_vectors.shape[1]), np.float32)
        vectors[terms.target], types[terms.target] = made.token_vectors, made.type_vectors
        clues = made.clues.terms._replace(target=terms.target[made.clues.terms.target])
        blocks.append(token_vector_block(contexts, vectors, types, clues))
    return blocks


def _positions(contexts: Contexts) -> list[Terms]:
    has_row = np.append(contexts.parsed.rows >= 0, False)
    targets = np.arange(len(contexts))
    return [plain_terms(targets, tokens).where(has_row[tokens]) for tokens in around(contexts).T]


def _pooled(contexts: Contexts, terms: Terms, *views: str) -> list[DenseBlock]:
    terms = by_rarity(contexts, terms)
    return [PooledBlock(contexts, terms, getattr(contexts.parsed.space, view)) for view in views]


CONTEXT_BLOCKS: dict[str, Callable[[Contexts], list[DenseBlock]]] = {
    block.__name__: block for block in (near, wide, sides, paths, slots, word, type_average, local_types)
}
TOKEN_VECTOR_BLOCKS: dict[str, Callable[[Contexts, Compose], list[DenseBlock]]] = {
    block.__name__: block for block in (token_vector, token_average, local_tokens)
}
