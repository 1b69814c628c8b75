"""The costliest requests that the limits allow, and requests just past them."""

import base64
import gzip
import io
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import openpyxl
import pyarrow
from pyarrow.parquet import write_table
from texts import Instance, Texts, targeted

from polyseme.files.records import MOST_UNPACKED
from polyseme.induction.linkage import SAMPLE
from polyseme.schema.limits import Limits
from polyseme.schema.requests.senses import MOST_SENSES_OF_A_WORD
from polyseme.tagging.supervised.training import BYTES_IN_A_SCORE, MOST_SENSES

_SLOW, _QUICK = 300, 5
# Of the features of one instance, and a little for the weights.
_USUAL_BYTES, _WIDEST_BYTES = 6_500, 15_200


class Case(NamedTuple):
    """`call` is a method and a path. `body` is JSON's fields, bytes or a stream of them, or a function that gives one.

    `after` is the title of the case that stores what this one needs.
    """

    title: str
    call: str
    body: Any = None
    status: int = 200
    seconds: float = _SLOW
    after: str | None = None


def cases(texts: Texts, limits: Limits) -> Iterator[Case]:
    longest = limits.max_text_characters
    documents = [texts.document(longest) for _ in range(int(0.95 * limits.max_body_bytes / longest))]
    uses = targeted(texts.sentences(limits.max_instances + 1))
    labelled = texts.uses("was", limits.max_training_instances + 1)
    yield from _bodies(documents, limits)
    yield from _texts(documents[0], longest)
    yield from _instances(uses, documents)
    yield from _lookups(limits.max_instances)
    yield from _models(labelled, documents, limits)
    yield from _dictionaries(labelled, documents)
    yield from _files([use["text"] for use in labelled], limits)
    yield from _answers(documents, limits)


def _past(title: str, call: str, body: Any, status: int = 413, after: str | None = None) -> Case:
    return Case(title, call, body, status, _QUICK, after)


