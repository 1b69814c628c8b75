"""The words, phrases and dependency triples of a parsed shard."""

from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from polyseme.building.shards import Shard
from polyseme.building.tasks import load
from polyseme.core.arrays import Ints, Mask, find_keys
from polyseme.lexicon.relations import (
    KINDS,
    RELATION_OF_LABEL,
    RELATIONS,
    WORD_LETTER_OF_TAG,
    WORD_LETTERS,
    nominal,
    pack,
)
from polyseme.store import hdf5

# The parser takes these for plain adverbs when they are literal, as in "walk away".
_PARTICLES = "about along apart around aside away back down in off on out over round through up"
_MODIFIERS = ("compound", "amod")


class Uses(NamedTuple):
    """Occurrences of phrases: the key of each, and the tokens of its two words."""

    keys: Ints
    first: Ints
    second: Ints


class Syntax:
    def __init__(self, path: Path) -> None:
        self.shard = shard = Shard(path)
        self.heads = np.arange(len(shard["head"])) + shard["head"]
        self.letters = shard.mapped(
            "pos", {tag: WORD_LETTERS.index(letter) for tag, letter in WORD_LETTER_OF_TAG.items()}
        )
        self._lemmas = [lemma.lower() for lemma in shard.names("lemma")]

    def labelled(self, *labels: str) -> Ints:
        return np.flatnonzero(self.shard.mapped("label", dict.fromkeys(labels, 1), 0))

    def is_a(self, letter: str, tokens: Ints) -> Mask:
        return np.asarray(self.letters[tokens] == WORD_LETTERS.index(letter))

    @cached_property
    def simple_words(self) -> tuple[list[str], Ints]:
        """The names of the content words, such as "n bank", and each token's number among them, or -1."""
        content = np.flatnonzero(self.letters >= 0)
        pairs, numbers = np.unique(
            self.shard["lemma"][content] * len(WORD_LETTERS) + self.letters[content], return_inverse=True
        )
        lemmas, letters = np.divmod(pairs, len(WORD_LETTERS))
        names = [
            f"{WORD_LETTERS[letter]} {self._lemmas[lemma]}"
            for lemma, letter in zip(lemmas.tolist(), letters.tolist(), strict=True)
        ]
        of_token = np.full(len(self.letters), -1)
        of_token[content] = numbers
        return names, of_token

    @cached_property
    def phrasal_verbs(self) -> tuple[list[str], Ints, Ints]:
        """Each verb with a particle: its name, such as "v eat up", its token, and the particle's."""
        adverbs = self.labelled("advmod")
        is_particle = self.shard.mapped("form", dict.fromkeys(_PARTICLES.split(), 1), 0)[adverbs] > 0
        # Where a verb has both, as in "come back up", the parser's particle is the one that counts.
        particles = np.concatenate([self.labelled("prt"), adverbs[is_particle & (self.heads[adverbs] < adverbs)]])
        particles = particles[np.unique(self.heads[particles], return_index=True)[1]]
        particles = particles[self.is_a("v", self.heads[particles])]
        verbs = self.heads[particles]
        pairs = zip(self.shard["lemma"][verbs].tolist(), self.shard["lemma"][particles].tolist(), strict=True)
        return [f"v {self._lemmas[verb]} {self._lemmas[particle]}" for verb, particle in pairs], verbs, particles

    def word_counts(self) -> Counter[str]:
        """A verb with a particle counts as the phrasal verb, and not as the simple one."""
        (names, of_token), (phrasal, verbs, _) = self.simple_words, self.phrasal_verbs
        simple = np.delete(of_token, verbs)
        counts = Counter(phrasal)
        for name, count in zip(names, np.bincount(simple[simple >= 0], minlength=len(names)).tolist(), strict=True):
            counts[name] += count
        return Counter({name: count for name, count in counts.items() if count and name[2:3].isalpha()})


class Numbered(Syntax):
    """A shard whose words have their numbers in the whole corpus, or -1 if they are too rare."""

    def __init__(self, path: Path, vocabulary: Path) -> None:
        super().__init__(path)
        self._shared = load(vocabulary)
        self._number_of = {name: at for at, name in enumerate(hdf5.unpacked(self._shared["words"]))}
        names, of_token = self.simple_words
        self.simple = self._numbers([*names, ""])[of_token]
        self.words = self.simple.copy()
        self.words[self.phrasal_verbs[1]] = self._numbers(self.phrasal_verbs[0])

    def phrases(self) -> Uses:
        """Compounds, verbs with their objects, and phrasal verbs."""
        modifiers = self.labelled(*_MODIFIERS)
        modifiers = modifiers[(self.heads[modifiers] == modifiers + 1) & self.is_a("n", self.heads[modifiers])]
        # By its form, whatever its tag: the "melting" of "melting pot" is no verb.
        by_form = np.array([nominal(self._number_of, form) for form in self.shard.names("form")], np.int64)
        modifier_words = by_form[self.shard["form"][modifiers]]
        modifier_words = np.where(modifier_words >= 0, modifier_words, self.simple[modifiers])
        objects = self.labelled("dobj")
        objects = objects[self.is_a("n", objects) & self.is_a("v", self.heads[objects])]
        _, verbs, particles = self.phrasal_verbs
        kinds = {
            "compound": (modifier_words, self.simple[modifiers + 1], modifiers, modifiers + 1),
            "verb_object": (self.simple[self.heads[objects]], self.simple[objects], self.heads[objects], objects),
            "phrasal_verb": (self.simple[verbs], self.words[verbs], verbs, particles),
        }
        parts = []
        for kind, (first_word, second_word, first, second) in kinds.items():
            known = (first_word >= 0) & (second_word >= 0)
            parts.append((pack(first_word[known], KINDS.index(kind), second_word[known]), first[known], second[known]))
        return Uses(*map(np.concatenate, zip(*parts, strict=True)))

    def triples(self) -> Ints:
        """Head, relation and dependent. A compound that is a word takes part in its head's triples as well."""
        relation = self.shard.mapped(
            "label", {label: RELATIONS.index(name) for label, name in RELATION_OF_LABEL.items()}
        )
        dependents = np.flatnonzero(relation >= 0)
        heads, relation = self.heads[dependents], relation[dependents]
        uses, known = self.phrases(), self._shared["compound_keys"]
        places, found = find_keys(known, uses.keys)
        compounds = np.full(len(self.words), -1)
        compounds[uses.second[found]] = self._shared["compound_words"][places[found]]
        ends = [
            (self.words[heads], self.words[dependents]),
            (self.words[heads], compounds[dependents]),
            (np.where(dependents == heads - 1, -1, compounds[heads]), self.words[dependents]),
        ]
        return np.concatenate(
            [pack(head, relation, dependent)[(head >= 0) & (dependent >= 0)] for head, dependent in ends]
        )

    def _numbers(self, names: list[str]) -> Ints:
        return np.array([self._number_of.get(name, -1) for name in names], np.int64)


def count_words(path: Path) -> Counter[str]:
    return Syntax(path).word_counts()


def count_labels(path: Path) -> Counter[str]:
    shard = Shard(path)
    return Counter(dict(zip(shard.names("label"), np.bincount(shard["label"]).tolist(), strict=False)))


def phrase_keys(path: Path, vocabulary: Path) -> Ints:
    return Numbered(path, vocabulary).phrases().keys


def triple_keys(path: Path, vocabulary: Path) -> Ints:
    return Numbered(path, vocabulary).triples()
