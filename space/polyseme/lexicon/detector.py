"""Telling a text's domain from its words, by naive Bayes against general text."""

from collections.abc import Mapping

import numpy as np
import scipy

from polyseme.core.arrays import Floats, Ints
from polyseme.lexicon.relations import Relations
from polyseme.store.space import Space

GENERAL = "general"

_PRIOR_AGAINST_A_DOMAIN = 1.0
# Words are not independent, so the evidence of n of them is divided by n to this power.
_DISCOUNT = 0.35


class DomainDetector:
    """`evidence` is each form's log-likelihood ratio for each of `names`, of which the general one is first."""

    def __init__(self, space: Space, domains: Mapping[str, Relations]) -> None:
        self.names, self.forms = [GENERAL, *domains], space.forms
        self.evidence = np.zeros((len(space.forms), len(self.names)), np.float32)
        for column, domain in enumerate(domains.values(), 1):
            rows, counts = space.rows(domain.strings("forms")), np.zeros(len(space.forms))
            counts[rows[rows >= 0]] = domain.arrays["form_counts"][rows >= 0]
            # Add-one smoothing keeps the ratio near 1 for a word that is rare everywhere.
            self.evidence[:, column] = np.log((counts + 1) / (space.shares * domain.header["words"] + 1))


def domain_probabilities(evidence: Floats, rows: Ints, texts: Ints, count: int) -> Floats:
    """P(domain | text), a row for each of `count` texts, with the general domain first.

    `rows` are the tokens' rows in the space, or -1, and `texts` the text of each token. A likelihood ratio of e
    just makes up for the prior against a domain:

    >>> domain_probabilities(np.array([[0.0, 1.0]]), np.array([0]), np.array([0]), 1).tolist()
    [[0.5, 0.5]]
    """
    rows, texts = rows[rows >= 0], texts[rows >= 0]
    sums = np.stack([np.bincount(texts, column[rows], minlength=count) for column in evidence.T], axis=1)
    scores = sums / np.maximum(np.bincount(texts, minlength=count), 1)[:, None] ** _DISCOUNT
    scores[:, 1:] -= _PRIOR_AGAINST_A_DOMAIN
    probabilities: Floats = scipy.special.softmax(scores, axis=1)
    return probabilities
