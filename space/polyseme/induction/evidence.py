"""What the encoder makes of each use, by which clusters are counted and named."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Floats, Ints, Mask, unit
from polyseme.encoders.coarse import SenseGroups
from polyseme.encoders.inventory import SenseInventory
from polyseme.features.dense_blocks import wide
from polyseme.features.sense_blocks import SenseDistributions
from polyseme.text.word_shapes import IN_LOWER_TEXT, LOWER

# An added sense wins some of its word's uses in any corpus, such as "match fixing" for a match on a dating app.
# Those mistakes are alike, so they would pass for a cluster.
_ADDED_SENSE_ODDS = 0.25


@dataclass(frozen=True)
class Evidence:
    """Each field has a row for each use, and `probabilities` a column for each sense of the inventory.

    `vectors` are the encoder's, and `topics` are of the words around. Both have length 1.
    """

    inventory: SenseInventory
    groups: SenseGroups
    probabilities: sparse.csr_array
    vectors: Floats
    topics: Floats
    is_capitalised: Mask

    def __getitem__(self, rows: Ints | Mask) -> "Evidence":
        own = (self.probabilities[rows], self.vectors[rows], self.topics[rows], self.is_capitalised[rows])
        return Evidence(self.inventory, self.groups, *own)

    @cached_property
    def added(self) -> Floats:
        """Each use's probability of a sense that was added to WordNet."""
        return np.asarray(self.probabilities[:, len(self.inventory.wordnet.original.synsets) :].sum(axis=1))

    def coarse(self, most: int) -> Floats:
        """The probability of each of the likeliest coarse senses and, last, of anything else, such as a name.

        The people in WordNet count as names, since the encoder takes any namesake for one of them.
        """
        found = self.probabilities.tocoo()
        kept = ~self.inventory.wordnet.are_people(self.inventory.wordnet.synsets[found.col])
        groups, column = np.unique(self.groups.of(found.col[kept]), return_inverse=True)
        table = sparse.csc_array((found.data[kept], (found.row[kept], column)), (len(self.vectors), len(groups)))
        likeliest = table[:, np.argsort(-table.sum(axis=0), kind="stable")[:most]].toarray()
        return np.column_stack([likeliest, np.maximum(1 - likeliest.sum(axis=1), 0)])


def evidence_of(found: SenseDistributions) -> Evidence:
    inventory, contexts = found.inventory, found.contexts
    shape = (len(contexts), len(inventory.wordnet.synsets))
    return Evidence(
        inventory,
        SenseGroups(inventory),
        sparse.csr_array((_discounted(found), (found.target, found.senses)), shape),
        unit(found.scores.encoding.vectors),
        wide(contexts)[0].vectors,
        ~np.isin(contexts.parsed.shapes[contexts.head], (LOWER, IN_LOWER_TEXT)),
    )


def _discounted(found: SenseDistributions) -> Floats:
    """The probabilities, with lower odds for added senses that are not names."""
    wordnet = found.inventory.wordnet
    is_doubtful = (found.senses >= len(wordnet.original.synsets)) & ~wordnet.individuals[found.synsets]
    removed = found.probabilities * is_doubtful * (1 - _ADDED_SENSE_ODDS)
    return np.asarray((found.probabilities - removed) / (1 - np.bincount(found.target, removed)[found.target]))


def joined_evidence(parts: Sequence[Evidence]) -> Evidence:
    return Evidence(
        parts[0].inventory,
        parts[0].groups,
        sparse.vstack([part.probabilities for part in parts], format="csr"),
        np.concatenate([part.vectors for part in parts]),
        np.concatenate([part.topics for part in parts]),
        np.concatenate([part.is_capitalised for part in parts]),
    )
