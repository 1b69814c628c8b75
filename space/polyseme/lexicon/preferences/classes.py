"""What every model of selectional preference gives: classes of noun, each with a probability."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Floats, Ints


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

    def strength(self, noun: int) -> float:
        """The highest probability of a class that holds the noun."""
        places = np.flatnonzero(self.nouns == noun)
        holding = self.classes.holds[:, places].nonzero()[0]
        return float(self.classes.probabilities[holding].max(initial=0))
