"""Users' models on disk: a file each, replaced whole, and seen by every process at its next call."""

import hashlib
import math
import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from polyseme.arrays import Array, bounds_of
from polyseme.errors import InputError, NotFoundError, quoted
from polyseme.results import LabelledInstance, ModelCard
from polyseme.senses.classifier import Classifier
from polyseme.senses.model import Model
from polyseme.store import hdf5
from polyseme.store.atomic import locked, made_once, replacing, writing_to

RESERVED_NAMES = ("wordnet",)

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")
_REMEDY = "Restore it from a backup, or train the model again."
_PARTS = ("dense", "keys", "named", "bias")
_KEPT_OPEN = 64
_CARD = TypeAdapter(ModelCard)


class Shelf:
    def __init__(self, home: Path, cache: Path) -> None:
        self._cache = cache
        self._folder = home / "models"
        self._open: Callable[[Path, object], Model] = lru_cache(_KEPT_OPEN)(lambda path, _: _read_model(path))

    def names(self) -> list[str]:
        return sorted(path.stem for path in self._folder.glob("*.h5") if _NAME.fullmatch(path.stem))

    def model(self, name: str) -> Model:
        return self._open(self.path(name), self._version(name))

    def instances(self, name: str) -> list[LabelledInstance]:
        self._version(name)
        path = self.path(name)
        with hdf5.readable(path, _REMEDY):
            stored = hdf5.read(path, "model", remedy=_REMEDY).arrays["instances"]
            return [LabelledInstance(**fields) for fields in hdf5.unpacked(stored)]

    def lock(self, name: str) -> AbstractContextManager[None]:
        """Hold this from reading a model's instances to saving it, so that no writer's work is lost."""
        return locked(self.path(name))

    def save(self, model: Model, instances: Sequence[LabelledInstance]) -> None:
        with replacing(self.path(model.card.name)) as draft:
            _write_model(draft, model, instances)
        shutil.rmtree(self._copies(model.card.name), ignore_errors=True)

    def derived(
        self,
        name: str,
        basis: Mapping[str, str | int],
        retrain: Callable[[Model, list[LabelledInstance]], Model],
    ) -> Model:
        """A copy of a model for another basis, made once and kept in the cache."""
        origin = hashlib.sha256(repr((self._folder, self._version(name), basis)).encode()).hexdigest()[:16]

        def make(draft: Path) -> None:
            _write_model(draft, retrain(self.model(name), self.instances(name)), [])

        return self._open(made_once(self._copies(name) / origin / f"{name}.h5", make), None)

    def delete(self, name: str) -> None:
        self._version(name)
        with self.lock(name), writing_to(self.path(name)):
            self.path(name).unlink(missing_ok=True)
        shutil.rmtree(self._copies(name), ignore_errors=True)

    def path(self, name: str) -> Path:
        if name.lower() in RESERVED_NAMES:
            raise InputError("reserved_name", f"The name {quoted(name)} is reserved. Choose another.")
        if not _NAME.fullmatch(name):
            raise InputError(
                "invalid_name",
                f"{quoted(name)} cannot name a model. Use 1 to 64 letters, digits, dots, hyphens and "
                "underscores, beginning with a letter or a digit.",
            )
        return self._folder / f"{name}.h5"

    def _copies(self, name: str) -> Path:
        return self._cache / "retrained" / name

    def _version(self, name: str) -> tuple[int, int, int]:
        """Changes whenever the file is replaced."""
        path = self.path(name)
        with hdf5.readable(path, _REMEDY):
            try:
                stat = path.stat()
            except (FileNotFoundError, NotADirectoryError):
                known = ", ".join(self.names()[:20]) or "none yet"
                detail = f"There is no model {quoted(name)}. Train it first, or use one of those stored: {known}."
                raise NotFoundError("model_not_found", detail) from None
        return stat.st_ino, stat.st_mtime_ns, stat.st_size


def _write_model(path: Path, model: Model, instances: Sequence[LabelledInstance]) -> None:
    classifiers = model.classifiers.values()
    arrays = {part: np.concatenate([getattr(c, part).ravel() for c in classifiers]) for part in _PARTS}
    arrays["instances"] = hdf5.packed([asdict(instance) for instance in instances])
    arrays["catalogue"] = hdf5.packed(
        {
            "card": _CARD.dump_python(model.card, mode="json"),
            "words": model.words,
            "labels": {word: classifier.labels for word, classifier in model.classifiers.items()},
            "shapes": {part: [getattr(c, part).shape for c in classifiers] for part in _PARTS},
        }
    )
    hdf5.write(path, "model", model.basis, arrays)


def _read_model(path: Path) -> Model:
    stored = hdf5.read(path, "model", remedy=_REMEDY)
    with hdf5.readable(path, _REMEDY):
        catalogue = hdf5.unpacked(stored.arrays["catalogue"])
        parts = [_split(stored.arrays[part], catalogue["shapes"][part]) for part in _PARTS]
        classifiers = map(Classifier, catalogue["labels"].values(), *parts)
        return Model(
            # A file that was copied or renamed goes by its new name.
            card=_CARD.validate_python(catalogue["card"] | {"name": path.stem}),
            words=catalogue["words"],
            classifiers=dict(zip(catalogue["labels"], classifiers, strict=True)),
            basis=stored.header,
        )


def _split(flat: Array, shapes: list[Any]) -> list[Array]:
    bounds = bounds_of([math.prod(shape) for shape in shapes])
    return [flat[bounds[at] : bounds[at + 1]].reshape(shape) for at, shape in enumerate(shapes)]
