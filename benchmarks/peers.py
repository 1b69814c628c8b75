"""The transformers that Polyseme is measured against. They are fetched from Hugging Face by name."""

import warnings
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
import torch
import transformers
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from transformers import AutoModel, AutoTokenizer

from polyseme.core.arrays import Floats
from polyseme.core.graphs import Graph
from polyseme_app.evaluation.sets import Fields

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
BERT = "google-bert/bert-base-uncased"

# On one core, this is quicker than both 1 and 32.
_BATCH = 8
_INPUTS = ["input_ids", "attention_mask", "token_type_ids"]
_CHARACTERS_AROUND = 300

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
torch.set_num_threads(1)
torch.set_grad_enabled(False)


class TargetStates:
    """The mean of the last layer over each instance's target."""

    def __init__(self, name: str) -> None:
        self._tokenizer, self._model = (
            AutoTokenizer.from_pretrained(name),
            AutoModel.from_pretrained(name, use_kernels=False).eval(),
        )
        self._known: dict[str, Floats] = {}

    def __call__(self, instances: list[Fields]) -> Floats:
        for instance in instances:
            if instance["id"] not in self._known:
                self._known[instance["id"]] = self._state(instance)
        return np.stack([self._known[instance["id"]] for instance in instances])

    def _state(self, instance: Fields) -> Floats:
        first = max(instance["start"] - _CHARACTERS_AROUND, 0)
        text = instance["text"][first : instance["end"] + _CHARACTERS_AROUND]
        encoded = self._tokenizer(text, return_offsets_mapping=True, return_tensors="pt")
        starts, ends = encoded.pop("offset_mapping")[0].T + first
        inside = (starts < instance["end"]) & (ends > instance["start"])
        state: Floats = self._model(**encoded).last_hidden_state[0, inside].mean(0).numpy()
        return state


class ForwardPass:
    """A bare forward pass in int8. Tokenising and sorting by length are done beforehand, and not timed."""

    def __init__(self, name: str, run: Callable[[Any], object]) -> None:
        self._tokenizer, self._run = AutoTokenizer.from_pretrained(name), run
        self(self.encode([["This warms the caches."]]))

    def batches(self, texts: list[str]) -> list[list[str]]:
        ordered = sorted(texts, key=lambda text: len(self._tokenizer.tokenize(text)))
        return [ordered[first : first + _BATCH] for first in range(0, len(ordered), _BATCH)]

    def encode(self, batches: list[list[str]]) -> list[Any]:
        return [self._tokenizer(batch, padding=True, truncation=True, return_tensors="pt") for batch in batches]

    def __call__(self, batches: list[Any]) -> None:
        for batch in batches:
            self._run(batch)


def in_pytorch(name: str) -> ForwardPass:
    model = AutoModel.from_pretrained(name, add_pooling_layer=False, use_kernels=False).eval()
    with warnings.catch_warnings(action="ignore"):
        model = torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}, torch.qint8)
    return ForwardPass(name, lambda batch: model(**batch))


def in_onnx_runtime(name: str) -> ForwardPass:
    """Exported, fused by ONNX Runtime's optimiser for transformers, and then quantised."""
    model = AutoModel.from_pretrained(name, add_pooling_layer=False, use_kernels=False, attn_implementation="eager")
    example = AutoTokenizer.from_pretrained(name)(
        ["An example.", "It is padded too."], padding=True, return_tensors="pt"
    )
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        exported, quantised = f"{folder}/exported.onnx", f"{folder}/quantised.onnx"
        torch.onnx.export(
            _LastStates(model).eval(),
            tuple(example[one] for one in _INPUTS),
            exported,
            input_names=_INPUTS,
            output_names=["states"],
            dynamic_axes={one: {0: "rows", 1: "length"} for one in _INPUTS},
            dynamo=False,
        )
        fused = optimize_model(
            exported, "bert", model.config.num_attention_heads, model.config.hidden_size, opt_level=1
        )
        if not fused.get_fused_operator_statistics()["Attention"]:
            raise SystemExit(f"ONNX Runtime did not fuse the attention of {name}, so it would not run at its best.")
        quantize_dynamic(fused.model, quantised, extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT})
        graph = Graph(Path(quantised).read_bytes())
    return ForwardPass(name, lambda batch: graph(["states"], **{k: batch[k].numpy() for k in _INPUTS}))


class _LastStates(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return self.model(**dict(zip(_INPUTS, inputs, strict=True))).last_hidden_state
