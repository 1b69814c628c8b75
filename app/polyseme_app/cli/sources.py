"""Where a command's instances come from: a sentence, a file or standard input."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from polyseme.errors import InputError, PolysemeError, Problem
from polyseme.files.compression import OPENERS, READ_ERRORS
from polyseme.files.reading import FORMAT_OF_SUFFIX, Format, read_records
from polyseme.files.records import Record, bad_file
from polyseme.progress import progress_bars
from polyseme_app.cli.output import note

_RECORDS_AT_ONCE = 500
_CHARACTERS_AT_ONCE = 100_000
_WORTH_A_BAR = 200_000


@dataclass(frozen=True)
class Source:
    """`given` is a sentence, a path, or "-" or None for standard input."""

    given: str | None
    kind: Format | None = None
    encoding: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    skip_errors: bool = False

    @property
    def path(self) -> Path | None:
        if self.given in (None, "-"):
            return None
        given = str(self.given)
        if os.path.exists(given):  # noqa: PTH110 (a sentence can be too long for Path.exists)
            return Path(given)
        if given.lower().endswith((*FORMAT_OF_SUFFIX, *OPENERS, ".txt")):
            raise InputError(
                "missing_file", f"{given} does not exist. Give a file, a sentence, or - for standard input."
            )
        return None

    @property
    def name(self) -> str:
        return str(self.path or ("standard input" if self.given in (None, "-") else "the sentence"))

    def batches(self, *, show_progress: bool) -> Iterator[list[Record]]:
        batch: list[Record] = []
        size, one_by_one = 0, self.given in (None, "-") and sys.stdin.isatty()
        for record in self._records(show_progress):
            batch.append(record)
            size += len(str(record.instance.get("text", "")))
            if len(batch) == _RECORDS_AT_ONCE or size > _CHARACTERS_AT_ONCE or one_by_one:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def report(self, problems: list[Problem], records: Sequence[Record]) -> None:
        """Stop at the first bad instance or, if asked to skip them, name each."""
        for problem in problems:
            self._pass_over(self.blamed(problem, records))

    def _pass_over(self, error: PolysemeError) -> None:
        if not self.skip_errors:
            raise error from None
        note(f"Skipped {error}")

    def blamed(self, problem: Problem, records: Sequence[Record]) -> PolysemeError:
        detail = problem.detail.partition(": ")[2]
        if self.name == "the sentence":
            return InputError(problem.code, detail)
        remedy = "" if self.skip_errors else " To pass over such lines, give --skip-errors."
        return bad_file(self.name, detail + remedy, records[problem.position or 0].line)

    def _records(self, show_progress: bool) -> Iterator[Record]:
        if not (path := self.path) and self.given not in (None, "-"):
            yield Record({"text": self.given}, 1, {"text": self.given})
            return
        try:
            with ExitStack() as stack:
                stream: IO[bytes] = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
                if path and show_progress and (size := path.stat().st_size) > _WORTH_A_BAR:
                    stream = stack.enter_context(progress_bars()).wrap_file(stream, size, description=path.name)  # type: ignore[arg-type]
                name = self.name
                if path and (opener := OPENERS.get(path.suffix.lower())):
                    stream, name = stack.enter_context(opener(stream)), name.removesuffix(path.suffix)
                yield from read_records(
                    stream,
                    name,
                    kind=self.kind,
                    encoding=self.encoding,
                    columns=self.columns,
                    on_bad_line=self._pass_over,
                )
        except READ_ERRORS as error:
            raise bad_file(self.name, f"this cannot be read ({getattr(error, 'strerror', None) or error}).") from None
