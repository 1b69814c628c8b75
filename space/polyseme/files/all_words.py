"""The unified all-words XML of Raganato, Camacho-Collados and Navigli (2017)."""

from xml.etree import ElementTree

from polyseme.files.decoding import decode_xml
from polyseme.files.records import Fields, bad_file


def read_documents(contents: bytes, name: str, encoding: str | None = None) -> list[list[Fields]]:
    """Each document's instances, which all hold its whole text: tokens joined by spaces, sentences by blank lines."""
    try:
        root = ElementTree.fromstring(decode_xml(contents, name, encoding).lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise bad_file(name, f"this is not XML: {error}.") from None
    for tag in ("text", "sentence"):
        if any(outer.find(f".//{tag}") is not None for outer in root.iter(tag)):
            raise bad_file(name, f"one <{tag}> stands inside another. Close each before the next.")
    documents = []
    for document in root.iter("text"):
        pieces, size, instances = [], 0, []
        for sentence in document.iter("sentence"):
            for token in sentence:
                word = (token.text or "").replace("_", " ")
                if token.tag == "instance":
                    span = {"start": size, "end": size + len(word)}
                    instances.append({field: token.get(field) for field in ("id", "lemma", "pos")} | span)
                pieces.append(f"{word} ")
                size += len(word) + 1
            pieces.append("\n\n")
            size += 2
        text = "".join(pieces)
        documents += [[instance | {"text": text} for instance in instances]] if instances else []
    if not documents:
        raise bad_file(name, "this holds no <instance> inside a <text> and a <sentence>.")
    return documents
