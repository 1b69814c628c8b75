"""How related a word's senses are to each of its neighbours: the best score over the neighbour's own senses."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import count
from pathlib import Path

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Array, Floats, Ints, group_bounds, lengths, owners, unit
from polyseme.core.kernels import kernel
from polyseme.core.tables import Table
from polyseme.schema.options import Measure
from polyseme.store import hdf5
from polyseme.store.space import Space
from polyseme.text.parser import Parser
from polyseme.wordnet.glosses import RINGS, related
from polyseme.wordnet.hierarchy import Hierarchy

# JCN is infinite for a sense and itself.
_LEAST_DISTANCE = 0.5
_TEXTS_AT_ONCE = 5_000


def jcn(information: Floats, ours: sparse.csr_array, theirs: sparse.csr_array, own: Floats, other: Floats) -> Floats:
    """Jiang and Conrath (1997): 1 / (IC(s) + IC(t) - 2 IC(their most informative common ancestor)).

    IC is information content, which `information` has for every synset. `ours` and `theirs` mark the ancestors
    of two sets of synsets, and `own` and `other` are those synsets' IC.

    >>> cat, dog = sparse.csr_array([[1, 1, 0]]), sparse.csr_array([[1, 0, 1]])
    >>> jcn(np.array([2.0, 5, 4]), cat, dog, np.array([5.0]), np.array([4.0])).tolist()
    [[0.2]]
    """
    classes = np.unique(ours.indices)
    above_ours, above_theirs = (ancestors[:, classes].toarray() > 0 for ancestors in (ours, theirs))
    common = above_ours[:, None] & above_theirs
    distance = own[:, None] + other - 2 * (common * information[classes]).max(axis=2, initial=0)
    scores: Floats = common.any(axis=2) / np.maximum(distance, _LEAST_DISTANCE)
    return scores


def lesk(ours: sparse.csr_array, theirs: sparse.csr_array) -> Floats:
    """Lesk's overlap: the words that two definitions share, over the geometric mean of how many they have.

    >>> lesk(sparse.csr_array([[1, 1, 0]]), sparse.csr_array([[0, 1, 1]])).tolist()
    [[0.5]]
    """
    ours, theirs = ours.sign(), theirs.sign()
    sizes = np.sqrt(np.maximum(np.outer(ours.sum(axis=1), theirs.sum(axis=1)), 1))
    scores: Floats = (ours @ theirs.T).toarray() / sizes
    return scores


def distributional_lesk(ours: Floats, theirs: Floats) -> Floats:
    """Lesk's overlap with similar words counting too: the cosine of two definitions' summed word vectors.

    Any two definitions are a little alike, so the cosine is raised to the fourth power.

    >>> distributional_lesk(np.array([[1.0, 0]]), np.array([[1.0, 1]])).round(2).tolist()
    [[0.25]]
    """
    scores: Floats = np.square(np.square(np.maximum(unit(ours) @ theirs.T / lengths(theirs), 0)))
    return scores


def bags_of_words(texts: Sequence[str], parser: Parser, numbers: "defaultdict[str, int]") -> tuple[Ints, Ints]:
    """Each lemma of some texts, stop words aside: which text it is in, and the number that `numbers` gives it."""
    morphology, of_text, words = parser.morphology, [], []
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        tokens = parser.tokenize(list(texts[first : first + _TEXTS_AT_ONCE]))
        text = tokens.text_of + first
        kept = [at for at in np.flatnonzero(tokens.is_word).tolist() if tokens.forms[at] not in morphology.stop_words]
        of_text += text[kept].tolist()
        words += [numbers[morphology.base(tokens.forms[at])] for at in kept]
    return np.array(of_text, np.int32), np.array(words, np.int32)


def largest_within(scores: Floats, bounds: Ints) -> Floats:
    """Each row's maximum over each run of columns, or 0 for an empty run.

    >>> largest_within(np.array([[0.1, 0.7, 0.4]]), np.array([0, 2, 2, 3])).tolist()
    [[0.7, 0.0, 0.4]]
    """
    best, known = np.zeros((len(scores), len(bounds) - 1)), np.flatnonzero(np.diff(bounds))
    if len(known):
        best[:, known] = np.maximum.reduceat(scores, bounds[known], axis=1)
    return best


@kernel
def _extended(codes: Array, step: float, synsets: Ints) -> Floats:
    """The sum of each synset's first two rings."""
    width = codes.shape[1] // RINGS
    sums = np.empty((len(synsets), width), np.float32)
    for at in range(len(synsets)):
        own, around, total = codes[synsets[at], :width], codes[synsets[at], width:], sums[at]
        for column in range(width):
            total[column] = (np.float32(own[column]) + np.float32(around[column])) * np.float32(step)
    return sums


