"""Measures of how literal a phrasal verb is (McCarthy, Keller and Carroll 2003).

Its *simplex* is the verb without the particle: "eat" for "eat up".
"""

from collections import Counter
from functools import cached_property

import numpy as np

from polyseme.core.arrays import Floats, Mask, unit
from polyseme.lexicon.compositionality.association import association
from polyseme.lexicon.relations import CONTEXT_MEASURES, KINDS, MEASURE_STEP, RELATIONS, unpack
from polyseme.lexicon.statistics import Statistics, count_endings
from polyseme.wordnet.relatedness import WordNetRelatedness

Measures = dict[str, float]

_NEIGHBOURS = 500
_OVERLAP_SIZES = (30, 50, 100, 500)
_SIMPLEX_WITHIN = 50
# WordNet's lexicographer files: verbs of motion; of body, consumption, contact and motion; and tangible nouns.
_MOTION = 38
_PHYSICAL_VERBS = (29, 34, 35, 38)
_TANGIBLE_NOUNS = (5, 6, 8, 13, 17, 18, 20, 27)
_SENSES_OF_SIMPLEX = 3
_LIKE_WHEN_UNLISTED = 0.7


def phrasal_measures(verb: str, particle: str, of_phrasal: dict[str, float], of_simplex: dict[str, float]) -> Measures:
    """The paper's measures, under its names, from the neighbours of a phrasal verb and of its simplex.

    `overlap_s` is the overlap once the particles are stripped from the phrasal verb's neighbours.

    >>> measures = phrasal_measures("eat", "up", {"gobble up": 0.3, "eat": 0.2}, {"gobble": 0.3})
    >>> [measures[name] for name in ("overlap_30", "overlap_s_30", "sameparticle", "rank_of_simplex")]
    [0, 1, 1, 2]
    """
    ours, theirs = list(of_phrasal), list(of_simplex)
    stripped = [word.partition(" ")[0] for word in ours]
    same, same_for_simplex = (count_endings(words, f" {particle}") for words in (ours, theirs))
    firsts = {size: set(theirs[:size]) for size in _OVERLAP_SIZES}
    rank = ours.index(verb) + 1 if verb in of_phrasal else _NEIGHBOURS + 1
    return {
        **{f"overlap_{size}": len(firsts[size].intersection(ours[:size])) for size in _OVERLAP_SIZES},
        **{f"overlap_s_{size}": len(firsts[size].intersection(stripped[:size])) for size in _OVERLAP_SIZES},
        "sameparticle": same,
        "sameparticle_minus_simplex": same - same_for_simplex,
        "simplex_as_neighbour": int(rank <= _SIMPLEX_WITHIN),
        "rank_of_simplex": rank,
        "score_of_simplex": of_phrasal.get(verb, 0),
    }


class PhrasalVerbs:
    """Measures a phrasal verb of the corpus. `relatedness` is None where WordNet does not apply."""

    def __init__(self, corpus: Statistics, relatedness: WordNetRelatedness | None) -> None:
        self._corpus, self._relations, self._relatedness = corpus, corpus.relations, relatedness

    def __call__(self, simplex: int, phrasal: int, count: int, contexts: Measures) -> Measures:
        lemma = self._relations.words[phrasal].lemma
        verb, particle = lemma.split(" ", 1)
        of_phrasal, of_simplex = (
            self._corpus.neighbours(word, "v", "relations", _NEIGHBOURS) for word in (lemma, verb)
        )
        by_verb, by_particle = self._verb_counts
        return {
            **phrasal_measures(verb, particle, of_phrasal, of_simplex),
            **association(count, by_verb[verb], by_particle[particle], by_verb.total()),
            # Cosines grow with frequency, so the one expected at this frequency is taken off.
            "contexts_like_simplex": contexts["first"] - self._expected_cosine(count),
            "topic_like_simplex": contexts["topical_first"],
            **(self._from_wordnet(self._relatedness, lemma, verb, phrasal) if self._relatedness else {}),
        }

    def _from_wordnet(self, relatedness: WordNetRelatedness, lemma: str, verb: str, phrasal: int) -> Measures:
        """A phrasal verb that WordNet lacks is taken to mean what its simple verb does."""
        lexfiles = relatedness.hierarchy.wordnet.lexfiles
        listed, simple = (relatedness.hierarchy.listed_synsets([word], "v")[1] for word in (lemma, verb))
        simple = simple[:_SENSES_OF_SIMPLEX]
        own = listed if len(listed) else simple
        alike = unit(relatedness.extended(listed)) @ unit(relatedness.extended(simple)).T
        arguments = [
            self._corpus.thesaurus.fillers(phrasal, 2 * RELATIONS.index(name)) for name in ("subject", "object")
        ]
        nouns = np.concatenate([fillers.words for fillers in arguments])
        counts = np.concatenate([fillers.counts for fillers in arguments])
        weights = np.sqrt(counts) * (self._relations.words.letters[nouns] == "n")
        return {
            "gloss_like_simplex": float(alike.max(axis=1).mean()) if alike.size else _LIKE_WHEN_UNLISTED,
            "physical_senses": float(
                sum(file in _PHYSICAL_VERBS for file in lexfiles[own].tolist()) / max(len(own), 1)
            ),
            "simplex_of_motion": float((lexfiles[simple] == _MOTION).sum() / max(len(simple), 1)),
            "tangible_arguments": float((weights @ self._is_tangible[nouns] + 1) / (weights.sum() + 2)),
        }

    def _expected_cosine(self, count: int) -> float:
        return float(np.polyval(self._trend, np.log(count)))

    @cached_property
    def _trend(self) -> Floats:
        """How the cosine of a phrasal verb's contexts with its simple verb's grows with its frequency."""
        arrays = self._relations.arrays
        own = unpack(np.cumsum(arrays["phrase_steps"]))[1] == KINDS.index("phrasal_verb")
        cosines = arrays["phrase_measures"][CONTEXT_MEASURES.index("first"), own] * MEASURE_STEP
        trend: Floats = np.linalg.lstsq(np.vander(np.log(arrays["phrase_counts"][own]), 4), cosines)[0]
        return trend

    @cached_property
    def _is_tangible(self) -> Mask:
        """For each word of the corpus, whether its first sense as a noun is a physical thing."""
        assert self._relatedness
        hierarchy = self._relatedness.hierarchy
        synsets = hierarchy.synsets_of(self._relations.words.lemmas(), "n")
        first = np.append(synsets.indices, 0)[synsets.indptr[:-1]]
        tangible: Mask = np.isin(hierarchy.wordnet.lexfiles[first], _TANGIBLE_NOUNS) & (np.diff(synsets.indptr) > 0)
        return tangible

    @cached_property
    def _verb_counts(self) -> tuple[Counter[str], Counter[str]]:
        """How often each verb occurs, with a particle or without, and each particle."""
        by_verb: Counter[str] = Counter()
        by_particle: Counter[str] = Counter()
        words, counts = self._relations.words, self._relations.arrays["word_counts"]
        verbs = np.flatnonzero(words.letters == "v")
        for lemma, count in zip(words.lemmas(verbs.tolist()), counts[verbs].tolist(), strict=True):
            verb, _, particle = lemma.partition(" ")
            by_verb[verb] += count
            by_particle[particle] += count
        return by_verb, by_particle
