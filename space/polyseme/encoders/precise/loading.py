"""Loading the precise encoder, with a clear error if its extra or its model is missing."""

import os
from importlib.util import find_spec

from polyseme.encoders.fast.encoder import FastEncoder
from polyseme.encoders.protocol import Encoder
from polyseme.errors import InputError

ROBERTA = "FacebookAI/roberta-base"


def roberta_source() -> str:
    """Its name on Hugging Face, or the folder in POLYSEME_ROBERTA."""
    return os.environ.get("POLYSEME_ROBERTA") or ROBERTA


def require_extra(purpose: str, *packages: str) -> None:
    if not all(map(find_spec, ("torch", "transformers", *packages))):
        detail = f"{purpose} needs PyTorch and Transformers. In Polyseme's folder, run: pip install '.[precise]'"
        raise InputError("missing_extra", detail)


def load_precise_encoder(student: FastEncoder) -> Encoder:
    require_extra("The precise encoder, from the extra polyseme[precise],")
    from polyseme.encoders.precise.encoder import PreciseEncoder
    from polyseme.encoders.precise.pretrained import load_transformer

    return PreciseEncoder(student, load_transformer(roberta_source()))
