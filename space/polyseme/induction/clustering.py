"""Word sense discrimination: from instances to clusters with their names, keywords, collocations and examples."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Literal, TypeVar

import numpy as np

from polyseme.core.arrays import Ints, rounded
from polyseme.errors import InputError
from polyseme.features.design import design_matrix
from polyseme.features.extractor import FeatureExtractor
from polyseme.features.recipes import CHOSEN_CLUES_BLOCKS, CONTEXT_BLEND, cluster_method
from polyseme.induction.agreement import cluster_scores
from polyseme.induction.choosing_k import CutRule, by_senses, by_silhouette
from polyseme.induction.divergence import GroupTable, group_table
from polyseme.induction.keywords import keywords
from polyseme.induction.linkage import SAMPLE, Grouping, group, sample_of
from polyseme.induction.naming import ClusterName, cluster_names, distinct_labels
from polyseme.induction.uses import Uses, read_uses
from polyseme.lexicon.collocations import sketches_of_partners
from polyseme.schema.instances import label_key
from polyseme.schema.options import ClueOptions, ClusterMethod
from polyseme.schema.results import Cluster, Clustering, ClusterScores
from polyseme.text.batch import Batch

Value = TypeVar("Value")
K = int | Literal["auto", "labels"]

_EXAMPLES = 3
_COLLOCATES = 8


def cluster(
    batches: Iterable[Batch],
    extractor: FeatureExtractor,
    *,
    size: int,
    k: K,
    method: ClusterMethod,
    clues: ClueOptions | None,
    groups: Mapping[int, str],
) -> Clustering:
    """`size` is the number of instances, counting any that were skipped. `groups` is by an instance's position."""
    _check_k(k, size)
    constants, is_blend = extractor.constants, method == "blend"
    chosen = CONTEXT_BLEND if is_blend and not extractor.encoder else cluster_method(method, constants)
    recipe = {**chosen.recipe, **(CHOSEN_CLUES_BLOCKS if is_blend and clues else {})}
    uses = read_uses(batches, extractor, recipe, clues or chosen.clues)
    _check_k(k, len(uses.examples))

    evidence = uses.evidence if is_blend else None
    design = design_matrix(uses.features, centred=is_blend and not evidence, least_count=1 if evidence else 2)
    rule: int | CutRule | Ints = k if isinstance(k, int) else by_silhouette
    if k == "labels":
        rule = _given_clusters(uses)
    elif k == "auto" and evidence:
        rule = partial(by_senses, evidence[sample_of(len(design))], constants.choosing_k["least_distance"])
    found = group(design, rule)
    table = group_table([groups.get(use.instance) for use in uses.examples], found.labels)

    def by_instance(values: Iterable[Value]) -> list[Value | None]:
        given = dict(zip((use.instance for use in uses.examples), values, strict=True))
        return [given.get(at) for at in range(size)]

    return Clustering(
        by_instance(found.labels.tolist()),
        _described(uses, found, table, k),
        by_instance((x, y) for x, y in rounded(found.points).tolist()),
        None if k == "labels" else _scores(uses, found.labels),
        [],
        by_instance(uses.lines),
        by_instance(rounded(found.typicality).tolist()),
        table.sizes(),
        *table.widest_divergence(),
    )


def _described(uses: Uses, found: Grouping, table: GroupTable, k: K) -> list[Cluster]:
    members = [np.flatnonzero(found.labels == label) for label in range(found.labels.max() + 1)]
    names = [ClusterName()] * len(members)
    if uses.evidence:
        names = cluster_names(members, uses.evidence, uses.words, distinct=k == "auto")
    labels = distinct_labels([uses.labels[own[0]] for own in members] if k == "labels" else [n.stem for n in names])
    telling = keywords(uses.words, found.labels)
    sketches = sketches_of_partners(uses.partners, found.labels, len(members), _COLLOCATES)
    return [
        Cluster(
            id=at,
            size=len(own),
            name=names[at].name,
            definition=names[at].definition,
            keywords=telling[at],
            examples=[uses.examples[use] for use in own[np.argsort(-found.typicality[own], kind="stable")[:_EXAMPLES]]],
            label=labels[at],
            collocations=sketches[at],
            groups=table.sizes(at),
        )
        for at, own in enumerate(members)
    ]


def _given_clusters(uses: Uses) -> Ints:
    names, numbers = np.unique([label_key(label or "") for label in uses.labels], return_inverse=True)
    if len(names) > SAMPLE:
        raise InputError("k_too_large", f"There are {len(names)} labels, and the limit is {SAMPLE}. Give fewer.")
    return numbers


def _scores(uses: Uses, clusters: Ints) -> ClusterScores | None:
    given = {at: label_key(label) for at, label in enumerate(uses.labels) if label}
    return cluster_scores(list(given.values()), clusters[list(given)]) if given else None


def _check_k(k: K, instances: int) -> None:
    if not instances:
        raise InputError("no_instances", "There is no instance to cluster. Give at least one that has its word.")
    if isinstance(k, int) and k > instances:
        detail = f'k is {k}, but there are {instances} instances. Give a k up to {instances}, or "auto".'
        raise InputError("k_too_large", detail)
    if isinstance(k, int) and k > SAMPLE:
        raise InputError("k_too_large", f'k is {k}, and the limit is {SAMPLE}. Give a smaller k, or "auto".')
