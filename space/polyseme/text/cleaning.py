"""One spelling for text that looks the same, with the way back to the offsets as sent."""

import unicodedata

_PLAIN = str.maketrans("’‘ʼ“”„‐‑", "'''\"\"\"--")
_TREEBANK_QUOTES = ("``", "''")


def clean(chunk: str) -> tuple[str, list[int], list[int]]:
    """Compose accents, undo ligatures, straighten quotes and drop invisible characters.

    Also gives where each character of the result starts and ends in `chunk`.
    """
    if chunk in _TREEBANK_QUOTES:
        return '"', [0], [2]
    cleaned, starts, ends = "", [], []
    for letter, start, end in _letters(chunk):
        spelled = unicodedata.normalize("NFKC" if letter[0].isalpha() else "NFC", letter)
        spelled = spelled.translate(_PLAIN).replace(" ", "")
        cleaned += spelled
        starts += [start] * len(spelled)
        ends += [end] * len(spelled)
    return cleaned, starts, ends


def is_clean(chunk: str) -> bool:
    """A quick test that passes most of English."""
    return chunk.isascii() and chunk.isprintable() and chunk not in _TREEBANK_QUOTES


def _letters(chunk: str) -> list[tuple[str, int, int]]:
    """Each visible character together with its combining marks, and its span."""
    letters: list[tuple[str, int, int]] = []
    for at, char in enumerate(chunk):
        category = unicodedata.category(char)
        if category in ("Cc", "Cf", "Cs"):
            continue
        # Hangul's vowels and final consonants compose as marks do, though they are letters.
        if letters and (category[0] == "M" or "\u1160" <= char <= "\u11ff"):
            base, start, _ = letters[-1]
            letters[-1] = (base + char, start, at + 1)
        else:
            letters.append((char, at, at + 1))
    return letters
