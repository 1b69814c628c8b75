"""What every model of selectional preference gives: classes of noun, each with a probability."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Floats, Ints, owners


class NounClasses(NamedTuple):
    """Classes of a verb's nouns. `names` are synsets or, in the distributional model, the numbers of nouns.

    `holds` and `claims` have a row for each class and a column for each noun. The first marks every noun in a
    class, and the second those whose counts go to its probability.
    """

    names: Ints
    probabilities: Floats
    holds: sparse.csr_array
    claims: sparse.csr_array


class Preference(NamedTuple):
    """The nouns that a verb takes in one relation, how often it takes each, and their classes."""

    nouns: Ints
    counts: Ints
    classes: NounClasses

    def strengths(self) -> Floats:
        """For each noun, the highest probability of a class that holds it."""
        holds, strengths = self.classes.holds, np.zeros(len(self.nouns))
        np.maximum.at(strengths, holds.indices, self.classes.probabilities[owners(holds.indptr)] * (holds.data != 0))
        return strengths
