"""What the all-words model makes of a context, as feature blocks for classifiers and clustering."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from polyseme.core.arrays import Floats
from polyseme.core.terms import Terms, pool, project
from polyseme.encoders.fast.encoder import AllWords, Judgement
from polyseme.encoders.fast.network import GATES
from polyseme.features.blocks import DenseBlock, Fixed
from polyseme.schema.instances import Instance, UniversalTag
from polyseme.text.contexts import Contexts
from polyseme.text.targets import target_at

_BUCKETS = 256
# A user's text has its own commonest sense, so SemCor's counts for less.
_PRIOR_WEIGHT = 0.4
_SHARPNESS = 0.85


@cache
def _as_given(pos: UniversalTag | None, compounds: bool) -> Instance:
    """A marked span is not widened to a compound."""
    return Instance(text="", pos=pos) if compounds else Instance(text="", pos=pos, start=0, end=0)


class Derived(Fixed):
    """Vectors with their own way of handing a gradient to tokens."""

    def __init__(self, raw: Floats, credit: Callable[[Floats], list[Terms]]) -> None:
        super().__init__(raw)
        self._credit = credit

    def credit(self, gradient: Floats) -> list[Terms]:
        return self._credit(self.raw_gradient(gradient))


class SenseBlocks:
    """A lemma or span that the user gave is not used: training and queries must be described alike."""

    def __init__(self, model: AllWords, contexts: Contexts, instances: Sequence[Instance], compounds: bool) -> None:
        """With `compounds`, the "plant" of "power plant" has that entry's sense, and not one of its own."""
        self._model, parse, self._size = model, contexts.parsed.parse, len(contexts)
        found = []
        for target in contexts.targets:
            plain, pos = (
                target_at(parse, target.instance, target.first, target.end),
                instances[target.instance].pos,
            )
            found.append(model.lookup.choice(parse, plain._replace(pos=pos or plain.pos), _as_given(pos, compounds)))
        parsed = contexts.parsed.in_space(model.space)
        self.contexts = Contexts(parsed, [target for target, _ in found])
        self.judgement = Judgement(model, self.contexts, [c for _, c in found])
        self.judgement.prior *= _PRIOR_WEIGHT
        self.judgement.sharpness = _SHARPNESS
        self.probabilities = self.judgement.probabilities()

    def beliefs(self) -> list[dict[int, float]]:
        """For each target, the probability of each synset."""
        beliefs: list[dict[int, float]] = [{} for _ in range(self._size)]
        columns = (self.judgement.target, self.judgement.candidates.synsets, self.probabilities)
        for target, synset, probability in zip(*(column.tolist() for column in columns), strict=True):
            beliefs[target][synset] = beliefs[target].get(synset, 0) + probability
        return beliefs

    def context(self) -> DenseBlock:
        run = self.judgement.run

        def credit(gradient: Floats) -> list[Terms]:
            by_output = np.pad(gradient, ((0, 0), (0, GATES)))
            return self.judgement.credit_of(run.backward_from(by_output, np.zeros_like(run.inputs.topics)))

        return Derived(run.context, credit)

    def senses(self) -> DenseBlock:
        """The roots of the probabilities, each sense in a column that its synset's number decides."""
        target, columns = self.judgement.target, self.judgement.candidates.synsets % _BUCKETS
        roots, raw = np.sqrt(self.probabilities), np.zeros((self._size, _BUCKETS + 1), np.float32)
        np.add.at(raw, (target, columns), roots)
        # Having no sense, as a name has none, is a sense of its own.
        raw[:, -1] = np.bincount(target, minlength=self._size) == 0
        return Derived(raw, lambda gradient: self._through_softmax(gradient[target, columns] * roots / 2))

    def glosses(self) -> DenseBlock:
        """The expected gloss, which makes senses of like meaning alike."""
        candidates, glosses = self.judgement.candidates, self._model.glosses
        terms = candidates.terms(self.probabilities)
        raw = pool(terms, candidates.synsets, glosses, self._size)
        return Derived(
            raw, lambda gradient: self._through_softmax(project(terms, candidates.synsets, glosses, gradient))
        )

    def _through_softmax(self, by_log_probability: Floats) -> list[Terms]:
        target = self.judgement.target
        totals = np.bincount(target, by_log_probability, minlength=self._size)
        return self.judgement.credit(by_log_probability - self.probabilities * totals[target])


SENSE_BLOCKS = {
    "sense_context": SenseBlocks.context,
    "senses": SenseBlocks.senses,
    "sense_glosses": SenseBlocks.glosses,
}
