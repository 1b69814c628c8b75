"""Training the all-words network, and the part of it that makes each sense's vector."""

from dataclasses import dataclass, replace

import numpy as np

from polyseme.building.encoder.optimiser import Adam
from polyseme.core.arrays import Floats, Ints, Mask, softmax_within, unit
from polyseme.core.tables import Table
from polyseme.core.terms import Terms, pool
from polyseme.encoders.fast.inputs import CUE_BUCKETS, PLACES, TOPICS, Inputs
from polyseme.encoders.fast.network import GATES, Candidates, Dropout, Pass
from polyseme.encoders.fast.stored import both_views
from polyseme.store.space import Space
from polyseme.text.parser import Parser
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.glosses import synonym_vectors, text_vectors

_LINEAGE = 4
_LEXFILES, _FRAMES = 45, 36
_OPENING_WORDS = 5
_MASK_BANK = 1 << 21


@dataclass(frozen=True)
class Shape:
    """Sizes and rates, chosen on SemCor documents that were set aside."""

    word_width: int = 96
    hidden_width: int = 384
    sense_width: int = 160
    rate: float = 1e-3
    sense_rate: float = 5e-3
    decay: float = 1.0
    feature_dropout: float = 0.15
    hidden_dropout: float = 0.3
    lineage_dropout: float = 0.3


@dataclass(frozen=True)
class Lesson:
    """A batch. For each candidate: its synset, whether it is right, and the features of its prior."""

    inputs: Inputs
    target: Ints
    synsets: Ints
    is_right: Mask
    prior_features: Floats
    prior_kind: Ints


class SenseFeatures:
    """What is known of a synset without any tagged text, so that those that SemCor lacks get a vector too."""

    def __init__(self, wordnet: WordNet, glosses: Table, parser: Parser, space: Space) -> None:
        self.glosses = glosses
        synonyms = synonym_vectors(wordnet, parser, space, space.positional)
        # A definition tends to open with words that could stand in the sense's place.
        openings = [" ".join(text.split()[:_OPENING_WORDS]) for text in wordnet.definitions.all()]
        frames = (wordnet.frames[:, None] >> np.arange(_FRAMES)) & 1
        self._rest = np.hstack(
            [
                synonyms,
                unit(wordnet.links("@~&$") @ synonyms),
                text_vectors(openings, parser, space, space.positional),
                np.eye(_LEXFILES, dtype=np.float32)[wordnet.lexfiles] / 4,
                frames.astype(np.float32) / 8,
            ]
        )
        self.width = glosses.width + self._rest.shape[1]
        above, parent = wordnet.links("@&"), np.arange(len(synonyms))
        has_parent = (np.diff(above.indptr) > 0) & [".a." not in name for name in wordnet.names.all()]
        parent[has_parent] = above.indices[above.indptr[:-1][has_parent]]
        lineage = [np.arange(len(parent))]
        while len(lineage) < _LINEAGE:
            lineage.append(parent[lineage[-1]])
        self.lineage = np.stack(lineage, axis=1)

    def __getitem__(self, synsets: Ints) -> Floats:
        features = np.empty((len(synsets), self.width), np.float32)
        np.multiply(self.glosses.codes[synsets], np.float32(self.glosses.step), out=features[:, : self.glosses.width])
        features[:, self.glosses.width :] = self._rest[synsets]
        return features


