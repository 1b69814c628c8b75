"""The transformers that Polyseme is measured against. They are fetched from Hugging Face by name."""

import warnings
from typing import Any

import numpy as np
import torch
import transformers
from transformers import AutoModel, AutoTokenizer

from polyseme.core.arrays import Floats
from polyseme_app.evaluation.sets import Fields

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
BERT = "google-bert/bert-base-uncased"

_BATCH = 32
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

    def __init__(self, name: str) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModel.from_pretrained(name, add_pooling_layer=False, use_kernels=False).eval()
        with warnings.catch_warnings(action="ignore"):
            self._model = torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}, torch.qint8)

    def prepare(self, texts: list[str]) -> list[Any]:
        ordered = sorted(texts, key=lambda text: len(self._tokenizer.tokenize(text)))
        batches = (ordered[first : first + _BATCH] for first in range(0, len(ordered), _BATCH))
        return [self._tokenizer(batch, padding=True, truncation=True, return_tensors="pt") for batch in batches]

    def __call__(self, batches: list[Any]) -> None:
        for batch in batches:
            self._model(**batch)
