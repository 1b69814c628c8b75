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
from polyseme.errors import InputError
from polyseme.store import hdf5
from polyseme.store.atomic import locked, replacing

FILE = "relations.h5"
LEAST_FOR_A_WORD = 10

WORD_LETTER_OF_TAG = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r", "PROPN": "p"}
WORD_LETTERS = "".join(WORD_LETTER_OF_TAG.values())

_PREPOSITIONS = "of in to for on with by at from as into about through between over against under after during without"
RELATION_OF_LABEL = {
    **dict.fromkeys(["nsubj", "agent"], "subject"),
    **dict.fromkeys(["dobj", "nsubjpass"], "object"),
    **dict.fromkeys(["compound", "nmod"], "noun_modifier"),
    "amod": "adjective_modifier",
    "advmod": "adverb_modifier",
    "poss": "possessor",
    **dict.fromkeys(["conj_and", "conj_or"], "conjunct"),
    **{f"prep_{word}": f"prep_{word}" for word in _PREPOSITIONS.split()},
}
RELATIONS = tuple(dict.fromkeys(RELATION_OF_LABEL.values()))

KINDS = ("compound", "verb_object", "phrasal_verb")
CONTEXT_MEASURES = ("first", "second", "additive", "multiplicative", "refined", "topical_first", "topical_second")
MEASURE_STEP = 0.025

_REMEDY = "Build it again with `polyseme build`, or reinstall Polyseme if it is a bundled one."
_WORD_BITS, _RELATION_BITS = 24, 8
_LABELS_SHOWN = 8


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
    is that relation's head, and how often its dependent. `labels` are all those that the parser gave, commonest
    first.
    """

    words: HeadwordList
    word_counts: Ints
    simple_words: int
    keys: Ints
    counts: Ints
    margins: Ints
    labels: Sequence[str] = ()

    def arrays(self) -> dict[str, Array]:
        return {
            "words": hdf5.packed(self.words.stored),
            "word_counts": self.word_counts,
            "simple_words": np.array([self.simple_words]),
            # Differences are small, and compress well.
            "triple_steps": np.diff(self.keys, prepend=0),
            "triple_counts": self.counts,
            "margins": self.margins,
            "labels": hdf5.packed(list(self.labels)),
        }


def why_relations_are_missing(arrays: Mapping[str, Array]) -> str:
    """Why a parsed corpus gave no triples, or none with an object. Empty if it did, or was not parsed."""
    if "words" not in arrays or _has_relation(arrays, "object"):
        return ""
    lack = f"It has no {'objects of verbs' if len(arrays['triple_counts']) else 'grammatical relations'}"
    labels = hdf5.unpacked(arrays["labels"]) if "labels" in arrays else None
    if labels is not None and {"dobj", "prep"} & set(labels):
        return (
            f"{lack}: a word needs a part of speech and {LEAST_FOR_A_WORD} uses to count. "
            "Build it from more text, with a pipeline that tags parts of speech."
        )
    gave = "no such label" if labels is None else ", ".join(labels[:_LABELS_SHOWN])
    return (
        f"{lack}: they are read from the labels of spaCy's English pipelines, such as nsubj and dobj, and its parser "
        f"gave {gave}. Token vectors and neighbours by proximity work; for the rest, build with such a pipeline."
    )


def _has_relation(arrays: Mapping[str, Array], relation: str) -> bool:
    return bool(arrays["margins"][:, RELATIONS.index(relation)].any())


def write_relations(path: Path, header: Mapping[str, Any], arrays: Mapping[str, Array], compress: bool) -> None:
    with locked(path), replacing(path) as draft:
        hdf5.write(draft, "relations", header, arrays, compress=compress)


class Relations:
    """An open relations file. One that was built with no parse has no words or triples."""

    def __init__(self, path: Path, cache: Path) -> None:
        stored = hdf5.read(path, "relations", remedy=_REMEDY, cache=cache)
        self.path, self.cache = path, cache
        self.header, self.fingerprint, self.arrays = stored.header, stored.fingerprint, stored.arrays
        self.is_parsed = "words" in self.arrays
        self.has_triples = self.is_parsed and len(self.arrays["triple_counts"]) > 0

    def require(self, relation: str | None = None) -> None:
        """Raise an error that says why, if the file lacks this relation or, with none named, lacks them all."""
        if not self.is_parsed:
            detail = f"{self.path} was built with --no-parse, so it has no relations. Build it with a parser."
            raise InputError("no_relations", detail)
        if not (_has_relation(self.arrays, relation) if relation else self.has_triples) and (
            why := why_relations_are_missing(self.arrays)
        ):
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
            return Triples(
                self.words,
                arrays["word_counts"],
                int(arrays["simple_words"][0]),
                np.cumsum(arrays["triple_steps"]),
                arrays["triple_counts"],
                arrays["margins"],
            )

    def strings(self, name: str) -> list[str]:
        with hdf5.readable(self.path, _REMEDY):
            strings: list[str] = hdf5.unpacked(self.arrays[name])
            return strings
