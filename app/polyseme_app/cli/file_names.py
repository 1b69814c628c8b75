"""Telling a mistyped file name from a sentence."""

import re
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from polyseme.errors import InputError

_SUFFIXES = (
    "csv", "tsv", "tab", "txt", "json", "jsonl", "ndjson", "xml", "gz", "bz2", "xz",
    "conll", "conllu", "parquet", "xls", "xlsx", "ods", "doc", "docx", "pdf", "zip",
)  # fmt: skip
_SUFFIX = re.compile(r"\.([a-zA-Z]\w{0,9})\s*$")
_ROOTED = re.compile(r"(\.{1,2}|~|[A-Za-z]:)[/\\]")
_LONGEST_PATH = 1_024


def require_sentence(given: str) -> None:
    """Refuses an argument that names no file, but looks as if it was meant to."""
    if len(given) > _LONGEST_PATH or "\n" in given:
        return
    suffix = match[1].lower() if (match := _SUFFIX.search(given)) else ""
    is_one_word = len(given.split()) == 1
    nearest = _nearest_file(Path(given)) if suffix or is_one_word else None
    if is_one_word:
        is_path = bool(suffix) or bool(re.search(r"[/\\]", given))
    else:
        # A sentence may end in amazon.com, or hold and/or.
        is_path = _is_data_suffix(suffix) or bool(_ROOTED.match(given)) or _is_in_folder(Path(given))
    if is_path or nearest:
        remedy = f"Did you mean {nearest}?" if nearest else "Check its name."
        raise InputError(
            "missing_file", f"{given} does not exist. {remedy} If it is a sentence, give it on standard input."
        )


def _is_data_suffix(suffix: str) -> bool:
    """Whether this is a data file's suffix, or a near misspelling of one."""
    return sorted(suffix) in map(sorted, _SUFFIXES) or bool(get_close_matches(suffix, _SUFFIXES, cutoff=0.8))


def _is_in_folder(path: Path) -> bool:
    with suppress(OSError):
        return bool(path.parent.name) and path.parent.is_dir()
    return False


def _nearest_file(path: Path) -> Path | None:
    """A file beside it with the same stem, or nearly the same name."""
    with suppress(OSError, ValueError):
        files = sorted(file for file in path.parent.iterdir() if _is_data_suffix(file.suffix[1:].lower()))
        names = [file.name for file in files if file.stem == path.stem]
        if names := names or get_close_matches(path.name, [file.name for file in files], 1, cutoff=0.85):
            return path.with_name(names[0])
    return None
