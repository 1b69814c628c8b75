"""The service that a user would build in Polyseme's place: all-MiniLM-L6-v2 in int8, giving each target's state.

    python benchmarks/minilm_service.py PORT

As Polyseme does, it gathers waiting requests, and writes base64 with orjson. Its batches are sorted by length.
"""

import asyncio
import base64
import sys
from typing import Any

import numpy as np
import onnxruntime
import orjson
import uvicorn
from fastapi import FastAPI, Request, Response
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

_MODEL = "Xenova/all-MiniLM-L6-v2"
_BATCH = 8

options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(hf_hub_download(_MODEL, "onnx/model_quantized.onnx"), options)
tokenizer = Tokenizer.from_file(hf_hub_download(_MODEL, "tokenizer.json"))
tokenizer.no_padding()
tokenizer.enable_truncation(512)

Instances = list[dict[str, Any]]
waiting: list[tuple[Instances, asyncio.Future[Instances]]] = []


def states(instances: Instances) -> Instances:
    encoded = tokenizer.encode_batch([instance["text"] for instance in instances])
    order, rows = np.argsort([len(one) for one in encoded]).tolist(), [{} for _ in instances]
    for first in range(0, len(order), _BATCH):
        chosen = order[first : first + _BATCH]
        ids = np.zeros((len(chosen), len(encoded[chosen[-1]])), np.int64)
        for row, at in zip(ids, chosen, strict=True):
            row[: len(encoded[at])] = encoded[at].ids
        inputs = {"input_ids": ids, "attention_mask": (ids > 0).astype(np.int64), "token_type_ids": ids * 0}
        for layer, at in zip(session.run(None, inputs)[0], chosen, strict=True):
            start, end = instances[at]["start"], instances[at]["end"]
            pieces = [n for n, (low, high) in enumerate(encoded[at].offsets) if low < end and high > start]
            rows[at]["vector"] = base64.b64encode(layer[pieces or [0]].mean(axis=0)).decode()
    return rows


def answer_waiting() -> None:
    rows = iter(states([instance for instances, _ in waiting for instance in instances]))
    for instances, answer in waiting:
        answer.set_result([next(rows) for _ in instances])
    waiting.clear()


async def token_vector(request: Request) -> Response:
    loop = asyncio.get_running_loop()
    waiting.append((orjson.loads(await request.body())["instances"], answer := loop.create_future()))
    if len(waiting) == 1:
        loop.call_soon(answer_waiting)
    return Response(orjson.dumps({"results": await answer}), media_type="application/json")


if __name__ == "__main__":
    app = FastAPI()
    app.add_route("/token-vector", token_vector, ["POST"])
    uvicorn.run(app, port=int(sys.argv[1]), log_level="warning")
