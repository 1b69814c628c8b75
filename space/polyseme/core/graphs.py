"""Running a network with ONNX Runtime."""

import os
from collections.abc import Sequence

import numpy as np

from polyseme.core.arrays import Array, Floats

# Sums of 8-bit products saturate on processors without VNNI, unless one side keeps to 7 bits.
_LARGEST_WEIGHT = 63


def quantised_weights(matrix: Floats) -> tuple[Array, Floats]:
    """A matrix as codes for an integer product, and the step of each column's codes."""
    steps = np.abs(matrix).max(axis=0) / _LARGEST_WEIGHT
    return np.rint(matrix / steps).astype(np.int8), steps


class Graph:
    """On one thread, since each core has a process of its own, and a process with no threads can be forked."""

    def __init__(self, model: bytes) -> None:
        # It reports its use to its makers, unless this is set before it loads.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        # Here, so that calls that need no network do not wait for it.
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # It would keep a plan for every shape that it has seen.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._options = onnxruntime.RunOptions()
        self._options.only_execute_path_to_fetches = True

    def __call__(self, outputs: Sequence[str], **inputs: Array) -> list[Floats]:
        found: list[Floats] = self._session.run(outputs, inputs, self._options)
        return found
