"""What a command must not import, since each costs it a noticeable time."""

import subprocess
import sys

import pytest

SCRIPT = """
import sys
from polyseme_app.cli import main
try:
    main()
finally:
    print(*sys.modules)
"""


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "spacy", "numba", "httpx"}),
        (["disambiguate", "The crane lifted the beam."], {"torch", "spacy.cli", "sklearn", "nltk", "pandas", "dask"}),
    ],
)
def test_a_command_imports_only_what_it_needs(arguments, unwanted):
    done = subprocess.run([sys.executable, "-c", SCRIPT, *arguments], capture_output=True, text=True, check=True)
    modules = set(done.stdout.splitlines()[-1].split())
    assert "typer" in modules
    assert not unwanted & modules
