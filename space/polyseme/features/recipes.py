"""Which blocks each classifier and each way of clustering uses, and how much each counts."""

from dataclasses import dataclass

from polyseme.features.dense_blocks import AVERAGING_REACH, Recipe
from polyseme.schema.requests import ClueOptions, ClusterMethod, FeatureSet

FEATURES_VERSION = 2
"""Raise this when a block or a recipe changes: stored models are then retrained from their instances."""


@dataclass(frozen=True)
class Method:
    """`clues` apply unless a request gives its own. `reach` is how far around a target must be parsed."""

    recipe: Recipe
    clues: ClueOptions = ClueOptions(filter="none", max_path=4)  # noqa: RUF009 (frozen)
    reach: int = 0


_PAPER_LOCAL = {"paper_local": 1.0, "bag": 0.5}

FEATURE_SETS: dict[FeatureSet, Method] = {
    "blend": Method(
        {
            "local": 1.0,
            "bag": 0.4,
            "token_vector": 0.2,
            "far": 0.3,
            "wide_types": 0.3,
            "beside": 0.3,
            "near": 0.4,
            "wide": 0.6,
            "sides": 0.2,
            "paths": 0.3,
            "slots": 0.6,
            "state": 0.2,
            "sense_context": 0.5,
            "senses": 1.5,
            "sense_glosses": 0.5,
        }
    ),
    "token_vector": Method({**_PAPER_LOCAL, "local_tokens": 1.5}),
    "type_vector": Method({**_PAPER_LOCAL, "local_types": 1.5}),
    "type_averaging": Method({**_PAPER_LOCAL, "type_average": 1.5}),
    "brown_clusters": Method({**_PAPER_LOCAL, "brown_classes": 0.5}),
    "none": Method(_PAPER_LOCAL),
}
POOLED_BLOCKS = {"word": 0.5}
"""A classifier that serves many words must also see which word it has."""

CLUSTER_SENSE_BLOCKS = {"senses": 1.0, "sense_glosses": 1.0}
CLUSTER_SENSE_SHARE = 0.85
"""In clustering's blend, what the all-words model believes counts for most. The contexts smooth it."""
CHOSEN_CLUES_BLOCKS = {"token_vector": 2.0}
"""Clustering's blend does better without token vectors, and takes them only if a request chooses clues."""

CLUSTER_METHODS: dict[ClusterMethod, Method] = {
    "blend": Method(
        {"near": 1.0, "wide": 1.0, "paths": 1.0, "slots": 1.0, "local": 2.0, "bag": 1.0, "sense_context": 1.0}
    ),
    "token_averaging": Method(
        {"token_average": 1.0}, ClueOptions(filter="maxzero", top=1, max_path=4), AVERAGING_REACH
    ),
    "type_averaging": Method({"type_average": 1.0}),
    "local_features": Method(_PAPER_LOCAL),
}
