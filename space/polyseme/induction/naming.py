"""Naming clusters after WordNet's senses, where their uses support that."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Ints
from polyseme.induction.evidence import Evidence

_LEAST_SUPPORT = 0.5
_LEAST_VOTERS = 2 / 3
_LEAST_SHARE_WITH_FULL_NAME = 0.1


class ClusterName(NamedTuple):
    """`stem` is what the cluster's label is made from."""

    name: str | None = None
    definition: str | None = None
    stem: str | None = None


def cluster_names(
    members: Sequence[Ints], evidence: Evidence, words: Sequence[Collection[str]], *, distinct: bool
) -> list[ClusterName]:
    """`words` are those around each use. If the clusters are `distinct` senses, only one can bear a sense's name."""
    inventory, wordnet = evidence.inventory, evidence.inventory.wordnet
    names: list[ClusterName] = []
    claims: dict[int, list[tuple[float, int]]] = {}
    for at, rows in enumerate(members):
        own = evidence[rows]
        sense = _supported_sense(own, [words[row] for row in rows.tolist()])
        names.append(ClusterName(stem="name" if own.is_capitalised.mean() > _LEAST_SUPPORT else None))
        if sense is not None:
            synset = wordnet.synsets.item(sense)
            fit = float(own.vectors.mean(axis=0) @ inventory.vectors[wordnet.nearest.item(synset)])
            claims.setdefault(synset, []).append((fit, at))
    for synset, own_claims in claims.items():
        for _, at in [max(own_claims)] if distinct else own_claims:
            names[at] = ClusterName(wordnet.names[synset], wordnet.definitions[synset], wordnet.names[synset])
    return names


def _supported_sense(evidence: Evidence, words: Sequence[Collection[str]]) -> int | None:
    """The likeliest sense of the coarse sense that has over half of a cluster's probability, if one has."""
    wordnet, totals = evidence.inventory.wordnet, evidence.probabilities.sum(axis=0)
    senses = np.flatnonzero(totals)
    groups = np.unique(evidence.groups.of(senses), return_inverse=True)[1]
    support = np.bincount(groups, totals[senses], minlength=1)
    # Names have no sense, and "Deutsche Bank" does not count against the money bank unless most uses are such.
    if support.max() <= _LEAST_SUPPORT * max(support.sum(), _LEAST_VOTERS * len(words)):
        return None
    sense = int(senses[np.where(groups == support.argmax(), totals[senses], 0).argmax()])
    if wordnet.are_people(synset := wordnet.synsets[sense]):
        # It is Margaret Court only if some of the uses say "Margaret".
        parts = set(" ".join(wordnet.synonyms(synset)).lower().split()) - {wordnet.reading(sense)[0]}
        if parts and np.mean([not parts.isdisjoint(own) for own in words]) < _LEAST_SHARE_WITH_FULL_NAME:
            return None
    return sense


def distinct_labels(stems: Sequence[str | None]) -> list[str]:
    """Labels are for training, so two clusters must not share one.

    >>> distinct_labels(["crane.n.04", None, "crane.n.04"])
    ['crane.n.04', 'sense 2', 'crane.n.04 2']
    """
    labels, seen = [], Counter[str]()
    for number, given in enumerate(stems, 1):
        seen[stem := given or f"sense {number}"] += 1
        labels.append(stem if seen[stem] == 1 else f"{stem} {seen[stem]}")
    return labels
