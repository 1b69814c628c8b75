"""What a command must not import, since each would cost it a noticeable time."""

import subprocess
import sys

SCRIPT = """
import sys
from polyseme_app.cli import main
try:
    main()
finally:
    print(*sys.modules)
"""


def test_one_sentence_imports_only_what_it_needs():
    command = [sys.executable, "-c", SCRIPT, "disambiguate", "The crane lifted the beam."]
    modules = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1].split())
    assert "spacy" in modules
    assert not modules & {"torch", "spacy.cli", "sklearn", "nltk", "pandas", "dask"}
