"""Matrix products in 8 bits, which ONNX Runtime does over twice as fast as NumPy does them in 32."""

from pathlib import Path

import numpy as np

from polyseme.core.arrays import Array, Floats
from polyseme.core.graphs import Graph, quantised_weights
from polyseme.core.kernels import kernel
from polyseme.store import hdf5

_ZERO = 128
# An input is clipped this far from zero.
_DEVIATIONS = 5.5


class Int8Product:
    """A product with fixed weights. The inputs' scale is fixed too, by their `variance`, so no row affects another.

    Each row is multiplied as one with its `neighbours` on either side, so that many at each end get no product.
    The quantised weights are written to `path` once.
    """

    def __init__(self, weights: Floats, variance: float, path: Path, neighbours: int = 0) -> None:
        self._step, self._window = variance**0.5 * _DEVIATIONS / _ZERO, 2 * neighbours + 1
        stored = hdf5.derived(path, lambda: {"graph": _graph(weights, self._step)})
        self._graph = Graph(stored["graph"].tobytes())

    def __call__(self, inputs: Floats) -> Floats:
        return self._graph(["products"], codes=_codes(inputs, self._step, self._window))[0]


def _graph(matrix: Floats, step: float) -> Array:
    from onnx import numpy_helper, parser

    model = parser.parse_model(f"""
        <ir_version: 9, opset_import: ["" : 20, "com.microsoft" : 1]>
        product (uint8[rows, {matrix.shape[0]}] codes) => (float[rows, {matrix.shape[1]}] products) {{
            products = com.microsoft.MatMulIntegerToFloat(codes, weights, step, steps, zero)
        }}""")
    weights, steps = quantised_weights(matrix)
    constants = {"weights": weights, "steps": steps, "step": np.array(step, "f4"), "zero": np.array(_ZERO, "u1")}
    model.graph.initializer.extend(numpy_helper.from_array(value, name) for name, value in constants.items())
    return np.frombuffer(model.SerializeToString(), np.uint8)


@kernel
def _codes(inputs: Floats, step: float, window: int) -> Array:
    """Each run of `window` rows as one row of bytes.

    >>> _codes(np.array([[0], [1], [-999]], np.float32), 0.5, 2).tolist()
    [[128, 130], [130, 0]]
    """
    width, values, scale = inputs.shape[1], inputs.ravel(), np.float32(1 / step)
    codes, runs = np.empty(len(values), np.uint8), np.empty((len(inputs) - window + 1, window * width), np.uint8)
    for at in range(len(values)):
        codes[at] = np.int32(min(max(values[at] * scale + np.float32(_ZERO + 0.5), np.float32(0)), np.float32(255)))
    for row in range(len(runs)):
        source, run = codes[row * width :], runs[row]
        for at in range(len(run)):
            run[at] = source[at]
    return runs
