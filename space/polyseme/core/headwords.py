"""A lemma in one part of speech, which is what WordNet and a corpus's relations are both keyed by."""

from typing import NamedTuple


class Headword(NamedTuple):
    """`letter` is n, v, a or r, as in WordNet, or p for a proper noun. A lemma's words are parted by spaces.

    >>> Headword.from_stored("v give up")
    Headword(letter='v', lemma='give up')
    """

    letter: str
    lemma: str

    @classmethod
    def from_stored(cls, text: str) -> "Headword":
        letter, _, lemma = text.partition(" ")
        return cls(letter, lemma)

    @property
    def stored(self) -> str:
        """As files hold it."""
        return f"{self.letter} {self.lemma}"
