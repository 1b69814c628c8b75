"""Parquet, through PyArrow. Rows are read a few at a time, however large the file's row groups."""

import io
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from polyseme.core.extras import require_tables
from polyseme.errors import quoted
from polyseme.files import parquet_probe
from polyseme.files.additions import Additions
from polyseme.files.cells import cell_text, is_nested
from polyseme.files.records import InputFile, Table, TableRow, bad_file, check_unpacked, unpacks_past
from polyseme.files.signatures import PARQUET

_BUFFER_BYTES = 1 << 16
_ROWS_AT_ONCE = 500
# A long text that is stored once may stand in every row, so under a limit on size few rows are unpacked together.
_ROWS_UNDER_A_LIMIT = 16


def holds_parquet(stream: "io.BufferedReader[Any]") -> bool:
    return bool(re.match(PARQUET, stream.peek()))


def read_table(file: InputFile, wanted: Sequence[str]) -> Table:
    """A row's `line` is its number, from 1."""
    parquet = _open(file)
    schema, size = parquet.schema_arrow, _ROWS_UNDER_A_LIMIT if file.options.most_unpacked else _ROWS_AT_ONCE
    if most_bytes := file.options.most_unpacked:
        _check_batches(file, parquet, most_bytes)

    def rows() -> Iterator[TableRow]:
        done = 0
        with _reading(file.name):
            for batch in parquet.iter_batches(size, use_threads=False):
                columns = [column.to_pylist() for column in batch.columns]
                for number, cells in enumerate(zip(*columns, strict=True), done + 1):
                    yield TableRow(number, list(cells))
                done += batch.num_rows

    return Table(schema.names, rows(), is_sheet=False, types=schema.types)


def _open(file: InputFile) -> Any:
    require_tables("Parquet", "pyarrow")
    from pyarrow.parquet import ParquetFile

    with _reading(file.name):
        parquet = ParquetFile(file.binary, buffer_size=_BUFFER_BYTES, pre_buffer=False)
        check_unpacked(_declared_size(parquet), file.options.most_unpacked, file.name)
        return parquet


def _declared_size(parquet: Any) -> int:
    # A column's own metadata is left alone: PyArrow aborts the process if that is damaged.
    groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
    # Values that repeat take next to no room in the file, but some in memory.
    return sum(max(group.total_byte_size, 8 * group.num_rows * group.num_columns) for group in groups)


def _check_batches(file: InputFile, parquet: Any, most_bytes: int) -> None:
    """If a batch of rows could unpack to more than the limit, the file is first read by a process of its own."""
    has_lists = any(parquet.schema.column(at).max_repetition_level for at in range(parquet.metadata.num_columns))
    if not has_lists and _declared_size(parquet) * _ROWS_UNDER_A_LIMIT <= most_bytes:
        return
    file.binary.seek(0)
    command = [sys.executable, "-P", parquet_probe.__file__, str(_ROWS_UNDER_A_LIMIT), str(most_bytes)]
    # PyArrow's own allocator reserves gigabytes that it does not use.
    variables = os.environ | {"ARROW_DEFAULT_MEMORY_POOL": "system"}
    probe = subprocess.run(command, input=file.binary.read(), capture_output=True, env=variables, check=False)
    # Other failures are met again here, and named. A signal is an abort, or the system's answer to lack of memory.
    if probe.returncode == parquet_probe.TOO_LARGE or probe.returncode < 0:
        raise unpacks_past(most_bytes, file.name)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    from pyarrow import ArrowException

    try:
        yield
    except (ArrowException, OSError, ValueError, OverflowError) as error:
        detail = f"this is a Parquet file that cannot be read: {quoted(str(error), 200)}."
        raise bad_file(name, f"{detail} It may be damaged, or cut short.") from None


def arrow_column(values: Sequence[Any], kind: Any = None) -> Any:
    """An Arrow array of the type `kind`, or else of the one that all the values fit. Failing that, they are text."""
    import pyarrow

    try:
        if kind is not None or not any(map(is_nested, values)):
            return pyarrow.array(values, kind)
    except (pyarrow.ArrowException, OverflowError):
        pass
    return text_column(values)


def text_column(values: Sequence[Any]) -> Any:
    import pyarrow

    return pyarrow.array([None if value is None else cell_text(value) for value in values], pyarrow.string())


def add_columns(file: InputFile, wanted: Sequence[str], additions: Additions) -> bytes:
    parquet = _open(file)
    from pyarrow import concat_tables
    from pyarrow.parquet import write_table

    with _reading(file.name):
        table = parquet.read(use_threads=False)
    rows = [(at, values) for at in range(table.num_rows) for values in additions.of(at + 1)]
    # In slices between the repeats, since `take` fails on the string views that Polars writes.
    repeats = [at for (before, _), (at, _) in pairwise(rows) if at == before]
    bounds = zip([0, *repeats], [*repeats, table.num_rows - 1], strict=True)
    table = concat_tables([table[first : last + 1] for first, last in bounds])
    placed = additions.placed(table.column_names, table.num_columns)
    for (at, heading), values in zip(placed.items(), zip(*(values for _, values in rows), strict=True), strict=True):
        column = text_column(values) if all(value is None for value in values) else arrow_column(values)
        table = (table.set_column if at < table.num_columns else table.add_column)(at, heading, column)
    write_table(table, written := io.BytesIO())
    return written.getvalue()
