"""One score from a phrase's measures. Higher is more literal."""

import math
from collections.abc import Mapping

from polyseme.schema.requests import PhraseKind

WEIGHTS: dict[PhraseKind, dict[str, float]] = {
    "phrasal_verb": {
        "constant": 0.135,
        "overlap_30": -0.00507,
        "overlap_50": -0.00924,
        "overlap_100": -0.00175,
        "overlap_500": -9.89e-06,
        "overlap_s_30": 0.00626,
        "overlap_s_50": 0.00151,
        "overlap_s_100": 0.00124,
        "overlap_s_500": -0.000489,
        "sameparticle": 0.000592,
        "sameparticle_minus_simplex": 0.000128,
        "simplex_as_neighbour": -0.0173,
        "rank_of_simplex": -0.0147,
        "score_of_simplex": -0.113,
        "pmi": -0.00116,
        "chi_squared": 0.00717,
        "log_likelihood": 0.00922,
        "contexts_like_simplex": 0.17,
        "topic_like_simplex": 0.0659,
        "in_wordnet": -0.0852,
        "gloss_like_simplex": 0.396,
        "physical_senses": 0.0313,
        "simplex_of_motion": 0.0492,
        "tangible_arguments": 0.216,
        "frequency": 0.00356,
    },
    "verb_object": {
        "constant": 0.607,
        "pmi": 0.0177,
        "chi_squared": 0.000397,
        "log_likelihood": 0.000721,
        "distributional": 0.302,
        "wordnet_types": -0.17,
        "tree_cut": -0.0284,
        "resnik": 0.406,
        "baldwin": 0.818,
        "lin": 0.00618,
        "variants": 0.17,
        "second": 0.169,
        "topical_first": -0.237,
        "topical_second": -0.124,
        "frequency": -0.0788,
    },
    "compound": {
        "constant": 0.0951,
        "first": 0.168,
        "second": 0.17,
        "additive": 0.271,
        "multiplicative": 0.0228,
        "refined": 0.0664,
        "topical_first": 0.239,
        "topical_second": 0.143,
        "pmi": -0.0159,
        "chi_squared": -0.00149,
        "log_likelihood": 0.00718,
        "frequency": 0.0286,
    },
}
"""Ridge regressions on the public ratings, scaled to run from 0 to 1. `polyseme evaluate` fits them again."""

_LOGARITHMIC = ("frequency", "rank_of_simplex", "chi_squared", "log_likelihood")
_ROOTED = ("distributional", "wordnet_types", "tree_cut", "resnik")


def predictors(measures: Mapping[str, float]) -> dict[str, float]:
    """The measures, with the skewed ones evened out."""
    return {
        name: math.log1p(max(value, 0)) if name in _LOGARITHMIC else math.sqrt(value) if name in _ROOTED else value
        for name, value in measures.items()
    }


def literalness(kind: PhraseKind, measures: Mapping[str, float]) -> float:
    values = predictors(measures) | {"constant": 1}
    return sum(weight * values.get(name, 0) for name, weight in WEIGHTS[kind].items())
