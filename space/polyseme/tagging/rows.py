"""The rows of an answer with the senses of an inventory: WordNet, or a user's dictionary."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, Protocol

import numpy as np

from polyseme.core.arrays import Floats, Ints, Mask, best_within, bounds_of, rounded
from polyseme.core.kernels import kernel
from polyseme.core.terms import Terms, joined
from polyseme.engine.batches import Batch
from polyseme.schema.instances import Instance
from polyseme.schema.requests import DisambiguateRequest
from polyseme.schema.results import Disambiguation, WordNetSense
from polyseme.tagging.supervised.calibration import log_odds_direction
from polyseme.tagging.supervised.tagger import context_fallbacks, unanswered
from polyseme.text.contexts import Contexts
from polyseme.text.parse import Parse
from polyseme.text.targets import Target
from polyseme.vectors.explanations import reasons
from polyseme.wordnet.candidates import Lookup
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.entries import WordSenses

_CACHED_SENSES = 30_000


class Verdict(Protocol):
    """An opinion on each candidate sense of some targets."""

    @property
    def senses(self) -> Ints: ...

    @property
    def target(self) -> Ints: ...

    def probabilities(self) -> Floats: ...

    def credit(self, by_score: Floats) -> list[Terms]: ...


Judge = Callable[[Contexts, Sequence[WordSenses]], Verdict]


Chooser = Callable[[Parse, Target, Instance], tuple[Target, WordSenses]]
"""Gives the senses that a target could have, heeding what its instance says of it."""


@dataclass(frozen=True)
class Inventory:
    """`described` gives a sense's label, and then the fields of `kind` that follow its probability."""

    choose: Chooser
    described: Callable[[int], tuple[Any, ...]]
    kind: Callable[..., Any]
    reading: Callable[[int], tuple[str, str]] | None = None
    """A sense's lemma and tag, where a word can have senses of several readings."""
    synsets: Ints | None = None
    """Each sense's synset, where two readings can share one, as "profits" and "profit" do."""

    def tag(self, batch: Batch, judge: Judge, request: DisambiguateRequest) -> list[Disambiguation]:
        parsed, rows = batch.contexts.parsed, unanswered(batch, "no_senses")
        targets, choices = [], []
        for target, row in zip(batch.contexts.targets, rows, strict=True):
            given = batch.instances[target.instance]
            wider, choice = self.choose(parsed.parse, target, given)
            targets.append(wider)
            choices.append(choice)
            row.lemma, row.pos = wider.lemma, wider.pos
        contexts = Contexts(parsed, targets)
        for row, choice, fallback in zip(rows, choices, context_fallbacks(contexts), strict=True):
            row.fallback = choice.fallback or fallback
            if len(choice.senses) == 1:
                label, *about = self.described(choice.senses.item())
                row.sense, row.senses = label, [self.kind(label, 1.0, *about)]
        if contested := [at for at, choice in enumerate(choices) if len(choice.senses) > 1]:
            contexts = contexts.subset(contested)
            verdict = judge(contexts, [choices[at] for at in contested])
            probabilities = verdict.probabilities()
            listed = np.ones(len(probabilities), np.bool_)
            if self.synsets is not None:
                _merge_repeats(self.synsets[verdict.senses], verdict.target, probabilities, listed)
            clues = reasons(contexts, joined(verdict.credit(log_odds_direction(probabilities, verdict.target))))
            for at, senses, found in zip(
                contested, self._ranked(verdict, probabilities, listed, request.top), clues, strict=True
            ):
                row = rows[at]
                row.senses, row.clues = senses, found
                row.sense = senses[0].label if senses[0].probability >= request.min_probability else None
            self._show_readings(
                [rows[at] for at in contested], [choices[at] for at in contested], verdict, probabilities
            )
        return rows

    def _show_readings(
        self, rows: list[Disambiguation], choices: list[WordSenses], verdict: Verdict, probabilities: Floats
    ) -> None:
        """Where a sense of another reading than the parser's has won, show that reading's lemma and tag."""
        best = np.unique(best_within(probabilities, verdict.target))
        for at in np.flatnonzero(np.concatenate([choice.readings for choice in choices])[best]).tolist():
            assert self.reading
            rows[at].lemma, rows[at].pos = self.reading(verdict.senses[best[at]])

    def _ranked(self, verdict: Verdict, probabilities: Floats, listed: Mask, top: int) -> list[list[Any]]:
        target, candidates, probabilities = verdict.target[listed], verdict.senses[listed], probabilities[listed]
        order = np.lexsort((-probabilities, target))[np.arange(len(target)) - target.searchsorted(target) < top]
        described = map(self.described, candidates[order].tolist())
        shown = zip(described, rounded(probabilities[order]), strict=True)
        senses = [self.kind(about[0], probability, *about[1:]) for about, probability in shown]
        return [senses[start:end] for start, end in pairwise(bounds_of(np.bincount(target[order])).tolist())]


@kernel
def _merge_repeats(synsets: Ints, target: Ints, probabilities: Floats, listed: Mask) -> None:
    """Move all the probability of a target's synset to its likeliest sense. The others are no longer `listed`."""
    for at in range(len(target)):
        other = at - 1
        while other >= 0 and target[other] == target[at] and not (listed[other] and synsets[other] == synsets[at]):
            other -= 1
        if other >= 0 and target[other] == target[at]:
            kept, dropped = (at, other) if probabilities[at] > probabilities[other] else (other, at)
            probabilities[kept] += probabilities[dropped]
            probabilities[dropped], listed[dropped] = 0, False


def wordnet_inventory(wordnet: WordNet, lookup: Lookup) -> Inventory:
    @lru_cache(_CACHED_SENSES)
    def described(sense: int) -> tuple[Any, ...]:
        synset = wordnet.synsets[sense]
        return wordnet.names[synset], wordnet.definitions[synset], wordnet.keys[sense], tuple(wordnet.synonyms(synset))

    return Inventory(lookup.choice, described, WordNetSense, wordnet.reading, wordnet.synsets)
