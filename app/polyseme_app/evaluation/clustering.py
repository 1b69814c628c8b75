"""Word sense induction: cluster each word's instances, and take the mean of each score over words."""

from collections import Counter
from dataclasses import fields
from pathlib import Path
from statistics import fmean
from typing import Literal

from polyseme.api import Api
from polyseme.errors import InputError
from polyseme.files.lexical_samples import for_training, read_senseval
from polyseme.schema.instances import Instance
from polyseme.schema.options import ClusterMethod, EncoderName
from polyseme.schema.results import Agreement
from polyseme.schema.validation import checked
from polyseme_app.evaluation.sets import Fields, by_word, percent, read_json_lines, tracked


def evaluate_clustering(
    api: Api,
    path: Path,
    *,
    method: ClusterMethod,
    k: int | Literal["auto", "true"],
    encoder: EncoderName,
    one_sense: bool = False,
) -> list[Fields]:
    if path.suffix.lower() == ".xml":
        key = path.with_suffix(".key")
        instances = for_training(read_senseval(path, key if key.exists() else None))
    else:
        instances = read_json_lines(path)
    scores: dict[str, list[Agreement]] = {method: [], "one_cluster": [], "random": []}
    counts = []
    for group in tracked(by_word(instances), "Clustering"):
        labels = [checked(Instance, instance).senses[:1] for instance in group]
        senses = Counter(label for first in labels for label in first)
        if one_sense and senses:
            senses = Counter(dict(senses.most_common(1)))
            group = [instance for instance, first in zip(group, labels, strict=True) if first == list(senses)]
        clusters: int | Literal["auto"] = max(len(senses), 1) if k == "true" else k
        clusters = min(clusters, len(group)) if isinstance(clusters, int) else clusters
        answer = api.cluster(group, method=method, k=clusters, encoder=encoder)
        if answer.scores is None:
            raise InputError("invalid_file", f"{path} has a word with no labelled instance. Give each a label.")
        counts.append(len(answer.clusters))
        for system, score in {method: answer.scores, **answer.scores.baselines}.items():
            scores[system].append(score)
    if not counts:
        raise InputError("invalid_file", f"{path} has no labels. Put its answers in {path.with_suffix('.key')}.")
    rows: list[Fields] = []
    for system, words in scores.items():
        means = {field.name: fmean(getattr(word, field.name) for word in words) for field in fields(Agreement)}
        means["geometric_mean"] = (means["v_measure"] * means["paired_f"]) ** 0.5
        rows.append({"system": system, "words": len(counts)} | {name: percent(mean) for name, mean in means.items()})
    rows[0] |= {"clusters": round(fmean(counts), 1), "left_whole": percent(counts.count(1) / len(counts))}
    return rows
