"""Words in context: whether two uses share a sense (WiC), and ranking substitutes."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from polyseme.api import Api
from polyseme.schema.options import EncoderName
from polyseme.store.fitted import read_constants
from polyseme_app.evaluation.sets import Fields, percent


def evaluate_pairs(api: Api, pairs: list[Fields], encoder: EncoderName) -> list[Fields]:
    rows, same = api.similarity(pairs, encoder=encoder).results, np.array([pair["same"] for pair in pairs])
    threshold = read_constants().encoders[encoder].cosine_threshold
    predictions = {
        "same_sense over 0.5": [(row.same_sense or 0) > 0.5 for row in rows],
        f"compact cosine over {threshold}": [(row.score or 0) > threshold for row in rows],
    }
    return [
        {"system": name, "pairs": len(pairs), "accuracy": percent(np.mean(same == said))}
        for name, said in predictions.items()
    ]


def generalised_average_precision(ranked: Sequence[str], gold: Mapping[str, int]) -> float:
    """Kishida (2005): the mean gold weight down to each right answer, summed, over the same for the best ranking."""

    def summed(weights: Sequence[int]) -> float:
        return float((np.cumsum(weights) / np.arange(1, len(weights) + 1))[np.array(weights) > 0].sum())

    return summed([gold.get(word, 0) for word in ranked]) / summed(sorted(gold.values(), reverse=True))


def evaluate_substitutes(api: Api, instances: list[Fields], encoder: EncoderName) -> list[Fields]:
    scores: dict[str, list[float]] = {}
    for instance, row in zip(instances, api.substitutes(instances, encoder=encoder), strict=True):
        ranked = [substitute.word for substitute in row.substitutes]
        scores.setdefault(instance.get("split", "all"), []).append(
            generalised_average_precision(ranked, instance["gold"])
        )
    return [{"split": split, "instances": len(own), "gap": percent(fmean(own))} for split, own in scores.items()]
