"""Words that spaCy leaves inside a longer token: "|crane|", "crane¹", "@amazon", "amazon.com"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LETTER = rf"[^\W\d_{_SUPERSCRIPTS}]"
_WORD = re.compile(rf"{_LETTER}{{2}}")
# The "²" of "km²" is no footnote, and the "#" of "C#" is part of its name.
_MARK = re.compile(
    rf"""(?P<footnote>(?:(?<={_LETTER}{{3}})|(?<=[.,;:!?)"']))[{_SUPERSCRIPTS}]+(?:,[{_SUPERSCRIPTS}]+)*"""
    rf"|^[{_SUPERSCRIPTS}]+(?={_LETTER}{{3}}))"
    rf"|[|\[\]<>{{}}~^†‡]|[@#](?={_LETTER})"
)
_ADDRESS = re.compile(r"(?:[a-z]+://)?(?P<host>(?:[\w-]{2,}\.)+(?:[a-z]{2,}|[A-Z]{3}))(?:[/?:].*)?")
_HOST_WORD = re.compile(rf"\b(?!(?:www|com|org|net|edu|gov|info)\b){_LETTER}{{3,}}\b", re.IGNORECASE)


class Part(NamedTuple):
    """A span of a token. If it `is_text`, it is tokenised again; if not, it is one token that counts as no word."""

    start: int
    end: int
    is_text: bool


def parts_of(token: str) -> list[Part]:
    """The parts to cut a token into, or none if it stays whole. A footnote's number is dropped.

    >>> ["@amazon"[start:end] for start, end, _ in parts_of("@amazon")]
    ['@', 'amazon']
    """
    if token.isalpha() or not _WORD.search(token):
        return []
    if address := _ADDRESS.fullmatch(token):
        words = [Part(*word.span(), True) for word in _HOST_WORD.finditer(token, *address.span("host"))]
        return list(_filled(words, len(token), False)) if words else []
    if not (marks := list(_MARK.finditer(token))):
        return []
    footnotes = {mark.start() for mark in marks if mark["footnote"]}
    parts = _filled([Part(*mark.span(), False) for mark in marks], len(token), True)
    return [part for part in parts if part.start not in footnotes]


def _filled(parts: list[Part], size: int, is_text: bool) -> Iterator[Part]:
    """The parts, and a part for each stretch around them."""
    done = 0
    for part in parts:
        if done < part.start:
            yield Part(done, part.start, is_text)
        yield part
        done = part.end
    if done < size:
        yield Part(done, size, is_text)
