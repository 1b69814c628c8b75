"""A lemma in one part of speech, which is what WordNet and a corpus's relations are both keyed by."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Array, Ints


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


class HeadwordList:
    """Numbered headwords, looked up in either direction. One that is not listed has the number -1.

    They stay in their stored form, since a tuple for each would nearly double the memory of a corpus's words.

    >>> words = HeadwordList.of([Headword("n", "bank"), Headword("v", "give up")])
    >>> words.number("give up", "v"), words.number("bank", "v"), words.lemmas([1, 0])
    (1, -1, ['give up', 'bank'])
    """

    def __init__(self, stored: list[str]) -> None:
        self.stored = stored

    @classmethod
    def of(cls, headwords: Iterable[Headword]) -> "HeadwordList":
        return cls([headword.stored for headword in headwords])

    def __len__(self) -> int:
        return len(self.stored)

    def __getitem__(self, number: int) -> Headword:
        return Headword.from_stored(self.stored[number])

    def __iter__(self) -> Iterator[Headword]:
        return map(Headword.from_stored, self.stored)

    @cached_property
    def letters(self) -> Array:
        """The part of speech of each."""
        return np.array([word[0] for word in self.stored], "U1")

    def lemmas(self, numbers: Iterable[int] | None = None) -> list[str]:
        """The lemmas of these headwords, or of all."""
        stored = self.stored
        return [word[2:] for word in stored] if numbers is None else [stored[number][2:] for number in numbers]

    def number(self, lemma: str, letter: str | None) -> int:
        return self._number_of.get(f"{letter} {lemma}", -1)

    def numbers(self, lemmas: Iterable[str], letter: str | None) -> Ints:
        number_of = self._number_of
        return np.array([number_of.get(f"{letter} {lemma}", -1) for lemma in lemmas], np.int64)

    def numbers_in(self, other: "HeadwordList", numbers: Iterable[int]) -> Ints:
        """The numbers that another list gives to some of these headwords."""
        number_of, stored = other._number_of, self.stored
        return np.array([number_of.get(stored[number], -1) for number in numbers], np.int64)

    @cached_property
    def _number_of(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.stored)}
