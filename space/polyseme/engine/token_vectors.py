"""The rows of an answer about token vectors."""

import numpy as np

from polyseme.core.arrays import Floats, bounds_of, rounded, strongest, unit
from polyseme.features.extractor import FeatureExtractor
from polyseme.meaning.compact import compact_vectors, parts_of
from polyseme.schema.requests import TokenVectorRequest
from polyseme.schema.results import Dimension, TokenVector
from polyseme.schema.results.columns import Lists, Records
from polyseme.text.batch import Batch
from polyseme.vectors.composition import compose
from polyseme.vectors.explanations import shown_clues


def token_vector_rows(batch: Batch, request: TokenVectorRequest, extractor: FeatureExtractor) -> Records[TokenVector]:
    """A compact vector's row is explained by the clues and dimensions of the default token vector."""
    contexts, is_compact = batch.contexts, request.representation == "compact"
    dimensions = clues = Lists.empty(len(contexts))
    if request.explain or not is_compact:
        made = compose(contexts, request.clues, extractor.discsubs, request.composition)
        vectors, fallbacks = made.token_vectors, made.fallbacks()
        if not contexts.parsed.parse.has_dependencies:
            fallbacks = [fallback or "no_parser" for fallback in fallbacks]
        if request.representation == "type":
            vectors = made.type_vectors
            fallbacks = [fallback if fallback == "unknown_word" else None for fallback in fallbacks]
        if request.normalize:
            vectors = unit(vectors)
    if request.explain:
        dimensions = _strongest_dimensions(vectors, contexts.parsed.space.columns, request.dimensions)
        terms, entries, scores = made.clues.terms, made.clues.entries, made.clues.scores
        if request.representation == "type":
            # Clues play a part only where they stand in for an unknown word.
            kept = np.array(list(map(bool, fallbacks)))[terms.target]
            terms, entries, scores = terms.where(kept), entries[kept], None if scores is None else scores[kept]
        clues = shown_clues(contexts, terms, entries, scores)
    if is_compact:
        parts = parts_of(contexts, extractor.sense_distributions(batch))
        vectors, fallbacks = compact_vectors(parts, extractor.constants.compact_blend), contexts.fallbacks()
    return Records(TokenVector, *batch.row_fields(), vectors, dimensions, clues, fallbacks)


def _strongest_dimensions(vectors: Floats, lemmas: list[str], count: int) -> Lists:
    columns, values = strongest(vectors, count)
    named = list(map(lemmas.__getitem__, columns[found := columns >= 0].tolist()))
    return Lists(Records(Dimension, named, rounded(values[found])), bounds_of(found.sum(axis=1)))
