"""A small file that would fill the memory is refused, and its ordinary kin are read."""

import io
import sys
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl import Workbook

from polyseme.errors import LimitError
from polyseme.files.reading import read_records, records_in
from polyseme.files.records import ReadOptions
from polyseme.files.writing import with_columns

MOST = 2**20


def with_list(values):
    table = pa.table({"text": ["A bank."], "values": pa.ListArray.from_arrays([0, len(values)], values)})
    pq.write_table(table, file := io.BytesIO(), store_schema=False)
    return file.getvalue()


def repeated(text, count):
    return pa.DictionaryArray.from_arrays(np.zeros(count, np.int32), [text])


def read(contents, name="x"):
    return list(read_records(io.BytesIO(contents), name, most_unpacked=MOST))


def test_a_list_in_a_cell_is_read():
    assert read(with_list(pa.array([{"a": [1, 2]}, None])))[0].cells["values"] == [{"a": [1, 2]}, None]


@pytest.mark.parametrize(
    "values",
    [
        lambda: pa.nulls(50_000, pa.int8()),
        lambda: pa.array(np.zeros(5 * 10**6, np.int8)),
        pytest.param(
            lambda: repeated("x" * 200_000, 10_000),
            marks=pytest.mark.skipif(sys.platform != "linux", reason="Only Linux stops it short of 2 GB."),
        ),
    ],
    ids=["nulls", "zeros", "one long text"],
)
def test_a_huge_list_in_a_cell_is_refused(values):
    contents = with_list(values())
    assert len(contents) < MOST / 10
    with pytest.raises(LimitError, match="unpacks to over 1,048,576 bytes"):
        read(contents)


def test_a_long_text_that_stands_in_every_row_is_refused():
    pq.write_table(pa.table({"text": repeated("x" * 200_000, 16)}), file := io.BytesIO(), store_schema=False)
    with pytest.raises(LimitError, match="unpacks to over"):
        read(file.getvalue())


@pytest.mark.parametrize("name", ["x.json", "x.jsonl"])
def test_a_million_lists_are_refused_unless_they_are_text(name):
    def file(value):
        return (b'[{"text": %s}]' if name == "x.json" else b'{"text": %s}') % value

    lists = b"[" + b"[]," * MOST + b"0]"
    assert len(read(file(b'"\\"%s\\\\"' % lists), name)) == 1
    with pytest.raises(LimitError, match="over 1,048,576 objects and lists"):
        read(file(lists), name)


def test_a_flood_of_elements_is_refused():
    with pytest.raises(LimitError, match="over 65,536 elements"):
        read(b"<corpus>" + b"<a/>" * 70_000 + b"</corpus>", "x.xml")


@pytest.mark.parametrize(("merged", "copies"), [("C3:XFD1048576", 1), ("C3:D4", 20_000)])
def test_a_workbook_is_not_given_more_cells_than_can_be_held(merged, copies):
    sheet = (book := Workbook()).active
    for row in (["text", "note"], ["A bank.", "one"]):
        sheet.append(row)
    sheet.merge_cells("C3:D4")
    book.save(saved := io.BytesIO())
    with ZipFile(saved) as old, ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"C3:D4", merged.encode()))
    [record] = records_in(io.BytesIO(file.getvalue()), "x.xlsx", options := ReadOptions(most_unpacked=MOST))
    assert with_columns(saved.getvalue(), "x.xlsx", options, ["sense"], [(record, [[1]] * 2)])[0] == "x.xlsx"
    with pytest.raises(LimitError, match="over 43,690 cells"):
        with_columns(file.getvalue(), "x.xlsx", options, ["sense"], [(record, [[1]] * copies)])
