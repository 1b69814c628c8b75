"""A relations file: what a parsed corpus says of words, for general text or for one domain.

A word here is a headword: a lemma in one part of speech. Words are numbered from the commonest, with noun
compounds after all the others. A triple is a head, a grammatical relation and a dependent.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from polyseme.core.arrays import Array, Ints
from polyseme.core.headwords import HeadwordList
from polyseme.core.tables import with_sparse
from polyseme.errors import InputError, quoted
from polyseme.store import hdf5
from polyseme.store.atomic import locked, replacing
from polyseme.text.schemes import CORE_RELATIONS, ENGLISH_PREPOSITIONS, SchemeName

FILE = "relations.h5"
LEAST_FOR_A_WORD = 10

WORD_LETTER_OF_TAG = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r", "PROPN": "p"}
WORD_LETTERS = "".join(WORD_LETTER_OF_TAG.values())

RELATIONS = (*CORE_RELATIONS, *ENGLISH_PREPOSITIONS)
"""Those of English. Every file has room for as many: the core ones in these places, and then its corpus's own."""

KINDS = ("compound", "verb_object", "phrasal_verb")
CONTEXT_MEASURES = ("first", "second", "additive", "multiplicative", "refined", "topical_first", "topical_second")
MEASURE_STEP = 0.025

_REMEDY = "Build it again with `polyseme build`, or reinstall Polyseme if it is a bundled one."
_WORD_BITS, _RELATION_BITS = 24, 8
_INDEXED = ("triple_steps", "triple_counts", "margins")


def pack(first: Any, relation: Any, second: Any) -> Any:
    """Two words and what joins them, as one number. Keys sort by their first word.

    >>> [part.tolist() for part in unpack(pack(np.array([5]), 1, np.array([9])))]
    [[5], [1], [9]]
    """
    return ((np.int64(first) << _RELATION_BITS | relation) << _WORD_BITS) | second


def unpack(keys: Ints) -> tuple[Ints, Ints, Ints]:
    joined, second = np.divmod(keys, 1 << _WORD_BITS)
    first, relation = np.divmod(joined, 1 << _RELATION_BITS)
    return first, relation, second


def modifier_number(words: HeadwordList, form: str) -> int:
    """The number of a compound's first word: as a noun if the corpus has one, or else as an adjective, or -1."""
    noun = words.number(form, "n")
    return noun if noun >= 0 else words.number(form, "a")


@dataclass(frozen=True)
class Triples:
    """A corpus's dependency triples with their `counts`. Each of `keys` packs a head, a relation and a dependent.

    The first `simple_words` of `words` are not noun compounds. `margins[word, relation]` is how often the word
    is that relation's head, and how often its dependent. `names` are the relations', and `scheme` is that of
    the parser's labels.
    """

    words: HeadwordList
    word_counts: Ints
    simple_words: int
    keys: Ints
    counts: Ints
    margins: Ints
    names: Sequence[str] = RELATIONS
    scheme: SchemeName = "english"

    def arrays(self) -> dict[str, Array]:
        return {
            "words": hdf5.packed(self.words.stored),
            "word_counts": self.word_counts,
            "simple_words": np.array([self.simple_words]),
            # Differences are small, and compress well.
            "triple_steps": np.diff(self.keys, prepend=0),
            "triple_counts": self.counts,
            "margins": self.margins,
            "relation_names": hdf5.packed(list(self.names)),
            "scheme": hdf5.packed([self.scheme]),
        }


def why_relations_are_missing(arrays: Mapping[str, Array]) -> str:
    """Why a parsed corpus gave no triples, or none with an object. Empty if it did, or was not parsed."""
    if "words" not in arrays or _has_relation(arrays, RELATIONS.index("object")):
        return ""
    lack = f"It has no {'objects of verbs' if _count_triples(arrays) else 'grammatical relations'}"
    if "scheme" not in arrays:
        return f"{lack}. If its parser's labels are not those of spaCy's English pipelines, build it again."
    if hdf5.unpacked(arrays["scheme"]) == ["other"] and _count_triples(arrays):
        return (
            "Its parser's labels are neither Universal Dependencies nor those of spaCy's English pipelines, so its "
            f"relations are those labels as they are: {', '.join(_relation_names(arrays)[len(CORE_RELATIONS) :])}. "
            "For preferences, give one of them as relation. Idioms cannot be rated."
        )
    return (
        f"{lack}: a word needs a part of speech and {LEAST_FOR_A_WORD} uses to count. "
        "Build it from more text, with a pipeline that tags parts of speech."
    )