def _bodies(documents: list[str], limits: Limits) -> Iterator[Case]:
    most = limits.max_body_bytes

    def filled(field: str, item: Any, size: int, **others: Any) -> Callable[[], dict[str, Any]]:
        """A full body of one item, which takes `size` bytes with its comma."""
        return lambda: {field: [item] * (most // size - 100), **others}

    yield _past("body: too long", "POST /find", b" " * (most + 1))
    yield _past("body: too long, in chunks", "POST /find", iter([b" " * (most // 32)] * 33))
    yield _past("body: empty instances", "POST /find", filled("instances", {}, 3))
    yield _past("body: empty pairs", "POST /similarity", filled("pairs", {}, 3))
    yield _past("body: short pairs", "POST /similarity", filled("pairs", {"a": "a", "b": "b"}, 18))
    yield _past("body: short senses", "PUT /dictionaries/d", filled("senses", {"lemma": "a", "label": 1}, 24))
    yield _past("body: nested lists", "POST /find", filled("instances", [[[[[[[[]]]]]]]], 17))
    yield _past("body: wrong words", "POST /find", filled("words", 1, 2, text="A bank."), 422)
    yield _past("body: unknown options", "POST /find", lambda: dict.fromkeys(map(hex, range(most // 14)), 1), 422)
    objects = {"instances": [{"text": "A bank.", "own": [{"a": "bc"}] * (most // 33) + ["de"] * (most // 8)}]}
    yield Case("body: most objects", "POST /find", objects)
    words = [f"w{number:08x}" for number in range(most // 160 + 1)]
    yield Case("body: most words to find", "POST /find", {"text": "A bank.", "words": words[1:]})
    yield _past("body: too many words to find", "POST /find", {"text": "A bank.", "words": words})
    yield Case("body: full, searched for a word", "POST /disambiguate", {"instances": documents, "words": ["bank"]})


def _texts(document: str, longest: int) -> Iterator[Case]:
    unended = "river bank " * (longest // 11)
    for title, text in {"prose": document, "no full stop": unended, "no space": "a-" * (longest // 2)}.items():
        yield Case(f"text: longest, {title}", "POST /disambiguate", {"text": text})
    yield Case("text: longest, its domain", "POST /domain", {"text": document})
    yield _past("text: too long", "POST /disambiguate", {"text": "a" * (longest + 1)})
    yield _past("text: too long, as tokens", "POST /disambiguate", lambda: {"tokens": ["a"] * 25 * longest})


def _instances(too_many: list[Instance], documents: list[str]) -> Iterator[Case]:
    uses = too_many[1:]
    for path in ("token-vector", "disambiguate", "substitutes", "cluster", "find", "concordance"):
        yield Case(f"instances: most, /{path}", f"POST /{path}", {"instances": uses})
        yield _past(f"instances: too many, /{path}", f"POST /{path}", {"instances": too_many})
    yield Case("instances: most, compact", "POST /token-vector", {"instances": uses, "representation": "compact"})
    yield Case("instances: most, by ranking", "POST /disambiguate", {"instances": uses, "model": "ranking"})
    yield Case("clusters: most", "POST /cluster", {"instances": uses, "k": SAMPLE})
    yield _past("clusters: too many", "POST /cluster", {"instances": uses, "k": SAMPLE + 1}, 422)
    # `polyseme compare` sends such a request.
    grouped = [use | {"group": at % 1_000} for at, use in enumerate(uses)]
    yield Case("clusters: most groups", "POST /cluster", {"instances": grouped, "k": SAMPLE})
    yield Case("clusters: token averaging", "POST /cluster", {"instances": uses, "method": "token_averaging"})
    yield Case("clusters: a full body", "POST /cluster", {"instances": targeted(_paragraphs(documents, len(uses)))})
    pairs = [{"a": use, "b": other} for use, other in zip(too_many, reversed(too_many), strict=True)]
    yield Case("pairs: most", "POST /similarity", {"pairs": pairs[1:]})
    yield _past("pairs: too many", "POST /similarity", {"pairs": pairs})


def _lookups(most: int) -> Iterator[Case]:
    yield Case("phrases: most", "POST /compositionality", {"phrases": ["give up"] * most})
    yield _past("phrases: too many", "POST /compositionality", {"phrases": ["give up"] * (most + 1)})
    for lookup in (
        "collocations/have?top=500",
        "thesaurus/make?k=500",
        "senses/break",
        "preferences/have?top=10000",
        "info",
    ):
        yield Case(f"lookup: /{lookup}", f"GET /{lookup}")


def _models(too_many: list[Instance], documents: list[str], limits: Limits) -> Iterator[Case]:
    labelled, stored = too_many[1:], "training: most"
    yield Case(stored, "PUT /models/most", {"instances": labelled})
    yield _past("training: too many", "PUT /models/most", {"instances": too_many})
    for title, call, body in [
        ("its card", "GET /models/most", None),
        ("all cards", "GET /models", None),
        ("its instances", "GET /models/most/instances", None),
        ("one instance replaced", "POST /models/most/instances", {"instances": labelled[:1]}),
        ("most to evaluate", "POST /models/most/evaluate", {"instances": labelled}),
        ("most to suggest from", "POST /models/most/suggest", _unseen(labelled[: limits.max_instances])),
        ("a full body to suggest from", "POST /models/most/suggest", {"instances": documents}),
    ]:
        yield Case(f"model: {title}", call, body, after=stored)
    yield _past("model: one more", "POST /models/most/instances", {"instances": too_many[:1]}, after=stored)
    yield _past("model: too many to evaluate", "POST /models/most/evaluate", {"instances": too_many}, after=stored)
    yield Case("model: deleted", "DELETE /models/most", None, 204, after=stored)

    paragraphs = [
        use | {"label": at % 4, "lemma": "one"}
        for at, use in enumerate(targeted(_paragraphs(documents, len(labelled))))
    ]
    yield Case("training: a full body", "PUT /models/full", {"instances": paragraphs})
    wide = {"instances": labelled[: limits.max_training_bytes // _WIDEST_BYTES], "features": "token_vector"}
    yield Case("training: widest features", "PUT /models/wide", wide)
    yield _past("training: too many of the widest", "PUT /models/wide", wide | {"instances": labelled})
    senses = [use | {"label": len(use["text"]) % MOST_SENSES} for use in labelled]
    most = limits.max_training_bytes // (_USUAL_BYTES + BYTES_IN_A_SCORE * MOST_SENSES)
    yield Case("training: most senses", "PUT /models/senses", {"instances": senses[:most]})
    yield Case("training: too many with most senses", "PUT /models/senses", {"instances": senses}, 413)
    words = [use | {"label": len(use["text"]) % 2} for use in targeted([use["text"] for use in labelled])]
    yield Case("training: many words", "PUT /models/words", {"instances": words})
    apart = [use | {"lemma": f"w{at // 100}", "label": at % 100} for at, use in enumerate(labelled)]
    yield Case("training: a sense for each use", "PUT /models/apart", {"instances": apart}, 413)


def _unseen(uses: list[Instance]) -> dict[str, Any]:
    """With other words around the target, since a use that the model has is not suggested."""
    texts = [f"{use['text'][use['end'] :]} was {use['text'][: use['start']]}" for use in uses]
    return {"instances": texts, "count": 1_000}


def _dictionaries(uses: list[Instance], documents: list[str]) -> Iterator[Case]:
    definitions = _paragraphs(documents, len(uses))
    lemmas = ["bank"] * MOST_SENSES_OF_A_WORD + [
        use["text"][use["start"] : use["end"]] + "s" for use in targeted(definitions)
    ]
    senses = [{"lemma": lemmas[at], "label": at, "definition": text} for at, text in enumerate(definitions)]
    tagged = {"instances": ["We sat on the bank."] * 1_000, "word": "bank", "model": "most-senses"}
    stored, call = "dictionary: most senses", "/dictionaries/most-senses"
    yield Case(stored, f"PUT {call}", {"senses": senses[1:]})
    yield _past("dictionary: too many", f"PUT {call}", {"senses": senses})
    yield Case("dictionary: read", f"GET {call}", after=stored)
    yield Case("dictionary: tagged with", "POST /disambiguate", tagged, after=stored)
    yield Case("dictionary: all names", "GET /dictionaries", after=stored)
    texts = _paragraphs(documents, len(uses) // 5)
    added = [
        {"lemma": f"w{at // 50}" if at >= 50 else "bank", "label": f"new{at}", "definition": text}
        for at, text in enumerate(texts)
    ]
    yield Case(stored := "extension: most senses", f"PUT {call}", {"senses": added, "extends": "wordnet"})
    yield Case("extension: tagged with", "POST /disambiguate", tagged, after=stored)
    yield Case("extension: deleted", f"DELETE {call}", None, 204, after=stored)


def _paragraphs(documents: list[str], count: int) -> list[str]:
    """They leave room in a body for some fields beside each."""
    whole = " ".join(documents)
    size = len(whole) // count - 70
    return [whole[at * size : (at + 1) * size] for at in range(count)]


def _files(sentences: list[str], limits: Limits) -> Iterator[Case]:
    # Base64 makes four bytes of three.
    room = limits.max_body_bytes * 3 // 4 - 1_000
    unpacked = MOST_UNPACKED * limits.max_body_bytes // Limits().max_body_bytes
    rows = [sentence.replace('"', "") for sentence in sentences]
    rows = (rows * 5)[: len(rows) * room // sum(len(text.encode()) + 20 for text in rows)]
    table = "\n".join(["text,id", *(f'"{text}",{at}' for at, text in enumerate(rows))]).encode()
    figures = [["text", *map(str, range(9))], *([text[:20], *range(9)] for text in rows[: unpacked // 450])]
    for title, name, contents, status in [
        ("unclosed instances", "x.xml", lambda: b"<lexelt>" + b"<instance><context><head>" * (room // 40), 422),
        ("nested texts", "x.xml", lambda: b"<text>" * (room // 24) + b"</text>" * (room // 24), 422),
        ("empty elements", "x.xml", lambda: b"<corpus>" + b"<a/>" * (room // 5) + b"</corpus>", 413),
        ("a million columns", "x.csv", lambda: b"text" + b",a" * (room // 24) + b"\na" * (room // 24), 413),
        ("short lines", "x.txt", lambda: b"a\n" * (room // 2), 413),
        ("empty objects", "x.json.gz", lambda: gzip.compress(b"[" + b"{}," * (unpacked // 3 - 1) + b"{}]"), 413),
        ("a huge list in a cell", "x.parquet", _list_in_a_cell, 413),
        ("sentences", "x.csv", lambda: table, 200),
        ("a workbook", "x.xlsx", partial(_workbook, figures), 200),
    ]:
        yield Case(f"read a file: {title}", "POST /read-file", partial(_upload, name, contents), status)
    lines = limits.max_answer_values // 80
    for title, name, contents, records in [
        ("sentences", "x.csv", lambda: table, len(rows)),
        ("short lines", "x.txt", lambda: b"a\n" * lines, lines),
        ("a workbook", "x.xlsx", partial(_workbook, figures), len(figures) - 1),
        ("Parquet", "x.parquet", partial(_parquet, {"text": rows}), len(rows)),
    ]:
        columns = {heading: [1] * records for heading in ("sense", "probability", "word")}
        yield Case(f"write a file: {title}", "POST /write-file", partial(_upload, name, contents, columns=columns))
    copies = {"columns": {"sense": [1] * lines}, "records": [0] * lines}
    wide = partial(_workbook, [["text", *map(str, range(12))], ["A bank.", *range(12)]])
    yield Case("write a file: copies of a row", "POST /write-file", partial(_upload, "x.xlsx", wide, **copies), 413)


def _upload(name: str, contents: Callable[[], bytes], **fields: Any) -> dict[str, Any]:
    return {"name": name, "content": base64.b64encode(contents()).decode(), **fields}


def _workbook(rows: list[list[Any]]) -> bytes:
    sheet = (book := openpyxl.Workbook(write_only=True)).create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(written := io.BytesIO())
    return written.getvalue()


def _parquet(columns: dict[str, Any]) -> bytes:
    write_table(pyarrow.table(columns), written := io.BytesIO())
    return written.getvalue()


def _list_in_a_cell() -> bytes:
    zeros = pyarrow.array(np.zeros(10**8, np.int8))
    return _parquet({"text": ["A bank."], "zeros": pyarrow.ListArray.from_arrays([0, len(zeros)], zeros)})


def _answers(documents: list[str], limits: Limits) -> Iterator[Case]:
    def most(values_in_a_row: int) -> dict[str, Any]:
        """Prose has a content word in every ten or eleven characters."""
        characters = 10 * limits.max_answer_values // values_in_a_row
        whole, rest = divmod(characters, limits.max_text_characters)
        return {"instances": [*documents[:whole], documents[-1][:rest]]}

    every = {"instances": documents}
    yield Case("values: nearly most, /token-vector", "POST /token-vector", most(2_100))
    yield _past("values: too many, /token-vector", "POST /token-vector", every)
    yield _past("values: too many dimensions", "POST /token-vector", most(2_100) | {"dimensions": 1_000})
    yield Case("values: nearly most, compact", "POST /token-vector", most(270) | {"representation": "compact"})
    yield Case("values: nearly most, /concordance", "POST /concordance", most(140))
    yield Case("values: a full body, /find", "POST /find", every)
    yield Case("values: nearly most, /substitutes", "POST /substitutes", most(1_050))
    yield Case("values: nearly most, /disambiguate", "POST /disambiguate", most(62))
    yield _past("values: too many, /disambiguate", "POST /disambiguate", every)
