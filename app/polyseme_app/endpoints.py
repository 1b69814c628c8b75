"""Where each operation lives in HTTP. The service, its OpenAPI file and the client all read this table."""

from typing import Any, NamedTuple


class Endpoint(NamedTuple):
    method: str
    path: str
    example: dict[str, Any] | None = None
    writes: bool = False


EXAMPLE_MODEL = "banks"

_LABELLED = [
    {"id": "1", "text": "The bank raised its interest rates.", "label": "money"},
    {"id": "2", "text": "She took out a loan from the bank.", "label": "money"},
    {"id": "3", "text": "Reeds grew on the bank of the river.", "label": "shore"},
    {"id": "4", "text": "We fished from the muddy bank of the stream.", "label": "shore"},
]
_CORRECTION = {"id": "5", "text": "The bank froze his account.", "word": "bank", "label": "money"}
_STRIKE = {"text": "Workers at the mines began a strike.", "word": "strike", "format": "sparse"}

# In an order in which the examples can be tried.
ENDPOINTS = {
    "token_vector": Endpoint("POST", "/token-vector", _STRIKE),
    "cluster": Endpoint("POST", "/cluster", {"word": "bank", "k": 2, "instances": _LABELLED}),
    "train": Endpoint("PUT", "/models/{name}", {"word": "bank", "instances": _LABELLED}, writes=True),
    "disambiguate": Endpoint("POST", "/disambiguate", {"text": "The boat reached the bank.", "model": EXAMPLE_MODEL}),
    "add_instances": Endpoint("POST", "/models/{name}/instances", {"instances": [_CORRECTION]}, writes=True),
    "instances": Endpoint("GET", "/models/{name}/instances"),
    "models": Endpoint("GET", "/models"),
    "model": Endpoint("GET", "/models/{name}"),
    "delete_model": Endpoint("DELETE", "/models/{name}", writes=True),
    "info": Endpoint("GET", "/info"),
}
