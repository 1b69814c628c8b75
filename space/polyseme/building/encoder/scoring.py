"""What the teacher and the student share: from context vectors to distributions over candidates."""

import numpy as np
import torch
from torch import Tensor, nn

from polyseme.building.encoder.dataset import Dataset
from polyseme.core.arrays import Array, Ints
from polyseme.encoders.candidates import CASE_SITUATIONS, TAG_SITUATIONS

SENSE_WIDTH = 192


class Situations(nn.Module):
    """A learned bias for each (Penn tag, kind of candidate), and each (word shape, capitalisation of the sense)."""

    def __init__(self) -> None:
        super().__init__()
        self.by_tag = nn.Parameter(torch.zeros(TAG_SITUATIONS))
        self.by_case = nn.Parameter(torch.zeros(CASE_SITUATIONS))

    def forward(self, data: Dataset, candidates: Ints) -> Tensor:
        by_tag = self.by_tag.index_select(0, indices(data.by_tag[candidates]))
        return by_tag + self.by_case.index_select(0, indices(data.by_case[candidates]))


def indices(values: Array) -> Tensor:
    return torch.from_numpy(values.astype(np.int64))


def floats(values: Array) -> Tensor:
    return torch.from_numpy(np.array(values)).float()


def log_softmax_within(scores: Tensor, target: Tensor, size: int) -> Tensor:
    """Over the candidates of each of `size` targets."""
    largest = scores.new_full((size,), -torch.inf).scatter_reduce(0, target, scores.detach(), "amax")
    shifted = scores - largest.index_select(0, target)
    return shifted - sum_within(shifted.exp(), target, size).log().index_select(0, target)


def sum_within(values: Tensor, target: Tensor, size: int) -> Tensor:
    return values.new_zeros(size).index_add(0, target, values)


def log_likelihood(log_probabilities: Tensor, is_gold: Tensor, target: Tensor, size: int) -> Tensor:
    """Of each target's having any of its right candidates."""
    return (sum_within(log_probabilities.exp() * is_gold, target, size) + 1e-9).log()


def linear_schedule(optimiser: torch.optim.Optimizer, steps: int, hold: float) -> torch.optim.lr_scheduler.LambdaLR:
    """A short warm-up, the full rate until `hold` of the steps are done, and a straight fall to zero."""
    warm_up = min(60, steps // 10 + 1)
    return torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm_up, 1, (1 - step / steps) / (1 - hold))
    )
