"""A scikit-learn transformer from instances to vectors."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from polyseme import Polyseme
from polyseme.api import Api, OneInstance
from polyseme.core.arrays import Array, Floats
from polyseme.errors import InputError
from polyseme.files.dataframes import instances_of, is_dataframe
from polyseme_app.client import Client

# Only these columns of a DataFrame are read. Its labels and ids may be of any type, and would fail validation.
_TARGET_FIELDS = frozenset({"text", "tokens", "word", "occurrence", "start", "end", "index", "lemma", "pos"})


@cache
def _library(space: str | None) -> Polyseme:
    """Shared, since scikit-learn clones its estimators for every fold."""
    return Polyseme(space=space)


class ContextVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """One row for each instance, or for each text that holds `word`. It learns nothing from the data.

    `representation` is `compact`, `token` or `type`, and `encoder` makes compact ones.
    With `url`, a running service does the work.
    """

    def __init__(
        self,
        word: str | None = None,
        *,
        representation: str = "compact",
        encoder: str = "fast",
        space: str | None = None,
        url: str | None = None,
    ) -> None:
        self.word, self.representation, self.space, self.url = word, representation, space, url
        self.encoder = encoder

    def fit(self, X: Iterable[OneInstance], y: Any = None) -> Self:  # noqa: N803 (scikit-learn's name)
        return self

    def transform(self, X: Iterable[OneInstance]) -> Floats:  # noqa: N803
        """A text with several uses of its word gets their mean."""
        instances = self._instances(X)
        options: dict[str, Any] = {
            "word": self.word,
            "representation": self.representation,
            "normalize": True,
            "encoder": self.encoder,
            "explain": False,
        }
        with self._api() as api:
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

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """The lemmas that the space's dimensions stand for. A compact vector's stand for none, and are numbered."""
        if self.representation == "compact":
            from polyseme.meaning.compact import WIDTH  # Here, as it loads Numba and spaCy.

            return np.array([f"compact{at}" for at in range(WIDTH)], object)
        with self._api() as api:
            return np.array(api.info().dimensions, object)

    def _instances(self, rows: Any) -> list[OneInstance]:
        if isinstance(rows, str):
            raise InputError("invalid_field", "X is one string. Give a list of texts, or a DataFrame.")
        if getattr(rows, "shape", ())[1:] == (1,) and "tokens" not in getattr(rows, "columns", ()):
            # Under any heading, as ColumnTransformer passes it.
            return list(np.asarray(rows, object)[:, 0])
        if not is_dataframe(rows):
            return list(rows)
        instances = instances_of(rows, [self.word] if self.word else [])
        return [{name: instance[name] for name in _TARGET_FIELDS & instance.keys()} for instance in instances]

    def _api(self) -> AbstractContextManager[Api]:
        return Client(self.url) if self.url else nullcontext(_library(self.space))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.input_tags.string, tags.input_tags.two_d_array = False, True, False
        return tags
