"""What the encoder makes of a target: its context vector and its distribution over WordNet's senses, as features."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from polyseme.core.arrays import Floats, Ints, softmax_within
from polyseme.core.terms import Terms, pool, project
from polyseme.encoders.protocol import Encoder, Encoding
from polyseme.features.blocks import DenseBlock, NormalisedBlock
from polyseme.schema.instances import Instance
from polyseme.schema.tagsets import UniversalTag
from polyseme.store.fitted import Calibration
from polyseme.text.batch import Batch
from polyseme.text.contexts import Contexts
from polyseme.text.targets import target_at

_BUCKETS = 256


@dataclass(frozen=True)
class SenseDistributions:
    """`target`, `synsets` and `probabilities` have an entry for each candidate sense of each of `contexts`."""

    encoder: Encoder
    contexts: Contexts
    encoding: Encoding
    temperature: float
    target: Ints
    synsets: Ints
    probabilities: Floats

    def by_synset(self) -> list[dict[int, float]]:
        """For each target, the probability of each synset."""
        found: list[dict[int, float]] = [{} for _ in range(len(self.contexts))]
        columns = (self.target.tolist(), self.synsets.tolist(), self.probabilities.tolist())
        for target, synset, probability in zip(*columns, strict=True):
            found[target][synset] = found[target].get(synset, 0) + probability
        return found

    def attribute(self, by_log_probability: Floats) -> list[Terms]:
        """What each token adds to a weighted sum of the candidates' log probabilities."""
        totals = np.bincount(self.target, by_log_probability, minlength=len(self.contexts))
        by_score = by_log_probability - self.probabilities * totals[self.target]
        return self.encoding.attribute_evidence(by_score / self.temperature)


def sense_distributions(
    encoder: Encoder, batch: Batch, calibration: Calibration, *, compounds: bool
) -> SenseDistributions:
    """A lemma or span that the user gave is not used: training and queries must get their features alike.

    With `compounds`, the "plant" of "power plant" has that entry's sense, and not one of its own.
    """
    parse, found = batch.contexts.parsed.parse, []
    for target in batch.contexts.targets:
        plain, pos = target_at(parse, target.instance, target.first, target.end), batch.instances[target.instance].pos
        found.append(encoder.candidates.senses_of(parse, plain._replace(pos=pos or plain.pos), _given(pos, compounds)))
    contexts = Contexts(batch.contexts.parsed.in_space(encoder.space), [target for target, _ in found])
    encoding = encoder.encode(contexts, [senses for _, senses in found])
    scores = (calibration.prior_weight * encoding.prior + encoding.evidence) / calibration.temperature
    synsets, probabilities = encoder.wordnet.synsets[encoding.senses], softmax_within(scores, encoding.target)
    return SenseDistributions(
        encoder, contexts, encoding, calibration.temperature, encoding.target, synsets, probabilities
    )


@cache
def _given(pos: UniversalTag | None, compounds: bool) -> Instance:
    """A marked span is not widened to a compound."""
    return Instance(text="", pos=pos) if compounds else Instance(text="", pos=pos, start=0, end=0)


def sense_context(found: SenseDistributions) -> DenseBlock:
    """The encoder's context vector."""
    return NormalisedBlock(found.encoding.vectors, found.encoding.attribute_vectors)


def senses(found: SenseDistributions) -> DenseBlock:
    """The roots of the probabilities, each sense in a column that its synset's number decides."""
    target, columns, size = found.target, found.synsets % _BUCKETS, len(found.contexts)
    roots, raw = np.sqrt(found.probabilities), np.zeros((size, _BUCKETS + 1), np.float32)
    np.add.at(raw, (target, columns), roots)
    # Having no sense, as a name has none, is a sense of its own.
    raw[:, -1] = np.bincount(target, minlength=size) == 0
    return NormalisedBlock(raw, lambda directions: found.attribute(directions[target, columns] * roots / 2))


def sense_glosses(found: SenseDistributions) -> DenseBlock:
    """The expected gloss, which makes senses of like meaning alike."""
    terms, glosses = Terms(found.target, found.synsets, found.probabilities), found.encoder.glosses
    raw = pool(terms, None, glosses, len(found.contexts))
    return NormalisedBlock(raw, lambda directions: found.attribute(project(terms, None, glosses, directions)))


SENSE_BLOCKS = {block.__name__: block for block in (sense_context, senses, sense_glosses)}
