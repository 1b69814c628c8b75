"""Coarse senses: each entry's senses in the groups that a learner's dictionary would make.

The groups of some 1,300 common words are written in a data file. For the rest, a logistic regression learns from those
how likely two senses are to share a group, and average linkage joins the likely ones (after Snow et al. 2007).
"""

import hashlib
from collections.abc import Mapping
from functools import cached_property

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Array, Floats, Ints, ranges, unit
from polyseme.core.tables import Table
from polyseme.encoders.inventory import SenseInventory
from polyseme.store import hdf5
from polyseme.store.folders import BUNDLED
from polyseme.wordnet.compilation import LETTERS
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.glosses import RINGS

WRITTEN = BUNDLED / "sense-groups.txt"

# By cross-validation over the written words, this is the best that leaves over half as many groups as senses.
_LEAST_PROBABILITY = 0.35
_PAIRS_AT_ONCE = 8_000
_SYNSETS_HASHED = 1_000


class SenseGroups:
    """The groups are derived into the cache on first use."""

    def __init__(self, inventory: SenseInventory) -> None:
        self._inventory = inventory

    def of(self, senses: Ints) -> Ints:
        """For each sense, the first of its group. One that WordNet 3.0 lacks is a group by itself."""
        firsts = self._firsts
        return np.where(senses < len(firsts), firsts.take(senses, mode="clip"), senses)

    @cached_property
    def _firsts(self) -> Ints:
        inventory, cache = self._inventory, self._inventory.wordnet.cache
        digest = hashlib.sha256(WRITTEN.read_bytes() + inventory.vectors.codes[:_SYNSETS_HASHED].tobytes())

        def derive() -> dict[str, Array]:
            wordnet = inventory.wordnet.original
            written = written_groups(wordnet)
            firsts = predicted_groups(wordnet, inventory.vectors, inventory.glosses, written)
            firsts[list(written)] = list(written.values())
            return {"firsts": firsts}

        return hdf5.derived(cache / f"sense-groups-v1-{digest.hexdigest()[:16]}.h5", derive)["firsts"]


def written_groups(wordnet: WordNet) -> dict[int, int]:
    """For each sense of a word in the data file, the first of its group."""
    firsts: dict[int, int] = {}
    for line in WRITTEN.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            word, *groups = line.split()
            lemma, _, letter = word.rpartition(".")
            senses = wordnet.senses(wordnet.entry_numbers[f"{letter} {lemma}"])
            firsts.update(zip(senses, senses, strict=True))
            for group in groups:
                members = [senses[int(number) - 1] for number in group.split(",")]
                firsts.update(dict.fromkeys(members, min(members)))
    return firsts


def predicted_groups(wordnet: WordNet, vectors: Table, glosses: Table, written: Mapping[int, int]) -> Ints:
    """For every sense, the first of its group, by a model that learns from `written`."""
    # These take half a second to import, which a warm cache should not wait for.
    from scipy.cluster.hierarchy import fcluster, linkage
    from sklearn.linear_model import LogisticRegression

    senses, entries = np.arange(len(wordnet.synsets)), wordnet.entry_of_sense
    # Every two senses of an entry, in the order of a condensed distance matrix.
    first, second = ranges(senses + 1, wordnet.entry_bounds[entries + 1])
    features, sizes = _pair_features(wordnet, vectors, glosses, first, second), np.diff(wordnet.entry_bounds)
    gold = np.full(len(senses), -1)
    gold[list(written)] = list(written.values())
    known = gold[first] >= 0
    # Each sense counts alike, or "break" and "make" would decide everything.
    model = LogisticRegression(C=10, solver="newton-cholesky").fit(
        features[known], (gold[first] == gold[second])[known], 1 / (sizes[entries[first[known]]] - 1)
    )
    distances, widest = model.predict_proba(features)[:, 0], 1 - _LEAST_PROBABILITY
    bounds, firsts = first.searchsorted(wordnet.entry_bounds), senses.copy()
    for entry in np.unique(entries[first[distances <= widest]]).tolist():
        labels = fcluster(linkage(distances[bounds[entry] : bounds[entry + 1]], "average"), widest, "distance")
        firsts[wordnet.senses(entry)] = wordnet.entry_bounds[entry] + (labels[:, None] == labels).argmax(axis=1)
    return firsts


def _pair_features(wordnet: WordNet, vectors: Table, glosses: Table, first: Ints, second: Ints) -> Floats:
    """A row for each pair of senses of one entry."""
    entry, sizes = wordnet.entry_of_sense[first], np.diff(wordnet.entry_bounds)
    a, b, count = wordnet.synsets[first], wordnet.synsets[second], len(wordnet.names)
    centre = vectors.codes[:count].mean(axis=0, dtype=np.float64).astype(np.float32) * np.float32(vectors.step)

    def cosines(part: slice) -> Floats:
        own, place = np.unique(entry[part], return_inverse=True)
        owner, senses = ranges(wordnet.entry_bounds[own], wordnet.entry_bounds[own + 1])
        means = np.add.reduceat(vectors[wordnet.synsets[senses]], owner.searchsorted(np.arange(len(own))))
        # Some of what two senses share is only the word, which all its senses have.
        origins = (centre, (centre + (means / sizes[own, None])[place]) / 2)
        by_vector = [(unit(vectors[a[part]] - at) * unit(vectors[b[part]] - at)).sum(axis=1) for at in origins]
        by_ring = (glosses[a[part]] * glosses[b[part]]).reshape(len(place), RINGS, -1).sum(axis=2)
        return np.column_stack([*by_vector, by_ring])

    def are_linked(kinds: str) -> Array:
        links = wordnet.links(kinds) + sparse.eye_array(count, format="csr")
        return np.asarray((links[a] * links[b]).sum(axis=1) > 0)

    return np.column_stack(
        [
            np.concatenate([cosines(slice(at, at + _PAIRS_AT_ONCE)) for at in range(0, len(a), _PAIRS_AT_ONCE)]),
            # By a derived word, and by WordNet's own groups of verbs.
            *map(are_linked, ("+\\", "$")),
            wordnet.are_people(a) | wordnet.are_people(b),
            wordnet.letters[entry] == LETTERS.index("v"),
            np.log(sizes[entry]),
        ]
    )
