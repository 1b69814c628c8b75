"""The rows of an answer about token vectors."""

from polyseme.core.arrays import Floats, rounded, strongest, unit
from polyseme.schema.requests import TokenVectorRequest
from polyseme.schema.results import Dimension, TokenVector
from polyseme.text.batch import Batch
from polyseme.vectors.composition import compose
from polyseme.vectors.discsubs import Discsubs
from polyseme.vectors.explanations import shown_clues


def token_vector_rows(
    batch: Batch, request: TokenVectorRequest, discsubs: Discsubs, compact: Floats | None = None
) -> list[TokenVector]:
    """`compact` vectors take the place of the token vectors, whose dimensions and clues are still shown."""
    contexts = batch.contexts
    made = compose(contexts, request.clues, discsubs, request.composition)
    vectors, fallbacks = made.token_vectors, made.fallbacks()
    clues = shown_clues(contexts, made.clues.terms, made.clues.entries, made.clues.scores)
    if not contexts.parsed.parse.has_dependencies:
        fallbacks = [fallback or "no_parser" for fallback in fallbacks]
    if request.representation == "type":
        # Clues play a part only where they stand in for an unknown word.
        vectors = made.type_vectors
        fallbacks = [fallback if fallback == "unknown_word" else None for fallback in fallbacks]
        clues = [found if fallback else [] for found, fallback in zip(clues, fallbacks, strict=True)]
    if request.normalize:
        vectors = unit(vectors)
    columns, values = strongest(vectors, request.dimensions)
    lemmas = contexts.parsed.space.columns
    dimensions = [
        [Dimension(lemmas[column], value) for column, value in zip(*row, strict=True) if column >= 0]
        for row in zip(columns.tolist(), rounded(values), strict=True)
    ]
    return list(
        map(TokenVector, *batch.row_fields(), vectors if compact is None else compact, dimensions, clues, fallbacks)
    )
