"""Where each operation lives in HTTP. The service, its OpenAPI file and the client all read this table."""

from typing import Any, NamedTuple


class Endpoint(NamedTuple):
    method: str
    path: str
    example: dict[str, Any] | None = None
    writes: bool = False

    @property
    def parameter(self) -> str | None:
        """The name of what the path holds, if anything."""
        return self.path.partition("{")[2].partition("}")[0] or None

    @property
    def example_fields(self) -> dict[str, Any]:
        """The example's body, or for GET its query."""
        return {name: value for name, value in (self.example or {}).items() if name != self.parameter}

    @property
    def example_argument(self) -> str | None:
        return (self.example or {}).get(self.parameter or "")

    def address(self, argument: str) -> str:
        return self.path.replace(f"{{{self.parameter}}}", argument)


ITEMS_OF = {
    **dict.fromkeys(["token_vector", "disambiguate", "substitutes", "find"], "instances"),
    "similarity": "pairs",
    "compositionality": "phrases",
}
"""For each operation whose items are answered one by one, and so can be split or gathered: their field."""

# Names that no one's own work is likely to have, as trying an example replaces it.
_MODEL = {"name": "example-banks"}
_DICTIONARY = {"name": "example-mice"}

_LABELLED = [
    {"id": "1", "text": "The bank raised its interest rates.", "label": "money"},
    {"id": "2", "text": "She took out a loan from the bank.", "label": "money"},
    {"id": "3", "text": "Reeds grew on the bank of the river.", "label": "shore"},
    {"id": "4", "text": "We fished from the muddy bank of the stream.", "label": "shore"},
]
_CORRECTION = {"id": "5", "text": "The bank froze his account.", "word": "bank", "label": "money"}
_RIVER = {"text": "We sat on the bank of the river.", "word": "bank"}
_MICE = [
    {"lemma": "mouse", "label": "animal", "definition": "a small rodent with a long tail"},
    {"lemma": "mouse", "label": "device", "definition": "a device that moves the cursor on a computer screen"},
]
_STRIKE = {"text": "Workers at the mines began a strike.", "word": "strike", "format": "sparse"}

# The examples run in this order on a fresh service. Deleting has none: it shares an address with PUT, so
# the OpenAPI file would list it before the calls that need the model.
ENDPOINTS = {
    "disambiguate": Endpoint("POST", "/disambiguate", _RIVER),
    "token_vector": Endpoint("POST", "/token-vector", _STRIKE),
    "cluster": Endpoint("POST", "/cluster", {"word": "bank", "k": 2, "instances": _LABELLED}),
    "train": Endpoint("PUT", "/models/{name}", {**_MODEL, "word": "bank", "instances": _LABELLED}, writes=True),
    "add_instances": Endpoint("POST", "/models/{name}/instances", {**_MODEL, "instances": [_CORRECTION]}, writes=True),
    "instances": Endpoint("GET", "/models/{name}/instances", _MODEL),
    "models": Endpoint("GET", "/models"),
    "model": Endpoint("GET", "/models/{name}", _MODEL),
    "delete_model": Endpoint("DELETE", "/models/{name}", writes=True),
    "similarity": Endpoint(
        "POST", "/similarity", {"pairs": [{"a": "cat", "b": "dog"}, {"a": _CORRECTION, "b": _RIVER}]}
    ),
    "substitutes": Endpoint("POST", "/substitutes", {"text": "She is a bright student.", "word": "bright"}),
    "find": Endpoint("POST", "/find", {"text": "The mice ran from a mouse.", "words": ["mouse"]}),
    "read_file": Endpoint("POST", "/read-file", {"name": "one.csv", "content": "dGV4dApBIGJhbmsuCg=="}),
    "thesaurus": Endpoint("GET", "/thesaurus/{lemma}", {"lemma": "tie", "pos": "NOUN", "k": 5}),
    "senses": Endpoint("GET", "/senses/{lemma}", {"lemma": "tie", "pos": "NOUN", "domain": "sport"}),
    "domain": Endpoint("POST", "/domain", {"text": "The striker scored twice in the cup final."}),
    "preferences": Endpoint("GET", "/preferences/{verb}", {"verb": "drink", "relation": "object"}),
    "compositionality": Endpoint(
        "POST", "/compositionality", {"kind": "phrasal_verb", "phrases": ["give up", "climb up"]}
    ),
    "put_dictionary": Endpoint("PUT", "/dictionaries/{name}", {**_DICTIONARY, "senses": _MICE}, writes=True),
    "dictionaries": Endpoint("GET", "/dictionaries"),
    "dictionary": Endpoint("GET", "/dictionaries/{name}", _DICTIONARY),
    "delete_dictionary": Endpoint("DELETE", "/dictionaries/{name}", writes=True),
    "info": Endpoint("GET", "/info"),
}
