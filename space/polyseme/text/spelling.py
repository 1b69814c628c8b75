"""Other ways to write the same word: without its accents, or with spaces for its underscores."""

import re
import unicodedata
from collections.abc import Sequence

_ACCENT = re.compile(r"(?<=[A-Za-z])[\u0300-\u036f]+")
# Unicode does not decompose these.
_FUSED = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ß": "ss"})
_JOINING_UNDERSCORE = re.compile(r"(?<=[^\W_])_(?=[^\W_])")


def unaccented(word: str) -> str:
    """A lower-case word as WordNet would spell it: "naïve" is "naive". Other scripts keep their marks."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", word))).translate(_FUSED)


def all_unaccented(words: Sequence[str]) -> Sequence[str]:
    return words if "".join(words).isascii() else [w if w.isascii() else unaccented(w) for w in words]


def with_spaces(word: str) -> str:
    """A phrase as people write it: WordNet's "ice_cream" is "ice cream"."""
    return _JOINING_UNDERSCORE.sub(" ", word) if "_" in word else word
