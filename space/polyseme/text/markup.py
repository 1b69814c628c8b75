"""The text that a reader of HTML, Markdown or BBCode sees, with the way back to the offsets as sent."""

import html
import re
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Ints

# No repeat runs past the next opening mark of its own kind, so the search is linear in any text.
_ATTRIBUTE = r"""\s++[\w:@.-]++(?:\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))?+"""
_DESTINATION = r"""\]\((?:[^\s()]|\([^\s()]*+\))*+(?:\s"[^"\n]*+")?\)"""
_MARKUP = re.compile(
    rf"""(?=[<&!\[\]])(?:
      (?P<hidden> <!--(?:(?!<!--|-->).)*+--> | <(?:!doctype|\?xml)[^<>]*+>
        | <(?P<code>script|style)\b[^<>]*+>(?:(?!</?(?P=code)).)*+</(?P=code)> )
    | (?P<tag> </?(?P<name>[a-z][\w:-]*+)(?P<attributes>(?:{_ATTRIBUTE})*+)\s*+/?> )
    | (?P<entity> &(?:[a-z][a-z0-9]{{1,31}}|\#[0-9]{{1,7}}|\#x[0-9a-f]{{1,6}}); )
    | (?P<link> !?\[(?=[^\[\]]*+{_DESTINATION}) | {_DESTINATION} | \[/?(?:[biu]|quote|url)(?:=[^\[\]]*+)?\] )
    | (?P<footnote> (?<=\S)\[(?:\d{{1,3}}(?:[,–-]\ ?\d{{1,3}})*+|\^[\w-]++|note\ \d++|citation\ needed)\] )
    )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_INLINE = re.compile("a|abbr|b|big|cite|code|del|em|font|i|ins|mark|s|small|span|strong|sub|tt|u|wbr", re.IGNORECASE)
_BLOCK = re.compile(
    "article|aside|blockquote|body|(?:fig)?caption|d[dlt]|div|footer|h[1-6r]|header|li|main|nav|[ou]l|option|p|pre"
    "|section|table|t[dhr]|title",
    re.IGNORECASE,
)


class Visible(NamedTuple):
    """`starts` and `ends` give the span, in the text as sent, of each character of `text`."""

    text: str
    starts: Ints
    ends: Ints


def visible(text: str) -> Visible | None:
    """None if the text has no markup."""
    if not ("<" in text or "&" in text or "[" in text):
        return None
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    done, closed_at = 0, -1
    for match in _MARKUP.finditer(text):
        start, end = match.span()
        if (shown := _shown(match, follows_element=start == closed_at)) != match[0]:
            pieces += (text[done:start], shown)
            starts += (*range(done, start), *[start] * len(shown))
            ends += (*range(done + 1, start + 1), *[end] * len(shown))
            done, closed_at = end, end if match[0].startswith("</") else -1
    if not done:
        return None
    starts += range(done, len(text))
    ends += range(done + 1, len(text) + 1)
    return Visible("".join([*pieces, text[done:]]), np.array(starts, np.int64), np.array(ends, np.int64))


def _shown(match: re.Match[str], follows_element: bool) -> str:
    if match["entity"]:
        return html.unescape(match[0])
    if not (name := match["name"]):
        return "" if match["link"] else " "
    if _BLOCK.fullmatch(name):
        return "\n\n"
    if match["attributes"] and "=" not in match["attributes"]:
        # "if a<b and c>d" is prose.
        return match[0]
    # "<b>c</b>rane" is one word, but "<a>Home</a><a>News</a>" is two.
    return "" if _INLINE.fullmatch(name) and not (follows_element and match[0][1] != "/") else " "
