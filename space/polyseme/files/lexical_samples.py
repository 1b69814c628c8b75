"""Senseval's sets with their answer keys."""

from pathlib import Path
from typing import Any

from polyseme.files.senseval import parse_senseval

# Marks a proper name, beside the sense itself.
_PROPER = "P"


def read_senseval(path: Path, key: Path | None = None, encoding: str | None = None) -> list[dict[str, Any]]:
    """Instances, labelled from the file or else from `key`."""
    answers = _read_key(key) if key else {}
    instances = parse_senseval(path.read_bytes(), str(path), encoding)
    return [instance | {"labels": instance["labels"] or answers.get(instance["id"], [])} for instance in instances]


def for_training(instances: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Without the label P, and without the instances that have no other."""
    relabelled = (i | {"labels": [label for label in i["labels"] if label != _PROPER]} for i in instances)
    return [instance for instance in relabelled if instance["labels"]]


def _read_key(path: Path) -> dict[str, list[str]]:
    lines = (line.split("!!")[0].split() for line in path.read_bytes().decode("latin-1").splitlines())
    return {fields[1]: [sense.split("/")[0] for sense in fields[2:]] for fields in lines if len(fields) > 2}
