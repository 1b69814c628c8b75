"""From the trained networks to the file that is served: ONNX graphs, with the student in 8 bits, and tables."""

import io
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import asdict

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from polyseme.building.encoder.network import HeadGradient, ServedHead
from polyseme.building.encoder.scoring import SENSE_WIDTH, Situations, floats
from polyseme.building.encoder.student import Student, sentence_batches
from polyseme.building.encoder.training import EncoderTraining
from polyseme.core.arrays import Array, Floats
from polyseme.core.graphs import Graph, quantised_weights
from polyseme.core.tables import Table
from polyseme.encoders.fast.stored import TrainedEncoder
from polyseme.encoders.precise import roberta

_CLIPPED_PERCENT = 0.002
_STEPS_A_DEVIATION = 6


def trained_encoder(training: EncoderTraining) -> TrainedEncoder:
    student, teacher, data = training.student, training.teacher, training.data
    sample = sentence_batches(data, np.flatnonzero(data.sentence_tokens >= 12)[::97], np.random.default_rng(0))[0]
    graphs = student_graphs(student, *student.embed(data, sample), floats(data.topics[sample]))
    graphs["teacher_head"] = _graph(teacher.head, {"states": torch.randn(3, roberta.WIDTH)}, ["vectors"])
    embedding = student.embedding
    tables = {
        "projection": embedding.projection.weight.T,
        "words": _coarse(embedding.words.weight),
        "suffixes": _coarse(embedding.suffixes.weight),
        "shapes": embedding.shapes.weight,
        "topic": student.topic.weight.T,
        "likeness": student.likeness,
        "prior": teacher.prior(*training.priors.of_senses()),
        **_situations("student", student.situations),
        **_situations("teacher", teacher.situations),
    }
    header = {
        "space": training.space.fingerprint,
        "parser": training.parser.fingerprint,
        "build": asdict(training.options) | {"tokens": len(data.rows), "held_out": training.scores},
        "function_forms": sorted(training.usage.function_forms),
    }
    return TrainedEncoder(
        header,
        {name: graph.SerializeToString() for name, graph in graphs.items()},
        {name: values.detach().numpy() for name, values in tables.items()},
        _sense_table(training.supervision.synset_vectors),
        training.lister.multiword_counts,
    )


def student_graphs(student: Student, embedded: Tensor, is_token: Tensor, topics: Tensor) -> dict[str, onnx.ModelProto]:
    """The ranges of its 8-bit values are those in a sample of sentences."""
    in_sentence, head = is_token > 0, ServedHead(student.body, student.head)
    states = student.body(embedded, is_token)[0][in_sentence]
    word_and_topic = (embedded + student.topic(topics)[:, None])[in_sentence]
    final, _, hidden = head(states, word_and_topic)

    def quantised(module: nn.Module, inputs: dict[str, Tensor], outputs: list[str], axes: int) -> onnx.ModelProto:
        sample = {name: value.numpy() for name, value in inputs.items()}
        return quantised_graph(_graph(module, inputs, outputs, axes), sample)

    explaining = ["attention", "values", "to_right", "to_left"]
    return {
        "body": quantised(student.body, {"embedded": embedded, "is_token": is_token}, ["states", *explaining], 2),
        "head": quantised(
            head, {"states": states, "word_and_topic": word_and_topic}, ["final", "vectors", "hidden"], 1
        ),
        "head_gradient": _graph(
            HeadGradient(student.head),
            {"states": final, "hidden": hidden, "directions": torch.randn(len(final), SENSE_WIDTH)},
            ["by_state", "by_topic"],
        ),
    }


