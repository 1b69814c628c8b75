"""Where a command's rows go. A file is written under another name until it is whole, and a killed run resumes."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

import orjson

from polyseme.errors import InputError
from polyseme.files.records import Record
from polyseme.store.atomic import locked, replacing, writing_to
from polyseme_app.cli.output import Table, note
from polyseme_app.cli.sheets import Filled, Layout, Sheet, Style
from polyseme_app.cli.sources import Source

_STYLE_OF_SUFFIX: dict[str, Style] = {".csv": "csv", ".tsv": "tsv", ".jsonl": "json", ".json": "json", ".txt": "table"}


@dataclass
class Sink:
    """`done` counts the records that have been written, in this run or in one that was killed."""

    stream: IO[bytes]
    style: Style
    layout: Layout
    numbered: bool
    done: int = 0
    kept: list[str] | None = None
    after_batch: Callable[["Sink"], None] = lambda _: None
    _table: Table = field(init=False)

    def __post_init__(self) -> None:
        self._table = Table(self.stream.isatty())

    def sheets(self, batches: Iterable[Sequence[Record]]) -> Iterator[Sheet]:
        """One for each batch, less the records that are done. The first decides the input's columns."""
        read, resumed = 0, self.done
        for batch in batches:
            records, read = batch[max(resumed - read, 0) :], read + len(batch)
            if records:
                if self.kept is None:
                    self.kept = list(dict.fromkeys(name for record in records for name in record.cells))
                yield Sheet(records, read - len(records), self.kept, self.style, self.layout, self.numbered)

    def write(self, sheet: Sheet, filled: Filled) -> None:
        self.stream.write(filled if isinstance(filled, bytes) else self._table.lines(filled))
        self.stream.flush()
        self.done += len(sheet.records)
        self.after_batch(self)


def style_of(output: Path | None, as_json: bool, as_csv: bool) -> Style:
    if as_json and as_csv:
        raise InputError("invalid_option", "Give either --json or --csv.")
    by_name = _STYLE_OF_SUFFIX.get(output.suffix.lower(), "json") if output else "table"
    return "json" if as_json else "csv" if as_csv and by_name != "tsv" else by_name


@contextmanager
def sink_for(source: Source, output: Path | None, style: Style, layout: Layout, job: Any = None) -> Iterator[Sink]:
    """`job` is what else decides the rows. A run resumes only if that and the input file are unchanged."""
    numbered = source.name != "the sentence"
    if output is None:
        yield Sink(sys.stdout.buffer, style, layout, numbered)
        return
    if source.path and output.exists() and output.samefile(source.path):
        raise InputError("invalid_option", f"{output} is the input. Write to another file.")
    if output.exists() and not output.is_file():
        raise InputError("invalid_option", f"{output} is not a file. Name one, or leave out -o.")
    partial, marker = (output.with_name(f"{output.name}.{suffix}") for suffix in ("partial", "resume"))
    stat = source.path.stat() if source.path and source.path.is_file() else None
    signature = repr((source, stat and (stat.st_size, stat.st_mtime_ns), style, job))
    with locked(output), writing_to(output):
        state: dict[str, Any] = {"signature": signature, "bytes": 0, "done": 0, "kept": None}
        with suppress(OSError, ValueError, KeyError):
            earlier = orjson.loads(marker.read_bytes())
            if stat and job and earlier["signature"] == signature and partial.stat().st_size >= earlier["bytes"]:
                state = earlier
                note(f"Resuming {output} after {earlier['done']:,} instances.")

        def remember(sink: Sink) -> None:
            with replacing(marker) as draft:
                draft.write_bytes(
                    orjson.dumps(state | {"bytes": sink.stream.tell(), "done": sink.done, "kept": sink.kept})
                )

        with partial.open("ab") as stream:
            stream.truncate(state["bytes"])
            stream.seek(state["bytes"])
            # Without this mark, Excel reads UTF-8 as something else.
            stream.write(b"\xef\xbb\xbf" * (style in ("csv", "tsv") and not state["bytes"]))
            yield Sink(stream, style, layout, numbered, state["done"], state["kept"], remember)
        partial.replace(output)
        marker.unlink(missing_ok=True)
