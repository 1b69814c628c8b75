"""Sorting an unlabelled corpus into domains, with the detector that `/domain` uses."""

from pathlib import Path

import numpy as np

from polyseme.building import shards
from polyseme.building.tasks import Tasks, load
from polyseme.lexicon.detector import DomainDetector, domain_probabilities
from polyseme.store import hdf5

_LONGEST_PASSAGE = 1_000


def sort_shards(tasks: Tasks, files: list[Path], detector: DomainDetector) -> dict[str, list[Path]]:
    """For each domain but the general one, shards of the passages that belong to it."""
    shared = tasks.share(forms=hdf5.packed(detector.forms), evidence=detector.evidence)
    jobs = [(file, [tasks.file() for _ in detector.names[1:]], shared) for file in files]
    parts = list(tasks.map(_sort_shard, jobs, tasks.bar("Sorting into domains", len(jobs))))
    found = {name: [path for part in parts if (path := part[at])] for at, name in enumerate(detector.names[1:])}
    return {name: paths for name, paths in found.items() if paths}


def _sort_shard(path: Path, destinations: list[Path], shared: Path) -> list[Path | None]:
    shard, known = shards.Shard(path), load(shared)
    rows = shard.mapped("form", {form: row for row, form in enumerate(hdf5.unpacked(known["forms"]))})
    # A passage is a document, or about a thousand tokens of a long one.
    paragraphs = np.flatnonzero(shard["opens"] >= shards.PARAGRAPH)
    opens = shard["opens"] == shards.DOCUMENT
    opens[paragraphs[np.diff(paragraphs // _LONGEST_PASSAGE, prepend=0) > 0]] = True
    passage = np.cumsum(opens)
    domain = domain_probabilities(known["evidence"], rows, passage, int(passage.max(initial=0)) + 1).argmax(axis=1)[
        passage
    ]
    written: list[Path | None] = []
    for number, destination in enumerate(destinations, 1):
        if (kept := domain == number).any():
            shard.write_part(kept, destination)
        written.append(destination if kept.any() else None)
    return written
