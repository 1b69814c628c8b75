"""Runs the examples of the README and the manual, each page's in order, against a real service.

A `json` block shows part of what the example before it prints, and a `text` block some of its lines.
"""

import io
import json
import re
import shlex
import shutil
import subprocess
from contextlib import chdir, redirect_stdout
from pathlib import Path

import pytest

from in_process import run_main
from polyseme import Polyseme
from samples import MONEY, SHORE
from servers import environment

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# These install things, never return, or need data that the project does not hold.
NOT_RUN = re.compile(r"^(make|pip|docker|dask|source) |polyseme serve|--scheduler|\$(CORPUS|EVAL)\b")
# These need no shell, no workers and no other space, so they run in this process, which is far quicker.
PLAIN_COMMAND = re.compile(r"^polyseme (?!build|.*--space)[^|<>$&;*#\\\n]*$", re.MULTILINE)


def holds(actual, shown):
    if isinstance(shown, dict):
        return all(key in actual and holds(actual[key], value) for key, value in shown.items())
    if isinstance(shown, list):
        return len(actual) >= len(shown) and all(map(holds, actual, shown))
    return actual == (pytest.approx(shown, abs=0.011) if isinstance(shown, float) else shown)


def run_python(code, folder):
    with chdir(folder), redirect_stdout(io.StringIO()) as printed:
        exec(code, {"__name__": "__main__"})
    return printed.getvalue()


def run_shell(code, folder, library):
    lines = [line for line in code.splitlines() if not NOT_RUN.search(line)]
    if all(map(PLAIN_COMMAND.match, lines)):
        runs = [run_main(library, folder, *shlex.split(line)[1:]) for line in lines]
    else:
        script = "\n".join(['curl() { command curl -sS --fail-with-body "$@"; }', *lines])
        command, variables = ["bash", "-eo", "pipefail", "-c", script], environment(home=folder / "home")
        runs = [subprocess.run(command, capture_output=True, text=True, cwd=folder, env=variables)]
    for done in runs:
        assert done.returncode == 0, f"{code}\n{done.stdout}\n{done.stderr}"
    return "".join(done.stdout for done in runs)


@pytest.fixture(scope="module", params=PAGES, ids=lambda page: page.name)
def outputs(request, server, tmp_path_factory):
    """Runs a page. Gives each block of output's language, what it shows, and what was really printed."""
    folder, page = tmp_path_factory.mktemp("page"), request.param.read_text()
    (folder / "corpus").mkdir()
    (folder / "corpus" / "corpus.txt").write_text("\n".join([*MONEY, *SHORE, "The bank sells Flurbex."] * 12))
    shutil.copytree(ROOT / "examples", folder / "examples")
    is_local = any("--url" not in line and not NOT_RUN.search(line) for line in PLAIN_COMMAND.findall(page))
    library = Polyseme(home=folder / "home") if is_local else None
    found, printed = [], ""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("POLYSEME_HOME", str(folder / "home"))
        for language, code in re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
            code = re.sub(r"(http://)?localhost:8000", server.url, code)
            if language in ("json", "text"):
                found.append((language, code, printed))
            elif language == "python":
                printed = run_python(code, folder)
            elif language == "sh":
                printed = run_shell(code, folder, library)
            else:
                assert language == "mermaid"
    return found


def test_examples_run(outputs):
    assert all(printed for _, _, printed in outputs)


@pytest.mark.quality
def test_examples_print_what_the_page_shows(outputs):
    for language, shown, printed in outputs:
        if language == "json":
            assert holds(json.loads(printed), json.loads(shown)), printed[:3000]
        else:
            lines = [line.split() for line in printed.splitlines()]
            assert all(line.split() in lines for line in shown.splitlines()), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
        assert (page.parent / link).exists(), link