def quantised_graph(model: onnx.ModelProto, sample: Mapping[str, Array]) -> onnx.ModelProto:
    """Put each product with a matrix of weights into integers.

    Each input's scale is fixed, from `sample`. ONNX Runtime's dynamic quantisation takes a scale from each batch,
    and a sentence's numbers would then depend on the others in its request.
    """
    graph = model.graph
    weights = {tensor.name: tensor for tensor in graph.initializer}
    products = [node for node in graph.node if node.op_type == "MatMul" and node.input[1] in weights]
    values = _values_of(model, list(dict.fromkeys(node.input[0] for node in products)), sample)
    # A bias is added within the product, which spares a pass over it.
    bias_after = {
        own: node
        for node in graph.node
        if node.op_type == "Add"
        and node.input[0] in weights
        and (own := node.input[1]) in {p.output[0] for p in products}
    }
    nodes, done = [], set()

    def constant(name: str, value: Array) -> str:
        graph.initializer.append(numpy_helper.from_array(value, name))
        return name

    for node in graph.node:
        if node not in products:
            nodes += [] if node in bias_after.values() else [node]
            continue
        (source, name), product = node.input, node.output[0]
        low, high = np.percentile(values[source], [_CLIPPED_PERCENT, 100 - _CLIPPED_PERCENT])
        step = np.float32((high - min(low, 0)) / 255)
        if source not in done:
            done.add(source)
            zero = constant(f"{source}.zero", np.array(np.rint(-min(low, 0) / step), np.uint8))
            inputs = [source, constant(f"{source}.step", np.array(step)), zero]
            nodes.append(helper.make_node("QuantizeLinear", inputs, [f"{source}.codes"]))
        matrix, steps = quantised_weights(numpy_helper.to_array(weights[name]))
        codes = constant(f"{name}.codes", matrix)
        inputs = [f"{source}.codes", codes, f"{source}.step", constant(f"{name}.steps", steps), f"{source}.zero"]
        if addition := bias_after.get(product):
            inputs, product = [*inputs, "", addition.input[0]], addition.output[0]
        nodes.append(helper.make_node("MatMulIntegerToFloat", inputs, [product], domain="com.microsoft"))
        graph.initializer.remove(weights[name])
    quantised = helper.make_graph(nodes, graph.name, graph.input, graph.output, graph.initializer)
    opsets = [*model.opset_import, helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(quantised, opset_imports=opsets, ir_version=model.ir_version)


def _values_of(model: onnx.ModelProto, names: list[str], sample: Mapping[str, Array]) -> dict[str, Floats]:
    probe = onnx.ModelProto.FromString(model.SerializeToString())
    probe.graph.output.extend(map(helper.make_empty_tensor_value_info, names))
    return dict(zip(names, Graph(probe.SerializeToString())(names, **sample), strict=True))


def _graph(
    module: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str], free_axes: int = 1
) -> onnx.ModelProto:
    file, axes = io.BytesIO(), {name: dict(enumerate(["rows", "length"][:free_axes])) for name in inputs}
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but the newer one needs another package and writes source paths.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            file,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=20,
            dynamo=False,
        )
    model = onnx.ModelProto.FromString(file.getvalue())
    for tensor in model.graph.initializer:
        if (values := numpy_helper.to_array(tensor)).dtype == np.float32:
            # Eight bits of mantissa are enough, and compress far better.
            tensor.CopyFrom(numpy_helper.from_array(torch.tensor(values).bfloat16().float().numpy(), tensor.name))
    return model


def _coarse(table: Tensor) -> Tensor:
    """Rounded to a power of two near a twentieth of its deviation, so that it compresses."""
    step = 2.0 ** (table.std() / 20).log2().round()
    return (table / step).round() * step


def _situations(network: str, situations: Situations) -> dict[str, Tensor]:
    return {f"{network}_by_tag": situations.by_tag, f"{network}_by_case": situations.by_case}


def _sense_table(vectors: Floats) -> Table:
    """What all senses share changes no probability."""
    centred = vectors - vectors.mean(axis=0)
    step = float(max(centred.std() / _STEPS_A_DEVIATION, np.abs(centred).max() / 127))
    return Table(np.rint(centred / step).astype(np.int8), step)
