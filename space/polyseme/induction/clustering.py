"""Word sense discrimination: from instances to clusters with their keywords and examples."""

from collections import defaultdict

import numpy as np

from polyseme.core.arrays import rounded
from polyseme.engine.batches import Batch, Reading
from polyseme.errors import InputError
from polyseme.features.design import DesignMatrix, design_of
from polyseme.features.extractor import Describing
from polyseme.features.recipes import CHOSEN_CLUES_BLOCKS, CLUSTER_METHODS, CLUSTER_SENSE_BLOCKS, CLUSTER_SENSE_SHARE
from polyseme.induction.agreement import cluster_scores
from polyseme.induction.choosing_k import by_silhouette, by_spread
from polyseme.induction.keywords import context_words, keywords
from polyseme.induction.linkage import SAMPLE, group
from polyseme.schema.instances import label_key
from polyseme.schema.requests import ClusterRequest
from polyseme.schema.results import Cluster, Clustering, Example

_EXAMPLES = 3


def cluster(reading: Reading, describe: Describing, request: ClusterRequest) -> Clustering:
    _check_k(request, reading.size)
    method = CLUSTER_METHODS[request.method]
    is_blend = request.method == "blend"
    recipe = {**method.recipe, **(CHOSEN_CLUES_BLOCKS if is_blend and request.clues else {})}
    items: list[Example] = []
    beliefs: list[dict[int, float]] = []
    parts, sense_parts, words, senses = [], [], [], []
    for batch in reading.batches(single=True, reach=method.reach):
        judged = describe.sense_blocks(batch)
        parts.append(describe(batch, recipe, request.clues or method.clues, judged).features)
        if is_blend and judged:
            sense_parts.append(describe(batch, CLUSTER_SENSE_BLOCKS, method.clues, judged).features)
        beliefs += judged.beliefs() if judged else [{}] * len(batch.contexts)
        items += map(Example, *batch.row_fields(), _sentences(batch))
        words += context_words(batch.contexts)
        senses += [batch.instances[target.instance].senses for target in batch.contexts.targets]
    _check_k(request, len(items))

    design, contexts = design_of(parts, centred=is_blend), None
    if sense_parts:
        shares = (1 - CLUSTER_SENSE_SHARE) ** 0.5, CLUSTER_SENSE_SHARE**0.5
        dense = np.hstack([design.dense * shares[0], design_of(sense_parts, centred=True).dense * shares[1]])
        design, contexts = DesignMatrix(dense, design.named[:, :0]), design
    auto = by_spread if contexts else by_silhouette
    labels, typicality, points = group(design, auto if request.k == "auto" else request.k, contexts)

    answer = Clustering([None] * reading.size, [], [None] * reading.size, None, reading.errors)
    for item, label, (x, y) in zip(items, labels.tolist(), rounded(points), strict=True):
        answer.labels[item.instance], answer.points[item.instance] = label, (x, y)
    for label, telling in enumerate(keywords(words, labels)):
        members = np.flatnonzero(labels == label)
        typical = members[np.argsort(-typicality[members], kind="stable")[:_EXAMPLES]]
        name, definition = _nearest_sense([beliefs[at] for at in members], describe)
        answer.clusters.append(Cluster(label, len(members), name, definition, telling, [items[at] for at in typical]))
    if labelled := [at for at, given in enumerate(senses) if given]:
        answer.scores = cluster_scores([label_key(senses[at][0]) for at in labelled], labels[labelled])
    return answer


def _nearest_sense(beliefs: list[dict[int, float]], describe: Describing) -> tuple[str | None, str | None]:
    """The name and definition of the synset that a cluster's members are likeliest to have."""
    totals: defaultdict[int, float] = defaultdict(float)
    for belief in beliefs:
        for synset, probability in belief.items():
            totals[synset] += probability
    # Most of a cluster may be a name, which has no sense.
    if not describe.all_words or sum(totals.values()) < len(beliefs) / 2:
        return None, None
    wordnet, nearest = describe.all_words().wordnet, max(totals, key=totals.__getitem__)
    return wordnet.names[nearest], wordnet.definitions[nearest]


def _check_k(request: ClusterRequest, instances: int) -> None:
    if not instances:
        raise InputError("no_instances", "There is no instance to cluster. Give at least one that has its word.")
    if request.k != "auto" and request.k > instances:
        detail = f'k is {request.k}, but there are {instances} instances. Give a k up to {instances}, or "auto".'
        raise InputError("k_too_large", detail)
    if request.k != "auto" and request.k > SAMPLE:
        raise InputError("k_too_large", f'k is {request.k}, and the limit is {SAMPLE}. Give a smaller k, or "auto".')


def _sentences(batch: Batch) -> list[str]:
    tokens = batch.contexts.parsed.tokens
    first, end = batch.contexts.sentence_limits
    spans = zip(batch.contexts.text, tokens.starts[first], tokens.ends[end - 1], strict=True)
    return [tokens.texts[text][start:stop] for text, start, stop in spans]
