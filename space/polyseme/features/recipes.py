"""Which blocks each classifier and each way of clustering uses, and how much each counts.

The weights of the default, `blend`, are fitted constants. The others follow Akkaya, Wiebe and Mihalcea (2012).
"""

from collections.abc import Mapping
from dataclasses import dataclass

from polyseme.features.dense_blocks import AVERAGING_REACH
from polyseme.schema.options import ClueOptions, ClusterMethod, FeatureSet
from polyseme.store.fitted import Constants

Recipe = Mapping[str, float]
"""The weight of each block, by name."""


@dataclass(frozen=True)
class Method:
    """`clues` apply unless a request gives its own. `reach` is how far around a target must be parsed."""

    recipe: Recipe
    clues: ClueOptions = ClueOptions(filter="none", max_path=4)  # noqa: RUF009 (frozen)
    reach: int = 0


POOLED_BLOCKS = {"word": 0.5}
"""A classifier that serves many words must also see which word it has."""

CLUSTER_SENSE_BLOCKS = {"senses": 1.0, "sense_glosses": 1.0}
CLUSTER_SENSE_SHARE = 0.85
"""In clustering's blend, the encoder's senses count for most. The contexts smooth them."""
CHOSEN_CLUES_BLOCKS = {"token_vector": 2.0}
"""Clustering's blend does better without token vectors, and takes them only if a request chooses clues."""

_PAPER_LOCAL = {"paper_local": 1.0, "bag": 0.5}
_FEATURE_SETS: dict[FeatureSet, Method] = {
    "token_vector": Method({**_PAPER_LOCAL, "local_tokens": 1.5}),
    "type_vector": Method({**_PAPER_LOCAL, "local_types": 1.5}),
    "type_averaging": Method({**_PAPER_LOCAL, "type_average": 1.5}),
    "brown_clusters": Method({**_PAPER_LOCAL, "brown_classes": 0.5}),
    "none": Method(_PAPER_LOCAL),
}
_CLUSTER_METHODS: dict[ClusterMethod, Method] = {
    "token_averaging": Method(
        {"token_average": 1.0}, ClueOptions(filter="maxzero", top=1, max_path=4), AVERAGING_REACH
    ),
    "type_averaging": Method({"type_average": 1.0}),
    "local_features": Method(_PAPER_LOCAL),
}


def classifier_method(name: FeatureSet, constants: Constants) -> Method:
    return Method(constants.classifier_blend) if name == "blend" else _FEATURE_SETS[name]


def cluster_method(name: ClusterMethod, constants: Constants) -> Method:
    return Method(constants.cluster_blend) if name == "blend" else _CLUSTER_METHODS[name]
