"""Distillation: training the student to give the teacher's context vectors and distributions, and the true senses."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from polyseme.building.encoder.dataset import Dataset
from polyseme.building.encoder.muon import Muon
from polyseme.building.encoder.network import WIDTH, Body, Embedding, Head
from polyseme.building.encoder.scoring import (
    Situations,
    floats,
    indices,
    linear_schedule,
    log_likelihood,
    log_softmax_within,
    sum_within,
)
from polyseme.core.arrays import Floats, Ints, ranges
from polyseme.core.progress import progress_bars
from polyseme.store.atomic import replacing
from polyseme.wordnet.glosses import RINGS

_TOKENS_A_STEP = 3_584
_STEPS_A_CHECKPOINT = 200
_TOPIC_DROPOUT = 0.2
_GOLD_SHARE = 0.5
_VECTOR_LOSS = 2.0


@dataclass(frozen=True)
class Supervision:
    """The teacher's vector for each synset and each target, and its prior and probability for each candidate."""

    synset_vectors: Floats
    synsets: Ints
    vectors: Floats
    priors: Floats
    probabilities: Floats
    weights: Floats
    """How much each target counts."""


class Student(nn.Module):
    def __init__(self, views: Tensor, topic_width: int) -> None:
        super().__init__()
        self.embedding, self.body, self.head, self.situations = Embedding(views), Body(), Head(), Situations()
        self.topic = nn.Linear(topic_width, WIDTH, bias=False)
        self.likeness = nn.Parameter(torch.tensor([2.0] * RINGS + [1.0] * RINGS))

    def embed(self, data: Dataset, sentences: Ints) -> tuple[Tensor, Tensor]:
        """Sentences padded to one length, and which places hold a token."""
        sizes = data.sentence_tokens[sentences]
        is_token = np.arange(sizes.max()) < sizes[:, None]
        tokens = (data.token_bounds[sentences, None] + np.arange(sizes.max())) * is_token
        inputs = (indices(column[tokens]) for column in (data.rows, data.suffixes, data.shapes))
        return self.embedding(*inputs), floats(is_token)

    def forward(self, data: Dataset, teacher: Supervision, sentences: Ints) -> tuple[Ints, Tensor, Tensor]:
        """The targets of some sentences, their context vectors, and their candidates' log probabilities."""
        sentence, targets = ranges(data.target_bounds[sentences], data.target_bounds[sentences + 1])
        embedded, is_token = self.embed(data, sentences)
        (states,) = self.body(embedded, is_token, explain=False)
        tokens = indices(sentence * embedded.shape[1] + data.places[targets])
        # Users often send a sentence without its text.
        has_topic = (torch.rand(len(sentences), 1) >= _TOPIC_DROPOUT * self.training).float()
        topics = self.topic(floats(data.topics[sentences]) * has_topic).index_select(0, indices(sentence))
        own = (part.flatten(0, 1).index_select(0, tokens) for part in (states, embedded))
        vectors, _ = self.head(self.body.finish(next(own)), next(own) + topics)

        place, candidates = data.candidates_of(targets)
        senses = floats(teacher.synset_vectors[teacher.synsets[data.senses[candidates]]])
        likeness = floats(data.likeness[candidates])
        likeness[:, RINGS:] *= has_topic[sentence[place]]
        scores = (vectors.index_select(0, indices(place)) * senses).sum(1) + likeness @ self.likeness
        scores = scores + floats(teacher.priors[candidates]) + self.situations(data, candidates)
        return targets, vectors, log_softmax_within(scores, indices(place), len(targets))


def sentence_batches(data: Dataset, sentences: Ints, random: np.random.Generator) -> list[Ints]:
    """Sentences of about one length go together."""
    ordered = sentences[np.argsort(data.sentence_tokens[sentences] * random.uniform(1, 1.1, len(sentences)))]
    numbers = np.cumsum(data.sentence_tokens[ordered]) // _TOKENS_A_STEP
    batches = np.split(ordered, np.flatnonzero(np.diff(numbers)) + 1)
    return [batches[at] for at in random.permutation(len(batches))]


def train_student(
    student: Student, data: Dataset, teacher: Supervision, sentences: Ints, epochs: int, checkpoint: Path
) -> None:
    """It resumes from `checkpoint`."""
    random = np.random.default_rng(0)
    batches = [batch for _ in range(epochs) for batch in sentence_batches(data, sentences, random)]
    optimisers = _optimisers(student)
    schedules = [linear_schedule(optimiser, len(batches), hold=0.3) for optimiser in optimisers]
    parts: list[nn.Module | torch.optim.Optimizer | torch.optim.lr_scheduler.LRScheduler]
    parts = [student, *optimisers, *schedules]
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint, weights_only=True), strict=True):
            part.load_state_dict(state)
    variance = float(teacher.vectors[:: len(teacher.vectors) // 20_000 + 1].astype(np.float32).var(axis=0).mean())
    student.train()
    with progress_bars() as bars:
        for step in bars.track(range(schedules[0].last_epoch, len(batches)), description="Training the student"):
            student.zero_grad()
            _loss(student, data, teacher, batches[step], variance).backward()
            nn.utils.clip_grad_norm_(student.parameters(), 2.0)
            for optimiser, schedule in zip(optimisers, schedules, strict=True):
                optimiser.step()
                schedule.step()
            if (step + 1) % _STEPS_A_CHECKPOINT == 0 or step + 1 == len(batches):
                with replacing(checkpoint) as draft:
                    torch.save([part.state_dict() for part in parts], draft)
    student.eval()


def _loss(student: Student, data: Dataset, teacher: Supervision, sentences: Ints, variance: float) -> Tensor:
    targets, vectors, predicted = student(data, teacher, sentences)
    place, candidates = data.candidates_of(targets)
    target, size = indices(place), len(targets)
    with_teacher = sum_within(predicted * floats(teacher.probabilities[candidates]), target, size)
    with_gold = log_likelihood(predicted, floats(data.is_gold[candidates]), target, size)
    agreement = torch.lerp(with_teacher, with_gold, _GOLD_SHARE * floats(data.is_tagged[targets]))
    error = (vectors - floats(teacher.vectors[targets])).square().mean(1) / variance
    loss: Tensor = ((_VECTOR_LOSS * error - agreement) * floats(teacher.weights[targets])).mean()
    return loss


def _optimisers(student: Student) -> list[torch.optim.Optimizer]:
    layers = [m.weight for part in (student.body, student.head) for m in part.modules() if isinstance(m, nn.Linear)]
    rest = [parameter for parameter in student.parameters() if all(parameter is not own for own in layers)]
    return [
        Muon(layers, lr=4e-3, weight_decay=0.05),
        torch.optim.AdamW(rest, lr=6e-3, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
    ]
