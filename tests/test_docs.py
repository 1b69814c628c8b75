"""Runs the examples of the README and the manual, each page's in order, against a real service.

A `json` block shows part of what the example before it prints, and a `text` block some of its lines.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from samples import MONEY, SHORE
from servers import environment

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# These install things, never return, or need data that the project does not hold.
NOT_RUN = re.compile(r"^(make|pip|docker|dask|source) |polyseme serve|--scheduler|\$(CORPUS|EVAL)\b")


def holds(actual, shown):
    if isinstance(shown, dict):
        return all(key in actual and holds(actual[key], value) for key, value in shown.items())
    if isinstance(shown, list):
        return len(actual) >= len(shown) and all(map(holds, actual, shown))
    return actual == (pytest.approx(shown, abs=0.011) if isinstance(shown, float) else shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, server, tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus" / "corpus.txt").write_text("\n".join([*MONEY, *SHORE, "The bank sells Flurbex."] * 12))
    variables = environment(home=tmp_path / "home")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    printed = ""
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE):
        code = re.sub(r"(http://)?localhost:8000", server.url, code)
        if language == "json":
            assert holds(json.loads(printed), json.loads(code)), printed[:3000]
        elif language == "text":
            lines = [line.split() for line in printed.splitlines()]
            assert all(line.split() in lines for line in code.splitlines()), printed
        else:
            kept = "\n".join(line for line in code.splitlines() if not NOT_RUN.search(line))
            script = f'curl() {{ command curl -sS --fail-with-body "$@"; }}\n{kept}'
            command = {
                "python": [sys.executable, "-c", code],
                "sh": ["bash", "-eo", "pipefail", "-c", script],
            }
            done = subprocess.run(command[language], capture_output=True, text=True, cwd=tmp_path, env=variables)
            assert done.returncode == 0, f"{code}\n{done.stdout}\n{done.stderr}"
            printed = done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
        assert (page.parent / link).exists(), link
