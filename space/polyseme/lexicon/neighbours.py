"""A word's neighbours in general text, or in a domain."""

from dataclasses import dataclass
from operator import neg

from polyseme.lexicon.detector import GENERAL
from polyseme.lexicon.statistics import ContextKind, Statistics

_DEPTH = 4
_EVEN_TRUST_AT = 30


@dataclass(frozen=True)
class Corpora:
    """A domain's corpus is small, so its neighbours are smoothed with the general ones."""

    general: Statistics
    domain: Statistics | None = None

    @property
    def narrowest(self) -> Statistics:
        return self.domain or self.general

    def count(self, lemma: str, letter: str | None, contexts: ContextKind) -> int:
        """In general text, so that a word is the same in every domain; or in the domain, if only that has it."""
        return self.general.count(lemma, letter, contexts) or self.narrowest.count(lemma, letter, contexts)

    def best_contexts(self, lemma: str, letter: str | None) -> ContextKind:
        """The kind of context to compare a word by: relations, unless the word or the domain has none."""
        has_any = self.narrowest.relations.has_triples and self.count(lemma, letter, "relations")
        return "relations" if has_any else "proximity"

    def trust(self, lemma: str, letter: str | None, contexts: ContextKind) -> float:
        """How far the domain's own counts of a word can be believed, from 0 to 1."""
        count = self.domain.count(lemma, letter, contexts) if self.domain else 0
        return count / (count + _EVEN_TRUST_AT)

    def source(self, lemma: str, letter: str | None, contexts: ContextKind) -> str:
        """The name of the domain or, where general text outweighs its few uses of a word, "general"."""
        is_trusted = self.trust(lemma, letter, contexts) >= 0.5
        is_only_there = self.narrowest.count(lemma, letter, contexts) > self.general.count(lemma, letter, contexts)
        return self.name_of(self.narrowest if is_trusted or is_only_there else self.general)

    def name_of(self, corpus: Statistics) -> str:
        return GENERAL if corpus is self.general else corpus.relations.path.stem.lower()

    def neighbours(self, lemma: str, letter: str | None, contexts: ContextKind, count: int) -> dict[str, float]:
        """The nearest words with their similarities, nearest first.

        In a domain, a score mixes the domain's similarity with the general one, by `trust`. The general one
        counts for less where the neighbour is rarer in the domain than in general text.
        """
        if not (self.domain and (trust := self.trust(lemma, letter, contexts))):
            return self.general.neighbours(lemma, letter, contexts, count)
        scores = {
            word: trust * score / 2
            for word, score in self.domain.neighbours(lemma, letter, contexts, count * _DEPTH).items()
        }
        general = self.general.neighbours(lemma, letter, contexts, count * _DEPTH)
        here, anywhere = (corpus.shares(list(general), letter, contexts) for corpus in (self.domain, self.general))
        weights = 1 - trust + trust * here / (here + anywhere) / 2
        for (word, score), weight in zip(general.items(), weights.tolist(), strict=True):
            scores[word] = scores.get(word, 0) + score * weight
        return {word: -score for score, word in sorted(zip(map(neg, scores.values()), scores, strict=True))[:count]}

    def shared(self, lemma: str, other: str, letter: str | None, contexts: ContextKind) -> list[str]:
        """The contexts that make two words alike: the domain's, or else the general ones."""
        own = self.domain.shared(lemma, other, letter, contexts) if self.domain else []
        return own or self.general.shared(lemma, other, letter, contexts)
