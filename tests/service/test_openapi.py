import importlib
import json
import shutil
import subprocess
from pathlib import Path
from typing import get_type_hints

import httpx
import pytest

from polyseme_app.service.openapi import openapi_document
from servers import environment, serving

FILE = Path(__file__).parents[2] / "openapi" / "openapi.json"
DOCUMENT = json.loads(FILE.read_text())
CALLS = [(method, path, call) for path, calls in DOCUMENT["paths"].items() for method, call in calls.items()]
GENERATOR = shutil.which("openapi-python-client", path=environment()["PATH"])


def examples(call, place):
    return {
        one["name"]: one["example"] for one in call.get("parameters", ()) if one["in"] == place and "example" in one
    }


def example_body(call):
    return call["requestBody"]["content"]["application/json"]["example"] if "requestBody" in call else None


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    with serving(workers=1, home=tmp_path_factory.mktemp("home")) as server:
        yield server


def test_the_file_is_current(http):
    assert DOCUMENT == openapi_document() == http.get("/openapi.json").json(), "Run `make generate`."


def test_every_example_runs_on_a_fresh_service_in_the_files_order(fresh):
    with httpx.Client(base_url=fresh.url, timeout=120) as client:
        for method, path, call in CALLS:
            if method == "delete":
                assert not examples(call, "path")
                continue
            address = path.format(**examples(call, "path"))
            response = client.request(method, address, params=examples(call, "query"), json=example_body(call))
            assert response.is_success, response.text


@pytest.mark.skipif(GENERATOR is None, reason="openapi-python-client is not installed. `make test` installs it.")
def test_a_generated_client_makes_every_call(fresh, tmp_path, monkeypatch):
    # Formatting the client would take longer than making it.
    (tmp_path / "config.json").write_text('{"post_hooks": []}')
    options = ["--meta", "none", "--output-path", "generated", "--config", "config.json", "--fail-on-warning"]
    subprocess.run([GENERATOR, "generate", "--path", FILE, *options], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    generated, models = map(importlib.import_module, ["generated", "generated.models"])
    with generated.Client(fresh.url, timeout=httpx.Timeout(120)) as client:
        for method, path, call in sorted(CALLS, key=lambda one: one[0] == "delete"):
            send = importlib.import_module(f"generated.api.default.{call['operationId']}").sync_detailed
            arguments = examples(DOCUMENT["paths"][path]["put"] if method == "delete" else call, "path")
            arguments |= examples(call, "query")
            if body := example_body(call):
                arguments["body"] = get_type_hints(send)["body"].from_dict(body)
            response = send(client=client, **arguments)
            assert response.status_code < 300, response.content
            if response.headers.get("content-type") == "application/json":
                assert json.loads(json.dumps(response.parsed.to_dict())) == json.loads(response.content)
        missing = importlib.import_module("generated.api.default.model").sync("nope", client=client)
        assert (type(missing), missing.code) == (models.Problem, "model_not_found")
