"""A scikit-learn transformer from instances to vectors."""

from collections.abc import Iterable
from contextlib import nullcontext
from functools import cache
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from polyseme import Polyseme
from polyseme.api import OneInstance
from polyseme.arrays import Floats
from polyseme.errors import InputError
from polyseme_app.client import Client


@cache
def _library(space: str | None) -> Polyseme:
    """Shared, since scikit-learn clones its estimators for every fold."""
    return Polyseme(space=space)


class ContextVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """One row for each instance, or for each text that holds `word`. It learns nothing from the data.

    `representation` is `compact`, `token` or `type`. With `url`, a running service does the work.
    """

    def __init__(
        self,
        word: str | None = None,
        *,
        representation: str = "compact",
        space: str | None = None,
        url: str | None = None,
    ) -> None:
        self.word, self.representation, self.space, self.url = word, representation, space, url

    def fit(self, X: Iterable[OneInstance], y: Any = None) -> Self:  # noqa: N803 (scikit-learn's name)
        return self

    def transform(self, X: Iterable[OneInstance]) -> Floats:  # noqa: N803
        """A text with several uses of its word gets their mean."""
        instances = X.to_dict("records") if hasattr(X, "columns") else list(X)  # type: ignore[attr-defined]
        options = {"word": self.word, "representation": self.representation, "normalize": True, "dimensions": 0}
        with Client(self.url) if self.url else nullcontext(_library(self.space)) as api:
            rows = api.token_vector(instances, **options).results
        owners = np.array([row.instance for row in rows], np.int64)
        counts = np.bincount(owners, minlength=len(instances))
        if not len(counts) or not counts.all():
            raise InputError(
                "no_target", "Every instance needs a target, or a content word. Give word, or start and end."
            )
        vectors: Floats = np.add.reduceat(np.stack([row.vector for row in rows]), np.cumsum(counts) - counts)
        vectors /= counts[:, None]
        return vectors

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.input_tags.string, tags.input_tags.two_d_array = False, True, False
        return tags
