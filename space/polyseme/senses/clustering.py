"""Word sense discrimination: from instances to clusters with their keywords and examples."""

import numpy as np

from polyseme.arrays import rounded
from polyseme.batches import Batch, Reading
from polyseme.errors import InputError
from polyseme.requests import ClusterRequest
from polyseme.results import Cluster, Clustering, Example
from polyseme.senses.agreement import cluster_scores
from polyseme.senses.design import Design
from polyseme.senses.grouping import group
from polyseme.senses.keywords import context_words, keywords
from polyseme.senses.recipes import CLUSTER_METHODS
from polyseme.vectors.description import Description, Features

_EXAMPLES = 3


def cluster(reading: Reading, request: ClusterRequest) -> Clustering:
    _check_k(request, reading.size)
    method = CLUSTER_METHODS[request.method]
    items: list[Example] = []
    parts, words, senses = [], [], []
    for batch in reading.batches(single=True, reach=method.reach):
        parts.append(Description(batch.contexts, method.recipe, request.clues or method.clues).features)
        items += map(Example, *batch.row_fields(), _sentences(batch))
        words += context_words(batch.contexts)
        senses += [batch.instances[target.text].senses for target in batch.contexts.targets]
    _check_k(request, len(items))

    features = Features.stack(parts)
    parts.clear()
    if request.method == "blend":
        # What all uses of a word share says nothing about its senses.
        np.subtract(features.dense, features.dense.mean(axis=0), out=features.dense)
    keys, counts = np.unique(features.keys, return_counts=True)
    labels, typicality, points = group(Design(features.dense, features.named(keys[counts > 1])), request.k)

    answer = Clustering([None] * reading.size, [], [None] * reading.size, None, reading.errors)
    for item, label, (x, y) in zip(items, labels.tolist(), rounded(points), strict=True):
        answer.labels[item.instance], answer.points[item.instance] = label, (x, y)
    for label, telling in enumerate(keywords(words, labels)):
        members = np.flatnonzero(labels == label)
        typical = members[np.argsort(-typicality[members], kind="stable")[:_EXAMPLES]]
        answer.clusters.append(Cluster(label, len(members), telling, [items[at] for at in typical]))
    if labelled := [at for at, given in enumerate(senses) if given]:
        answer.scores = cluster_scores([senses[at][0] for at in labelled], labels[labelled])
    return answer


def _check_k(request: ClusterRequest, instances: int) -> None:
    if not instances:
        raise InputError(
            "no_instances", "There is no instance to cluster. Give at least one that has its word."
        )
    if request.k != "auto" and request.k > instances:
        detail = (
            f'k is {request.k}, but there are {instances} instances. Give a k up to {instances}, or "auto".'
        )
        raise InputError("k_too_large", detail)


def _sentences(batch: Batch) -> list[str]:
    tokens = batch.contexts.scene.tokens
    first, end = batch.contexts.sentence_limits
    spans = zip(batch.contexts.text, tokens.starts[first], tokens.ends[end - 1], strict=True)
    return [tokens.texts[text][start:stop] for text, start, stop in spans]
