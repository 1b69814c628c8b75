"""Pretrained transformers from Hugging Face, frozen and run in 8 bits. This needs the extra `precise`."""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from polyseme.core.arrays import Floats
from polyseme.errors import UnavailableError

_PIECES_AT_ONCE = 512
# Only the range of each activation is taken from this, so any varied prose serves.
_CALIBRATION = (
    "The council voted on Tuesday to close the old bridge, although 4,000 drivers use it every day. "
    '"I don\'t know where you left the keys," she said, and went back to peeling potatoes. '
    "In most cells, energy is stored as sugar; when oxygen runs short, they ferment it instead. "
    "Prices rose by 3.5% in March (the fastest rate since 1998), and shares in several banks fell sharply. "
    "Could you charge my phone? We're playing United at home tonight, and their striker is injured! "
    "A narrow path leads up from the harbour to the ruins of a castle that was built by the king's brother."
)


class Int8Linear(torch.nn.Module):
    """A linear layer in 8 bits, with a scale for each row, so that no row depends on its batch.

    A few channels of a transformer are far larger than the rest. Half of that range is moved into the
    weights first, as in SmoothQuant (Xiao et al. 2023).
    """

    def __init__(self, linear: torch.nn.Linear, inputs: torch.Tensor) -> None:
        super().__init__()
        self._smoothing = (linear.weight.abs().amax(0) / inputs.abs().amax(0).clamp(min=0.5)).sqrt()
        weight = linear.weight / self._smoothing
        scales = weight.abs().amax(1) / 127
        codes = torch.quantize_per_channel(weight, scales, torch.zeros(len(scales), dtype=torch.int64), 0, torch.qint8)
        self._weight, self._bias = torch.ops.quantized.linear_prepack(codes, None), linear.bias

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows = inputs.new_zeros(inputs.numel() // inputs.shape[-1] + 1, inputs.shape[-1])
        torch.mul(inputs.flatten(0, -2), self._smoothing, out=rows[:-1])
        # PyTorch takes one range for the whole batch. The last row pins it to [-1, 1].
        rows[-1, 0], rows[-1, 1] = -1, 1
        scales = rows.abs().amax(1, keepdim=True).clamp_(min=1e-12)
        products = torch.ops.quantized.linear_dynamic(rows.div_(scales), self._weight, True)
        return torch.addcmul(self._bias, products[:-1], scales[:-1]).view(*inputs.shape[:-1], -1)


@dataclass(frozen=True)
class Transformer:
    tokenizer: Any
    model: torch.nn.Module

    def states(self, pieces: Sequence[Sequence[int]], last_layers: int) -> Iterator[tuple[int, Floats]]:
        """Each sequence's position, and the mean state of each subword piece over the last layers; in any order."""
        # Sequences of one length need no padding, which would cost time and change the rounding.
        by_length = defaultdict(list)
        for position, sequence in enumerate(pieces):
            by_length[len(sequence)].append(position)
        for length, positions in by_length.items():
            for batch in np.array_split(positions, min(-(-len(positions) * length // _PIECES_AT_ONCE), len(positions))):
                with torch.inference_mode():
                    layers = self.model(torch.tensor([pieces[at] for at in batch]), output_hidden_states=True)
                    means = torch.stack(layers.hidden_states[-last_layers:]).mean(0).numpy()
                yield from zip(batch.tolist(), means, strict=True)


def load_transformer(source: str) -> Transformer:
    """`source` is a model's name on Hugging Face, or a folder."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        tokenizer = AutoTokenizer.from_pretrained(source)
        model = AutoModel.from_pretrained(source, add_pooling_layer=False).eval().requires_grad_(False)
    except (OSError, ValueError) as error:
        reason, remedy = str(error).splitlines()[0], "Check the network, or put a copy's folder in POLYSEME_ROBERTA."
        raise UnavailableError("missing_transformer", f"{source} cannot be loaded ({reason}). {remedy}") from error
    with warnings.catch_warnings():
        # PyTorch has deprecated its quantised tensors, and nothing that replaces them is fast without a compiler.
        warnings.simplefilter("ignore")
        _quantise(model, tokenizer(_CALIBRATION, return_tensors="pt").input_ids)
    return Transformer(tokenizer, model)


def _quantise(model: torch.nn.Module, calibration: torch.Tensor) -> None:
    linear = {name: module for name, module in model.named_modules() if isinstance(module, torch.nn.Linear)}
    inputs: dict[torch.nn.Module, torch.Tensor] = {}
    for module in linear.values():
        module.register_forward_pre_hook(lambda called, given: inputs.__setitem__(called, given[0][0]))
    model(calibration)
    for name, module in linear.items():
        model.set_submodule(name, Int8Linear(module, inputs[module]))
