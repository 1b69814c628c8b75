"""Counting a user's text on top of an existing space, so that new words get rows with no large corpus."""

import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np

from polyseme.building.space import weighting
from polyseme.core.arrays import Floats, Ints, unit
from polyseme.core.tables import Table
from polyseme.lexicon import relations
from polyseme.store.atomic import replacing
from polyseme.store.space import Space

_EXAMPLES = 20_000
_PENALTY = 1.0


def column_counts(base: Space, lemma_of: Callable[[str], str]) -> Ints:
    """How common each column is in the base's corpus. A user's own text is too narrow to say."""
    column_of = {lemma: column for column, lemma in enumerate(base.columns)}
    columns = np.array([column_of.get(form, column_of.get(lemma_of(form), -1)) for form in base.forms])
    return np.bincount(columns[columns >= 0], base.counts[columns >= 0], len(base.columns)).astype(np.int64) + 1


def folded_in(base: Space, rows: Table) -> dict[str, Table]:
    """Each compact view with new rows folded in, by a ridge regression from the base's PPMI rows to that view."""
    known = np.unique(np.linspace(0, len(base.forms) - 1, _EXAMPLES).astype(np.int64))
    inputs, new = unit(base.ppmi[known]), unit(rows[np.arange(len(rows.codes))])
    gram: Floats = inputs.T @ inputs + _PENALTY * np.eye(inputs.shape[1], dtype=np.float32)
    views = {}
    for name, view in (("topical", base.topical), ("positional", base.positional)):
        mapping = np.linalg.solve(gram, inputs.T @ view[known])
        views[name] = Table(np.vstack([view.codes, weighting.vector_codes(unit(new @ mapping))]), view.step)
    return views


def copy_lexicon(base_folder: Path, folder: Path) -> None:
    """Relations and domains name their words, so they serve the larger space as they are."""
    for source in [*base_folder.glob(relations.FILE), *base_folder.glob("domains/*.h5")]:
        with replacing(folder / source.relative_to(base_folder)) as draft:
            shutil.copyfile(source, draft)
