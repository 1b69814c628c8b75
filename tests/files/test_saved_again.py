"""One set of sentences, saved in the ways that people and spreadsheets save them, always gives the same uses."""

import csv
import io
import json

import pytest

from polyseme.files.reading import read_records

HEADINGS = ["id", "text", "start", "end", "label"]
SENTENCES = ['"Stop," he said; the crane fell.', "  A crane at the café", "The crane's nest, at last."]
ROWS = [[at, text, text.index("crane"), text.index("crane") + 5, "bird"] for at, text in enumerate(SENTENCES)]


def table(separator=",", rows=(HEADINGS, *ROWS), **dialect):
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def with_numbers(spelling):
    return [HEADINGS, *([at, text, spelling(start), spelling(end), label] for at, text, start, end, label in ROWS)]


SHAPES = {
    "plain": [HEADINGS, *ROWS],
    "title": [["Sentences", "", "", "", ""], [""] * 5, HEADINGS, *ROWS],
    "groups above": [["Text", "", "Place", "", ""], HEADINGS, *ROWS],
    "fence": [["```csv"], HEADINGS, *ROWS, ["```"]],
    "loud headings": [[f"{heading.upper()} " for heading in HEADINGS], *ROWS],
    "reversed": [row[::-1] for row in (HEADINGS, *ROWS)],
    "index": [["", *HEADINGS], *([at, *row] for at, row in enumerate(ROWS))],
    "empty column and rows": [[*row, ""] for row in (HEADINGS, ROWS[0], [""] * 5, *ROWS[1:], [""] * 5)],
    "two pages": [HEADINGS, ROWS[0], HEADINGS, *ROWS[1:]],
    "decimals": with_numbers("{}.0".format),
    "decimal commas": with_numbers("{},00".format),
    "exponents": with_numbers("{:.2E}".format),
}
FILES = {
    "x.csv": table(),
    "semicolons.CSV": table(";"),
    "quoted.csv": table(quoting=csv.QUOTE_ALL),
    "x.tsv": table("\t"),
    "quoted.tsv": table("\t", quoting=csv.QUOTE_NONNUMERIC),
    "corpus.tsv": table("\t", quoting=csv.QUOTE_NONE, quotechar=None),
    "r.tsv": table("\t", quoting=csv.QUOTE_NONNUMERIC, doublequote=False, escapechar="\\"),
    "excel.txt": table("\t"),
    "x.jsonl": "".join(json.dumps(dict(zip(HEADINGS, row, strict=True))) + "\n" for row in ROWS),
    "x.txt": "".join(f"{text}\n" for text in SENTENCES),
}
SAVINGS = {
    "Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 2).encode(),
    "Unicode text": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n  \n")).encode(),
}


def uses(contents, name):
    instances = (record.instance for record in read_records(io.BytesIO(contents), name, words=["crane"]))
    return [[instance.get(field) for field in HEADINGS[1:]] for instance in instances]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", FILES)
def test_any_saving(name, saving):
    expected = [[row[1], None, None, None] if name == "x.txt" else row[1:] for row in ROWS]
    assert uses(SAVINGS[saving](FILES[name]), name) == expected


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("separator", "name"), [(",", "x.csv"), (";", "x.csv"), ("\t", "x.txt"), (",", "no name")])
def test_any_shape(separator, name, shape):
    assert uses(table(separator, SHAPES[shape]).encode(), name) == [row[1:] for row in ROWS]
