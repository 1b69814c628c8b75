"""Tables III, IV and V of Akkaya, Wiebe and Mihalcea (2012), by the paper's protocol.

The Senseval sets are pooled. Settings are chosen on a random quarter of the words, and compared on the rest.
Each word is parsed once for all settings, so this works below the API.
"""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import ttest_rel
from sklearn.model_selection import KFold

from polyseme.engine.resources import Resources
from polyseme.features.dense_blocks import AVERAGING_REACH
from polyseme.features.design import DesignMatrix, design_matrix
from polyseme.features.recipes import Method, classifier_method, cluster_method
from polyseme.files.lexical_samples import for_training, read_senseval
from polyseme.induction.agreement import agreement
from polyseme.induction.linkage import group
from polyseme.schema.options import SCORING_FILTERS, ClueOptions, ClusterMethod, FeatureSet
from polyseme.schema.requests import InstancesRequest
from polyseme.tagging.supervised.ridge import PENALTY
from polyseme.text.batch import Batch
from polyseme_app.evaluation.sets import Fields, by_word, percent, tracked

_CLUSTERS = 7
_FOLDS = 10
_OTHER_FEATURES: tuple[FeatureSet, ...] = ("brown_clusters", "type_averaging", "type_vector", "none")
_FILTERS: dict[str, dict[str, Any]] = {
    **{name: {"filter": name} for name in ("none", "content", "nostop")},
    **{f"{name}_{top}": {"filter": name, "top": top} for name in SCORING_FILTERS for top in (1, 2, 3, "weighted")},
}
SETTINGS = {
    (length, name): ClueOptions(max_path=length, **options)
    for length in (1, 2, 3, 4)
    for name, options in _FILTERS.items()
}


class Word:
    def __init__(self, resources: Resources, instances: list[Fields]) -> None:
        self._extractor, self._constants = resources.extractors["fast"], resources.constants.encoders["fast"]
        stream = resources.reader.stream(InstancesRequest.model_validate({"instances": instances}))
        self._batches: list[Batch] = list(stream.batches(single=True, reach=AVERAGING_REACH))
        labels = sorted({label for instance in instances for label in instance["labels"]})
        self._is_right = np.array([[label in instance["labels"] for label in labels] for instance in instances])
        self._senses = np.array([labels.index(instance["labels"][0]) for instance in instances])

    def purity(self, method: ClusterMethod, clues: ClueOptions | None = None) -> float:
        design = self._design(cluster_method(method, self._constants), clues, centred=False)
        return agreement(self._senses, group(design, min(_CLUSTERS, len(design))).labels).purity

    def one_cluster(self) -> float:
        return agreement(self._senses, np.zeros_like(self._senses)).purity

    def accuracy(self, features: FeatureSet, clues: ClueOptions | None = None) -> float:
        """By 10-fold cross-validation of the product's learner, whose Gram matrix serves every fold."""
        gram, right = self._design(classifier_method(features, self._constants), clues, centred=True).gram() + 1, 0
        for train, test in KFold(min(_FOLDS, len(gram)), shuffle=True, random_state=0).split(gram):
            coefficients = np.linalg.solve(
                gram[np.ix_(train, train)] + PENALTY * np.eye(len(train)), self._is_right[train]
            )
            right += self._is_right[test, (gram[np.ix_(test, train)] @ coefficients).argmax(axis=1)].sum()
        return right / len(gram)

    def _design(self, method: Method, clues: ClueOptions | None, *, centred: bool) -> DesignMatrix:
        parts = [
            self._extractor.extract(batch, method.recipe, clues or method.clues).features for batch in self._batches
        ]
        return design_matrix(parts, centred=centred)


def paper_tables(resources: Resources, folders: Sequence[Path]) -> list[list[Fields]]:
    """Table III, IV and V. Scores are means over words, and each t-test pairs a system's words with the first's."""
    words = [
        word
        for folder in folders
        for word in by_word(
            for_training(
                [*read_senseval(folder / "train.xml"), *read_senseval(folder / "test.xml", folder / "test.key")]
            )
        )
    ]
    random.Random(0).shuffle(words)
    development = max(len(words) // 4, 1)
    purities, accuracies = [], []
    for at, instances in enumerate(tracked(words, "Every setting")):
        word = Word(resources, instances)
        purities.append([word.purity("token_averaging", clues) for clues in SETTINGS.values()])
        if at < development:
            accuracies.append([word.accuracy("token_vector", clues) for clues in SETTINGS.values()])
    for_clustering, for_expansion = (
        list(SETTINGS)[np.mean(scores[:development], axis=0).argmax()] for scores in (purities, accuracies)
    )

    clustering: dict[str, Callable[[Word], float]] = {
        _named("token_averaging", for_clustering): lambda word: word.purity(
            "token_averaging", SETTINGS[for_clustering]
        ),
        "type_averaging": lambda word: word.purity("type_averaging"),
        "local_features": lambda word: word.purity("local_features"),
        "one cluster": Word.one_cluster,
    }
    expansion: dict[str, Callable[[Word], float]] = {
        _named("token_vector", for_expansion): lambda word: word.accuracy("token_vector", SETTINGS[for_expansion]),
        **{name: partial(Word.accuracy, features=name) for name in _OTHER_FEATURES},
    }
    scores: dict[str, list[float]] = {}
    for instances in tracked(words[development:], "Comparing"):
        word = Word(resources, instances)
        for table, systems in (("IV", clustering), ("V", expansion)):
            for system, score in systems.items():
                scores.setdefault(f"{table} {system}", []).append(score(word))
    means = dict(zip(SETTINGS, np.mean(purities, axis=0), strict=True))
    third = [
        {"table": "III", "max_path": n} | {name: percent(means[n, name]) for name in _FILTERS} for n in (1, 2, 3, 4)
    ]
    return [third, _compared("IV", "purity", clustering, scores), _compared("V", "accuracy", expansion, scores)]


def _named(system: str, setting: tuple[int, str]) -> str:
    return f"{system} ({setting[1]}, paths to {setting[0]})"


def _compared(table: str, measure: str, systems: Iterable[str], scores: dict[str, list[float]]) -> list[Fields]:
    rows: list[Fields] = []
    columns = {system: np.array(scores[f"{table} {system}"]) for system in systems}
    first = next(iter(columns.values()))
    for system, own in columns.items():
        chance = float(f"{ttest_rel(first, own).pvalue:.2g}") if np.ptp(first - own) > 1e-12 else None
        rows.append({"table": table, "system": system, measure: percent(own.mean()), "p": chance})
    return rows
