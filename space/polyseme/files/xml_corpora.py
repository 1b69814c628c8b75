"""XML corpora: Senseval's lexical samples, and the unified all-words format."""

import re
from collections.abc import Iterator
from itertools import chain

from polyseme.files.all_words import read_documents
from polyseme.files.decoding import decode_xml
from polyseme.files.records import InputFile, Record, too_large
from polyseme.files.senseval import parse_senseval

SIGNATURE = re.compile(r"\s*<(\?xml|corpus|lexelt)\b")

# A limit on bytes allows one element for this many. A token of the all-words format has about 40.
_BYTES_FOR_AN_ELEMENT = 16


def read(file: InputFile) -> Iterator[Record]:
    """Line breaks mean nothing in XML, so a record's `line` is the number of its instance."""
    file.check_no_columns_named("XML")
    # Read as bytes, since the file may declare its own encoding.
    contents, name, encoding = file.binary.read(), file.name, file.options.encoding
    if most_bytes := file.options.most_unpacked:
        most = most_bytes // _BYTES_FOR_AN_ELEMENT
        if contents.count(b"<") - contents.count(b"</") > most:
            raise too_large(name, f"this has over {most:,} elements")
    is_senseval = re.search("<lexelt|<context>", decode_xml(contents, name, encoding))
    documents = [parse_senseval(contents, name, encoding)] if is_senseval else read_documents(contents, name, encoding)
    for number, instance in enumerate(chain.from_iterable(documents), 1):
        yield Record(instance, number, {"id": instance["id"]})