class WordNetRelatedness:
    """Called with some senses and some neighbours, it gives a score for each pair, by one of the three measures."""

    def __init__(self, hierarchy: Hierarchy, glosses: Table, space: Space, parser: Parser, cache: Path) -> None:
        self.hierarchy, self._wordnet, self._glosses = hierarchy, hierarchy.wordnet, glosses
        self.space, self._parser, self._cache = space, parser, cache

    def __call__(self, senses: Ints, neighbours: Sequence[str], letter: str, measure: Measure) -> Floats:
        ours, (bounds, theirs) = self._wordnet.synsets[senses], self.hierarchy.listed_synsets(neighbours, letter)
        if measure == "jcn":
            information, ancestors = self._information_content, self.hierarchy.ancestors
            scores = jcn(information, ancestors[ours], ancestors[theirs], information[ours], information[theirs])
        elif measure == "lesk":
            scores = lesk(*(self._with_neighbours[synsets] @ self.gloss_words[1] for synsets in (ours, theirs)))
        else:
            scores = distributional_lesk(self.extended(ours), self.extended(theirs))
        return largest_within(scores, bounds)

    @cached_property
    def gloss_words(self) -> tuple[list[str], sparse.csr_array]:
        """The lemmas of all definitions and synonyms, and which of them each synset has."""
        wordnet = self._wordnet

        def derive() -> dict[str, Array]:
            texts = [f"{' '.join(wordnet.synonyms(at))} {text}" for at, text in enumerate(wordnet.definitions.all())]
            numbers: defaultdict[str, int] = defaultdict(count().__next__)
            synsets, words = bags_of_words(texts, self._parser, numbers)
            bounds = group_bounds(synsets, len(texts)).astype(np.int32)
            return {"bounds": bounds, "words": words, "lemmas": hdf5.packed(list(numbers))}

        arrays = hdf5.derived(self._cache / "gloss-words-v2.h5", derive)
        pairs = (np.ones(len(arrays["words"]), np.float32), (owners(arrays["bounds"]), arrays["words"]))
        return hdf5.unpacked(arrays["lemmas"]), sparse.csr_array(pairs)

    @cached_property
    def _with_neighbours(self) -> sparse.csr_array:
        """A 1 from each synset to itself and to those related to it, whose definitions extend its own."""
        links = related(self._wordnet)
        return links + sparse.eye_array(links.shape[0], format="csr", dtype=np.float32)

    def extended(self, synsets: Ints) -> Floats:
        """The vector of each synset's extended gloss: its own, plus that of the synsets related to it."""
        return _extended(self._glosses.codes, self._glosses.step, np.asarray(synsets, np.int64))

    @cached_property
    def _information_content(self) -> Floats:
        """-log P(synset), from the untagged corpus's counts of lemmas."""
        lemmas = list(map(self._parser.morphology.base, self.space.forms))
        information = np.zeros(len(self._wordnet.names))
        for letter, own in (("n", slice(None)), ("v", self._wordnet.frames > 0)):
            classes, counts = self.hierarchy.class_counts(self.hierarchy.synsets_of(lemmas, letter), self.space.counts)
            smoothed = np.ones(len(information))
            smoothed[classes] += counts
            information[own] = -np.log(smoothed / smoothed[self.hierarchy.parents < 0].sum())[own]
        return information