def _slimmed(arrays: Mapping[str, Array]) -> dict[str, Array]:
    """Calls read the triples and their margins from an index, so an unpacked copy keeps only their totals."""
    kept = with_sparse("ppmi", {name: array for name, array in arrays.items() if name not in _INDEXED})
    if "words" in arrays:
        kept["margin_totals"] = arrays["margins"].sum(axis=(0, 2))
        kept["triple_total"] = np.array([_count_triples(arrays)])
    return kept


def _has_relation(arrays: Mapping[str, Array], number: int) -> bool:
    return bool(arrays["margins"][:, number].any() if "margins" in arrays else arrays["margin_totals"][number])


def _count_triples(arrays: Mapping[str, Array]) -> int:
    return len(arrays["triple_counts"]) if "triple_counts" in arrays else int(arrays["triple_total"][0])


def _relation_names(arrays: Mapping[str, Array]) -> tuple[str, ...]:
    return tuple(hdf5.unpacked(arrays["relation_names"])) if "relation_names" in arrays else RELATIONS


def write_relations(path: Path, header: Mapping[str, Any], arrays: Mapping[str, Array], compress: bool) -> None:
    with locked(path), replacing(path) as draft:
        hdf5.write(draft, "relations", header, arrays, compress=compress)


class Relations:
    """An open relations file. One that was built with no parse has no words or triples."""

    def __init__(self, path: Path, cache: Path) -> None:
        stored = hdf5.read(path, "relations", remedy=_REMEDY, cache=cache, slim=hdf5.Slimming("slim", _slimmed))
        self.path, self.cache = path, cache
        self.header, self.fingerprint, self.arrays = stored.header, stored.fingerprint, stored.arrays
        self.is_parsed = "words" in self.arrays
        self.names = _relation_names(self.arrays)
        self.numbers: dict[str | None, int] = {name: number for number, name in enumerate(self.names)}
        """Of the relations, by name."""
        self.has_triples = self.is_parsed and _count_triples(self.arrays) > 0

    def require(self, relation: str | None = None) -> None:
        """Raise an error that says why, if the file lacks this relation or, with none named, lacks them all."""
        if not self.is_parsed:
            detail = f"{self.path} was built with --no-parse, so it has no relations. Build it with a parser."
            raise InputError("no_relations", detail)
        if relation and relation not in self.numbers:
            raise InputError("invalid_field", f"relation is {quoted(relation)}. Use one of {', '.join(self.names)}.")
        is_there = _has_relation(self.arrays, self.numbers[relation]) if relation else self.has_triples
        if not is_there and (why := why_relations_are_missing(self.arrays)):
            raise InputError("no_relations", f"{self.path} cannot answer this. {why}")

    @cached_property
    def words(self) -> HeadwordList:
        return HeadwordList(self.strings("words") if self.is_parsed else [])

    def count(self, lemma: str, letter: str | None) -> int:
        number = self.words.number(lemma, letter)
        return int(self.arrays["word_counts"][number]) if number >= 0 else 0

    def triples(self) -> Triples:
        with hdf5.readable(self.path, _REMEDY):
            arrays = self.arrays
            steps, counts, margins = (
                [arrays[name] for name in _INDEXED]
                if "margins" in arrays
                else hdf5.read_whole(self.path, "relations", self.fingerprint, _INDEXED, remedy=_REMEDY)
            )
            simple_words = int(arrays["simple_words"][0])
            return Triples(self.words, arrays["word_counts"], simple_words, np.cumsum(steps), counts, margins)

    def strings(self, name: str) -> list[str]:
        with hdf5.readable(self.path, _REMEDY):
            strings: list[str] = hdf5.unpacked(self.arrays[name])
            return strings
