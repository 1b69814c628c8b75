"""The names that the manual shows, and the types that an editor sees."""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import Unpack, get_type_hints

import pytest

import polyseme
from polyseme import errors
from polyseme.api import Api
from polyseme.engine.engine import Engine
from polyseme.schema import keywords
from polyseme.schema.operations import OPERATIONS
from polyseme_app import client
from polyseme_app.generate import generated_files, keyword_fields, typed_dict_name

ROOT = Path(__file__).parent.parent


def test_the_packages_export_little():
    assert polyseme.__all__ == ["Instance", "Limits", "Polyseme", "PolysemeError"]
    assert client.__all__ == ["AsyncClient", "Client"]
    assert all(hasattr(package, name) for package in (polyseme, client) for name in package.__all__)


@pytest.mark.parametrize(
    "name",
    [
        "polyseme.errors.PolysemeError",
        "polyseme.store.default_parser.default_parser",
        "polyseme.store.folders.cache_folder",
        "polyseme.store.folders.home_folder",
        "polyseme_app.transformer.ContextVectorizer",
    ],
)
def test_a_documented_name_stays_where_it_is(name):
    module, _, attribute = name.rpartition(".")
    assert callable(getattr(import_module(module), attribute))


def test_errors_are_one_tree():
    kinds = {name: kind for name, kind in vars(errors).items() if name.endswith("Error")}
    assert all(issubclass(kind, errors.PolysemeError) for kind in kinds.values())
    assert {name.removesuffix("Error"): kind.status for name, kind in kinds.items()} == {
        "Malformed": 400, "Unauthorized": 401, "Forbidden": 403, "NotFound": 404, "Limit": 413,
        "UnsupportedMedia": 415, "Input": 422, "Polyseme": 500, "Unavailable": 503, "Storage": 507,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("kind", "own"), [(polyseme.Polyseme, []), (client.Client, ["close"]), (client.AsyncClient, ["aclose"])]
)
def test_the_methods_are_the_operations(kind, own):
    assert {name for name in dir(kind) if not name.startswith("_")} == {*OPERATIONS, *own}


@pytest.mark.parametrize("name", OPERATIONS)
def test_the_methods_have_the_types_of_the_table(name):
    request, result = OPERATIONS[name].request, OPERATIONS[name].result or type(None)
    api, engine = (get_type_hints(getattr(kind, name)) for kind in (Api, Engine))
    assert (api["return"], engine["return"], engine.get("request")) == (result, result, request)
    has_options = request and keyword_fields(request)
    assert api.get("options") == (Unpack[getattr(keywords, typed_dict_name(request))] if has_options else None)


def test_the_generated_code_is_current():
    for path, source in generated_files().items():
        assert path.read_text(encoding="utf-8") == source, "Run `python -m polyseme_app.generate`."


def test_a_client_loads_nothing_heavy():
    loaded = "import sys, polyseme_app.client; print(sorted({'spacy', 'numba', 'distributed'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", loaded], text=True) == "[]\n"


# Each call, and the code of mypy's error if it is wrong.
CALLS = {
    'disambiguate("A bank.", word="bank", top=1, min_probability=0.5)': None,
    'token_vector(["A bank."], words=["bank"], clues={"filter": "maxzero", "top": 2})': None,
    'train("m", ["A bank."], labels=cluster_labels, features="none")': None,
    'thesaurus("tie", pos="n", k=5)': None,
    'disambiguate("A bank.", wrod="bank")': "call-arg",
    'disambiguate("A bank.", k=2)': "call-arg",
    'disambiguate("A bank.", top="1")': "arg-type",
    'disambiguate("A bank.", words="bank")': "arg-type",
    'cluster(["A bank."], method="blended")': "arg-type",
    'token_vector("A bank.", clues={"maxpath": 2})': "arg-type",
    'disambiguate("A bank.").results[0].vector': "attr-defined",
}
PREAMBLE = """
    from polyseme import Polyseme
    from polyseme_app.client import AsyncClient, Client

    async def use(library: Polyseme, client: Client, later: AsyncClient, cluster_labels: list[int | None]) -> None:
"""


def test_mypy_refuses_a_misspelt_or_mistyped_option(tmp_path):
    lines, expected = inspect.cleandoc(PREAMBLE).splitlines(), set()
    for caller in ("(library.{})", "(client.{})", "(await later.{})"):
        for call, code in CALLS.items():
            method, end, attribute = call.rpartition(")")
            lines.append(f"    {caller.format(method + end)}{attribute}")
            expected |= {(str(len(lines)), code)} if code else set()
    (snippet := tmp_path / "snippet.py").write_text("\n".join(lines))
    # In the project's folder, mypy finds the packages and reuses its cache.
    command = [sys.executable, "-m", "mypy", "--follow-imports", "silent", snippet]
    said = subprocess.run(command, capture_output=True, text=True, cwd=ROOT).stdout
    assert set(re.findall(r"snippet\.py:(\d+): error: .*\[([\w-]+)\]$", said, re.MULTILINE)) == expected, said
