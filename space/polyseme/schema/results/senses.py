"""Senses in context, and the dictionaries that list them."""

from dataclasses import dataclass
from typing import Generic, Literal

from typing_extensions import TypeVar

from polyseme.schema.dictionaries import DictionarySense
from polyseme.schema.results.base import Clue, ConcordanceLine, Fallback, Row

NameType = Literal["person", "organisation", "place", "other"]


@dataclass
class Use(Row):
    line: ConcordanceLine


@dataclass
class Sense:
    label: str
    probability: float


@dataclass
class DefinedSense(Sense):
    definition: str


@dataclass
class KeyedSense(Sense):
    """A sense of WordNet, whose `label` is its synset's name. An added one has no sense `key` and no `offset`."""

    key: str | None
    offset: str | None
    supersense: str | None
    hypernym: str | None


@dataclass
class WordNetSense(KeyedSense, DefinedSense):
    synonyms: tuple[str, ...]


@dataclass
class KeyedSenseGroup(KeyedSense):
    """A coarse sense: the labels of its `members`, their summed probability, and the fields of the likeliest."""

    members: tuple[str, ...]


@dataclass
class SenseGroup(WordNetSense):
    """A coarse sense: the labels of its `members`, their summed probability, and the fields of the likeliest."""

    members: tuple[str, ...]


AnySense = SenseGroup | WordNetSense | KeyedSenseGroup | KeyedSense | DefinedSense | Sense
"""Each comes before any whose fields it includes. The senses of one answer are all of one class."""

SenseKind = TypeVar("SenseKind", default=AnySense)


@dataclass
class Disambiguation(Row, Generic[SenseKind]):
    """`name_probability` is that of a name which the inventory lacks, and null if the word was not in doubt as one."""

    sense: str | None
    senses: list[SenseKind]
    clues: list[Clue]
    fallback: Fallback | None
    name_type: NameType | None
    name_probability: float | None
    novelty: float | None


@dataclass
class Similarity:
    """`instance` is the pair's position, `score` a cosine, and `same_sense` a probability for uses of one word."""

    instance: int
    score: float | None
    same_sense: float | None
    fallback: Fallback | None


@dataclass
class DictionaryCard:
    name: str
    words: int
    senses: int
    extends: Literal["wordnet"] | None


@dataclass
class Dictionary:
    name: str
    senses: list[DictionarySense]
    extends: Literal["wordnet"] | None


@dataclass
class Dictionaries:
    dictionaries: list[str]