class Learner:
    def __init__(
        self, space: Space, senses: SenseFeatures, states: int, priors: Floats, shape: Shape, seed: int = 0
    ) -> None:
        self._senses, self._shape = senses, shape
        self._random = random = np.random.default_rng(seed)
        self._vectors = both_views(space)
        features = (PLACES + TOPICS - 2) * shape.word_width + states
        scale = shape.sense_width**-0.5

        def weights(rows: int, columns: int, gain: float) -> Adam:
            """Inputs are unit vectors, whose entries are small, so some weights start and learn `gain` times larger."""
            values = random.uniform(-1, 1, (rows, columns)).astype(np.float32) * gain * rows**-0.5
            return Adam(values, shape.rate * gain, shape.decay / gain)

        self._parts = {
            "embedding": weights(self._vectors.shape[1], shape.word_width, 1),
            "passage": weights(space.topical.width, shape.word_width, 2),
            "hidden": weights(features, shape.hidden_width, 5),
            "hidden_bias": Adam(np.zeros(shape.hidden_width, np.float32), shape.rate),
            "cues": Adam(np.zeros((CUE_BUCKETS, shape.hidden_width), np.float32), shape.rate, shape.decay),
            "output": weights(shape.hidden_width, shape.sense_width + GATES, 1),
            "output_bias": Adam(np.repeat(np.array([0, 0.5], np.float32), [shape.sense_width, GATES]), 5 * shape.rate),
            "sense": weights(senses.width, shape.sense_width, 8 * scale),
            "lineage": Adam(np.zeros((len(senses.lineage), shape.sense_width), np.float32), shape.sense_rate * scale),
            "priors": Adam(priors.copy(), 5 * shape.rate),
        }
        self.weights = {name: part.values for name, part in self._parts.items()}
        self._dropouts = (self._dropout(shape.feature_dropout), self._dropout(shape.hidden_dropout))

    def sense_vectors(self, synsets: Ints) -> Floats:
        inherited = self.weights["lineage"][self._senses.lineage[synsets]].sum(axis=1)
        vectors: Floats = self._senses[synsets] @ self.weights["sense"] + inherited
        return vectors

    def scores(self, lesson: Lesson) -> Floats:
        synsets, rows = np.unique(lesson.synsets, return_inverse=True)
        run = self._run(lesson, None)[0]
        candidates = Candidates(lesson.target, rows, lesson.synsets)
        return run.scores(candidates, Table(self.sense_vectors(synsets), 1), self._senses.glosses) + self._prior(lesson)

    def learn(self, lesson: Lesson, schedule: float) -> None:
        """One step down the cross-entropy. An instance with several right senses may take any of them."""
        synsets, rows = np.unique(lesson.synsets, return_inverse=True)
        candidates, features = Candidates(lesson.target, rows, lesson.synsets), self._senses[synsets]
        ancestors, ancestor = np.unique(self._senses.lineage[synsets].ravel(), return_inverse=True)
        rate = self._shape.lineage_dropout
        kept = (self._random.random(len(ancestor), np.float32) > rate) / np.float32(1 - rate)
        lineage = Terms(np.repeat(np.arange(len(synsets)), _LINEAGE), ancestor, kept)
        inherited = pool(lineage, ancestors, Table(self.weights["lineage"], 1), len(synsets))
        senses = Table(features @ self.weights["sense"] + inherited, 1)

        run, words, word_vectors = self._run(lesson, self._dropouts)
        scores = run.scores(candidates, senses, self._senses.glosses) + self._prior(lesson)
        wanted = softmax_within(np.where(lesson.is_right, scores, np.float32(-1e4)), lesson.target)
        by_score = (softmax_within(scores, lesson.target) - wanted) / len(run.context)

        back = run.backward(candidates, senses, self._senses.glosses, by_score)
        by_sense = pool(
            Terms(rows, lesson.target, by_score),
            None,
            Table(np.ascontiguousarray(run.context), 1),
            len(synsets),
        )
        by_prior = Terms(lesson.prior_kind, np.arange(len(rows)), by_score)
        gradients = run.weight_gradients(back) | {
            "embedding": word_vectors.T
            @ pool(words.transposed(), None, Table(run.by_sums(back), 1), len(word_vectors)),
            "sense": features.T @ by_sense,
            "priors": pool(by_prior, None, Table(lesson.prior_features, 1), len(self.weights["priors"])),
        }
        for name, gradient in gradients.items():
            self._parts[name].step(gradient, schedule)
        by_ancestor = pool(lineage.transposed(), None, Table(by_sense, 1), len(ancestors))
        self._parts["lineage"].step(by_ancestor, schedule, ancestors)

    def _run(self, lesson: Lesson, dropouts: tuple[Dropout, Dropout] | None) -> tuple[Pass, Terms, Floats]:
        rows, row = np.unique(lesson.inputs.words.token, return_inverse=True)
        inputs, vectors = (
            replace(lesson.inputs, words=lesson.inputs.words._replace(token=row)),
            self._vectors[rows],
        )
        return (
            Pass(self.weights, Table(vectors @ self.weights["embedding"], 1), inputs, dropouts),
            inputs.words,
            vectors,
        )

    def _prior(self, lesson: Lesson) -> Floats:
        prior: Floats = np.einsum("ij,ij->i", self.weights["priors"][lesson.prior_kind], lesson.prior_features)
        return prior

    def _dropout(self, rate: float) -> Dropout:
        """Masks are cut from one long random one, which is far quicker than drawing each."""
        bank = (self._random.random(_MASK_BANK, np.float32) > rate) / np.float32(1 - rate)

        def mask(array: Floats) -> Floats:
            start = self._random.integers(len(bank) - array.size)
            return bank[start : start + array.size].reshape(array.shape)

        return mask
