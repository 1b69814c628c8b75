"""Reading Senseval's lexical-sample files as they were published.

They are not XML that a parser accepts: one set has no root element, and both use undeclared entities.
"""

import html
import re

from polyseme.errors import quoted
from polyseme.files.decoding import decode_xml
from polyseme.files.records import Fields, bad_file

# No pattern looks past the next tag, so that time is linear however broken the file.
_OPENING = re.compile(r"<(lexelt|instance)\b([^<>]*)>")
_HEAD = re.compile(r"<head\b[^<>]*>")
_SENSE = re.compile(r"""<answer\b[^<>]*?senseid=["']([^"']*)""")
_TAG = re.compile(r"</?(?:head|sat)\b[^<>]*>")
# The British National Corpus's own markup survives in square brackets.
_CORPUS_MARKUP = re.compile(r"\[/?[a-z]+\d?\]")
_ENTITY = re.compile(r"&#?\w{1,32};")
_CORPUS_ENTITIES = {"&bquo;": '"', "&equo;": '"', "&rehy;": "-"}
_TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "j": "ADJ", "r": "ADV"}


def parse_senseval(contents: bytes, name: str, encoding: str | None = None) -> list[Fields]:
    """The first marked head is the target."""
    instances: list[Fields] = []
    _, *pieces = _OPENING.split(decode_xml(contents, name, encoding))
    lemma = pos = ""
    for element, attributes, following in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if element == "lexelt":
            item = _attribute("item", attributes)
            lemma, _, pos = item.rpartition(".") if "." in item else (item, "", "")
            continue
        identifier = _attribute("id", attributes)
        body, closed, _ = following.partition("</instance>")
        before, *rest = _HEAD.split(body.partition("<context>")[2].rpartition("</context>")[0], maxsplit=1)
        head, head_closed, after = "".join(rest).partition("</head>")
        if not (closed and head_closed):
            raise bad_file(name, f"instance {quoted(identifier)} is cut short, or has no context with a <head>.")
        before, head, after = map(_plain, (before, head, after))
        # The published files drop the space after a head.
        instances.append(
            {
                "id": identifier,
                "text": f"{before} {head} {after}",
                "start": len(before) + 1,
                "end": len(before) + 1 + len(head),
                "lemma": lemma or None,
                "pos": _TAGS.get(pos),
                "labels": _SENSE.findall(body),
            }
        )
    if not instances:
        raise bad_file(name, "this holds no <instance>. Give a Senseval lexical-sample file.")
    return instances


def _attribute(name: str, attributes: str) -> str:
    found = re.search(rf"""\b{name}=["']([^"']*)""", attributes)
    return found[1] if found else ""


def _plain(markup: str) -> str:
    text = _CORPUS_MARKUP.sub(" ", _TAG.sub(" ", markup))
    text = _ENTITY.sub(lambda m: _CORPUS_ENTITIES.get(m[0]) or _known_entity(m[0]), text)
    return " ".join(text.split())


def _known_entity(entity: str) -> str:
    decoded = html.unescape(entity)
    return " " if decoded.endswith(";") else decoded
