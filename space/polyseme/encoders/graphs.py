"""Running an exported network with ONNX Runtime."""

import os
from collections.abc import Sequence

from polyseme.core.arrays import Floats


class Graph:
    """On one thread, since each core has a process of its own, and a process with no threads can be forked."""

    def __init__(self, model: bytes) -> None:
        # It reports its use to its makers, unless this is set before it loads.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        # Here, so that calls that need no encoder do not wait for it.
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # It would keep a plan for every shape that it has seen.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._options = onnxruntime.RunOptions()
        self._options.only_execute_path_to_fetches = True

    def __call__(self, outputs: Sequence[str], **inputs: Floats) -> list[Floats]:
        found: list[Floats] = self._session.run(outputs, inputs, self._options)
        return found
