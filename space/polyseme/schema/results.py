"""What each call gives. The library and the client return these, and the service writes them as JSON."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, TypeVar

import numpy as np
from pydantic import PlainValidator

from polyseme.errors import Problem
from polyseme.schema.limits import Limits
from polyseme.schema.options import ClueOptions, DictionarySense, EncoderName, FeatureSet

Fallback = Literal[
    "untrained_word",
    "name",
    "function_word",
    "no_senses",
    "other_pos",
    "unknown_word",
    "no_clues",
    "zero_product",
    "no_parser",
]


@dataclass
class SparseVector:
    indices: list[int]
    values: list[float]


def _decoded(vector: str) -> Any:
    return np.frombuffer(base64.b64decode(vector), "<f4").copy()


Vector = Annotated[
    np.ndarray[Any, np.dtype[np.float32]],
    PlainValidator(_decoded, json_schema_input_type=list[float] | SparseVector | str),
]


@dataclass
class Row:
    """Which target a result is about. `instance` is its instance's position, from 0."""

    instance: int
    id: str | int | None
    word: str
    start: int
    end: int
    lemma: str
    pos: str


@dataclass
class Clue:
    """A word of the context. Its `path` reads from the target: `<` climbs to a head, `>` descends."""

    word: str
    start: int
    end: int
    path: str | None
    length: int | None
    score: float | None
    weight: float


@dataclass
class Dimension:
    lemma: str
    value: float


@dataclass
class TokenVector(Row):
    vector: Vector
    dimensions: list[Dimension]
    clues: list[Clue]
    fallback: Fallback | None


@dataclass
class Sense:
    label: str
    probability: float


@dataclass
class DefinedSense(Sense):
    definition: str


@dataclass
class WordNetSense(DefinedSense):
    """`label` is the synset's name, and `key` the sense key."""

    key: str
    synonyms: tuple[str, ...]


@dataclass
class KeyedSense(Sense):
    """A sense of WordNet, without its definition."""

    key: str


@dataclass
class Disambiguation(Row):
    sense: str | None
    senses: list[WordNetSense | DefinedSense | KeyedSense | Sense]
    clues: list[Clue]
    fallback: Fallback | None


@dataclass
class Substitute:
    """`score` is the word's share among all the candidates."""

    word: str
    score: float


@dataclass
class Substitutes(Row):
    substitutes: list[Substitute]
    fallback: Fallback | None


@dataclass
class Similarity:
    """`instance` is the pair's position, `score` a cosine, and `same_sense` a probability for uses of one word."""

    instance: int
    score: float | None
    same_sense: float | None
    fallback: Fallback | None


@dataclass
class FileRecord:
    instance: dict[str, Any]
    line: int
    cells: dict[str, Any]


@dataclass
class FileRecords:
    """Each instance of a file, with the line that it begins on and all of its columns."""

    records: list[FileRecord]


Result = TypeVar("Result")


@dataclass
class Answer(Generic[Result]):
    """One row for each target, in input order. It can be indexed and looped over as its `results`."""

    results: list[Result]
    errors: list[Problem]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, at: int) -> Result:
        return self.results[at]


@dataclass
class Example(Row):
    """A typical member of a cluster. `text` is its sentence, and offsets are into the instance."""

    text: str


@dataclass
class Cluster:
    """`name` is the nearest WordNet sense, as a suggestion, and `definition` is that sense's."""

    id: int
    size: int
    name: str | None
    definition: str | None
    keywords: list[str]
    examples: list[Example]


@dataclass
class Agreement:
    """How well clusters match given labels, each from 0 to 1; the adjusted Rand index can be negative."""

    ari: float
    v_measure: float
    paired_f: float
    purity: float


@dataclass
class ClusterScores(Agreement):
    baselines: dict[str, Agreement]


@dataclass
class Clustering:
    """`labels` and `points` have one entry for each instance: null for one that was skipped."""

    labels: list[int | None]
    clusters: list[Cluster]
    points: list[tuple[float, float] | None]
    scores: ClusterScores | None
    errors: list[Problem]


@dataclass
class WordCard:
    """One word of a model: how many instances each sense has, and how well they can be told apart."""

    word: str
    instances: int
    senses: dict[str, int]
    accuracy: float | None
    baseline: float


@dataclass
class ModelCard:
    """`accuracy` is cross-validated; `baseline` is that of always giving a word's commonest sense."""

    name: str
    features: FeatureSet
    clues: ClueOptions
    pooled: bool
    encoder: EncoderName
    instances: int
    words: list[WordCard]
    accuracy: float | None
    baseline: float
    notes: list[str]
    errors: list[Problem]


@dataclass
class Addition(ModelCard):
    """The card after adding instances: `added` uses were new, and `replaced` took the place of a stored one."""

    added: int
    replaced: int


@dataclass
class Models:
    """`errors` names the stored models that cannot be read."""

    models: list[ModelCard]
    errors: list[Problem]


@dataclass
class LabelledInstance:
    text: str
    start: int
    end: int
    id: str | int | None
    lemma: str
    pos: str | None
    labels: list[str]


@dataclass
class LabelledInstances:
    instances: list[LabelledInstance]


@dataclass
class Neighbour:
    """`shared` are contexts of both words: "object of wear" is being its object, "object shirt" having that one."""

    lemma: str
    score: float
    shared: list[str]


@dataclass
class OtherReading:
    """Another word that the one typed could be. Look it up by this `lemma` and `pos`."""

    lemma: str
    pos: str | None


@dataclass
class Thesaurus:
    lemma: str
    pos: str | None
    contexts: Literal["relations", "proximity"]
    neighbours: list[Neighbour]
    other_readings: list[OtherReading]


@dataclass
class RankedSense:
    """`score` is the sense's share of the votes, and `neighbours` are those that voted most for it."""

    label: str
    definition: str
    key: str | None
    score: float
    neighbours: list[str]


@dataclass
class SenseRanking:
    """`entropy` is in bits. With a `fallback` nothing voted, and the order means nothing."""

    lemma: str
    pos: str | None
    senses: list[RankedSense]
    entropy: float
    fallback: Fallback | None
    other_readings: list[OtherReading]


@dataclass
class Domain:
    name: str
    probability: float


@dataclass
class Domains:
    domains: list[Domain]


@dataclass
class NounClass:
    label: str
    probability: float
    members: list[str]


@dataclass
class Preferences:
    verb: str
    relation: str
    model: str
    classes: list[NounClass]
    other_readings: list[OtherReading]


@dataclass
class Phrase:
    """A higher `score` is more literal. It is null for a phrase that the corpus lacks."""

    phrase: str
    score: float | None
    frequency: int
    measures: dict[str, float]


@dataclass
class DictionaryCard:
    name: str
    words: int
    senses: int


@dataclass
class Dictionary:
    name: str
    senses: list[DictionarySense]


@dataclass
class Dictionaries:
    dictionaries: list[str]


@dataclass
class SpaceInfo:
    language: str
    rows: int
    columns: int
    fingerprint: str
    build: dict[str, Any]


@dataclass
class Info:
    """`dimensions` names the columns of every token vector, in order.

    `fingerprints` has a string for the parser and for each domain, model and dictionary, which changes when that does.
    """

    version: str
    format_version: int
    parser: str | None
    clues_by: Literal["dependency", "distance"]
    space: SpaceInfo
    domains: list[str]
    dimensions: list[str]
    compact_fingerprint: str
    limits: Limits
    fingerprints: dict[str, str] = field(default_factory=dict)
