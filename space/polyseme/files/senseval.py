"""Reading Senseval's lexical-sample files as they were published.

They are not XML that a parser accepts: one set has no root element, and both use undeclared entities.
"""

import html
import re

from polyseme.files.records import Fields, bad_file

_ELEMENT = re.compile(r"<lexelt\b(?P<lexelt>[^>]*)>|<instance\b(?P<head>[^>]*)>(?P<body>.*?)</instance>", re.DOTALL)
_CONTEXT = re.compile(r"<context>(.*?)<head\b[^>]*>(.*?)</head>(.*)</context>", re.DOTALL)
_SENSE = re.compile(r"""<answer\b[^>]*?senseid=["']([^"']*)""")
_TAG = re.compile(r"</?(?:head|sat)\b[^>]*>")
# The British National Corpus's own markup survives in square brackets.
_CORPUS_MARKUP = re.compile(r"\[/?[a-z]+\d?\]")
_ENTITY = re.compile(r"&#?\w+;")
_CORPUS_ENTITIES = {"&bquo;": '"', "&equo;": '"', "&rehy;": "-"}
_TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "j": "ADJ", "r": "ADV"}


def parse_senseval(contents: bytes, name: str) -> list[Fields]:
    """The first marked head is the target."""
    instances: list[Fields] = []
    item = ""
    for element in _ELEMENT.finditer(contents.decode("latin-1")):
        if element["lexelt"] is not None:
            item = _attribute("item", element["lexelt"])
            continue
        identifier = _attribute("id", element["head"])
        if not (context := _CONTEXT.search(element["body"])):
            raise bad_file(name, f"instance {identifier} has no context with a <head>.")
        before, head, after = map(_plain, context.groups())
        lemma, _, pos = item.rpartition(".") if "." in item else (item, "", "")
        # The published files drop the space after a head.
        instances.append(
            {
                "id": identifier,
                "text": f"{before} {head} {after}",
                "start": len(before) + 1,
                "end": len(before) + 1 + len(head),
                "lemma": lemma or None,
                "pos": _TAGS.get(pos),
                "labels": _SENSE.findall(element["body"]),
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
