"""The teacher: a head on RoBERTa's frozen states, and a vector for each sense, trained on sense-tagged text.

A sense's vector comes from its definition and its place in WordNet, so those that are never seen have one too.
"""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from polyseme.building.encoder.dataset import Dataset
from polyseme.building.encoder.priors import PRIOR_FEATURES, PRIOR_KINDS, Priors
from polyseme.building.encoder.scoring import (
    SENSE_WIDTH,
    Situations,
    floats,
    indices,
    linear_schedule,
    log_likelihood,
    log_softmax_within,
)
from polyseme.building.encoder.states import StateStore
from polyseme.core.arrays import Array, Floats, Ints, unit
from polyseme.core.progress import progress_bars
from polyseme.encoders.candidates import SPECIAL_SENSES
from polyseme.encoders.precise import roberta
from polyseme.wordnet.glosses import related
from polyseme.wordnet.hierarchy import Hierarchy

_HIDDEN = 768
_HYPERNYMS = 3
_LEXICOGRAPHER_FILES = 45
_RELATED_WEIGHT = 0.7
_TARGETS_A_STEP = 512


class TeacherHead(nn.Module):
    """From a target's state in RoBERTa to its context vector."""

    mean: Tensor
    deviation: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(roberta.WIDTH))
        self.register_buffer("deviation", torch.ones(roberta.WIDTH))
        self.direct = nn.Linear(roberta.WIDTH, SENSE_WIDTH)
        self.hidden, self.output = nn.Linear(roberta.WIDTH, _HIDDEN), nn.Linear(_HIDDEN, SENSE_WIDTH, bias=False)

    def forward(self, states: Tensor) -> Tensor:
        inputs = functional.dropout((states - self.mean) / self.deviation, 0.15, self.training)
        hidden = functional.dropout(functional.gelu(self.hidden(inputs)), 0.3, self.training)
        vectors: Tensor = self.direct(inputs) + self.output(hidden)
        return vectors


class SenseVectors(nn.Module):
    """A linear map of a synset's gloss and its neighbours', plus learned vectors for it and for what is above it."""

    def __init__(self, hierarchy: Hierarchy, glosses: Floats, seen: Ints) -> None:
        """Only the synsets in `seen`, and those above them, get vectors of their own."""
        super().__init__()
        wordnet, own = hierarchy.wordnet, unit(glosses - glosses.mean(axis=0))
        features = np.hstack([own, _RELATED_WEIGHT * unit(related(wordnet) @ own)])
        self._glosses = floats(np.pad(features, ((0, SPECIAL_SENSES), (0, 0))))
        size = len(self._glosses)
        parents, chain = np.append(hierarchy.parents, [-1] * (SPECIAL_SENSES + 1)), [np.arange(size)]
        for _ in range(_HYPERNYMS):
            chain.append(parents[chain[-1]])
        chain.append(size + np.append(wordnet.lexfiles, _LEXICOGRAPHER_FILES + np.arange(SPECIAL_SENSES)))
        parts = np.stack(chain, axis=1)
        learned = np.setdiff1d(parts[seen], [-1])
        row_of = np.zeros(parts.max() + 2, np.int64)
        row_of[learned] = np.arange(1, len(learned) + 1)
        self._parts = indices(row_of[parts])
        self.projection = nn.Linear(features.shape[1], SENSE_WIDTH, bias=False)
        self.learned = nn.Parameter(torch.zeros(len(learned) + 1, SENSE_WIDTH))

    def forward(self, synsets: Tensor) -> Tensor:
        parts = self._parts[synsets]
        kept = functional.dropout((parts > 0).float(), 0.3, self.training)
        own = functional.embedding_bag(parts, self.learned, mode="sum", per_sample_weights=kept)
        vectors: Tensor = self.projection(self._glosses[synsets]) + own
        return vectors


class Teacher(nn.Module):
    def __init__(self, senses: SenseVectors, synsets: Ints) -> None:
        """`synsets` are those of each sense."""
        super().__init__()
        self.head, self.senses, self.situations = TeacherHead(), senses, Situations()
        self.prior_weights = nn.Parameter(torch.zeros(PRIOR_KINDS, PRIOR_FEATURES))
        self.prior_weights.data[:4, 0] = 0.8
        self._synsets = synsets

    def prior(self, features: Floats, kinds: Ints) -> Tensor:
        return (self.prior_weights.index_select(0, indices(kinds)) * floats(features)).sum(1)

    def forward(self, data: Dataset, priors: Priors, targets: Ints, states: Array) -> Tensor:
        """The log probability of each candidate of some targets."""
        place, candidates = data.candidates_of(targets)
        synsets, inverse = np.unique(self._synsets[data.senses[candidates]], return_inverse=True)
        senses = self.senses(indices(synsets)).index_select(0, indices(inverse))
        scores = (self.head(floats(states)).index_select(0, indices(place)) * senses).sum(1)
        scores = scores + self.prior(*priors.of_candidates(targets)) + self.situations(data, candidates)
        return log_softmax_within(scores, indices(place), len(targets))


def train_teacher(
    teacher: Teacher, data: Dataset, priors: Priors, store: StateStore, targets: Ints, epochs: int
) -> None:
    """`targets` are tagged, and may be repeated."""
    states, random = store[data.state_rows[targets]], np.random.default_rng(0)
    sample = floats(states[:: len(states) // 20_000 + 1])
    teacher.head.mean, teacher.head.deviation = sample.mean(0), sample.std(0)
    groups = [
        {"params": [*teacher.head.parameters(), *teacher.senses.parameters()], "lr": 7e-4, "weight_decay": 0.3},
        {"params": [teacher.prior_weights, *teacher.situations.parameters()], "lr": 1e-2, "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    order = np.concatenate([random.permutation(len(targets)) for _ in range(epochs)])
    batches = np.array_split(order, max(len(order) // _TARGETS_A_STEP, 1))
    schedule = linear_schedule(optimiser, len(batches), hold=0)
    teacher.train()
    with progress_bars() as bars:
        for batch in bars.track(batches, description="Training the teacher"):
            place, candidates = data.candidates_of(targets[batch])
            predicted = teacher(data, priors, targets[batch], states[batch])
            loss = -log_likelihood(predicted, floats(data.is_gold[candidates]), indices(place), len(batch)).mean()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    teacher.eval()
