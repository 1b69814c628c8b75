import json
from importlib.metadata import version

import pytest
import typer

from in_process import run_main
from polyseme.schema.instances import InstanceFields
from polyseme.schema.operations import OPERATIONS
from polyseme.schema.options import ClueOptions
from polyseme_app.cli import app
from samples import BANKS, STRIKE

COMMANDS = typer.main.get_command(app).commands
RENAMED = {"token_vector": "vector", "put_dictionary": "dictionary"}
# These come from the input, or from --skip-errors.
NO_FLAG = {"instances", "pairs", "phrases", "senses", "on_error", *InstanceFields.model_fields}


@pytest.mark.parametrize("name", [n for n, own in OPERATIONS.items() if own.request and RENAMED.get(n, n) in COMMANDS])
def test_every_option_has_a_flag_of_its_name(name):
    options = OPERATIONS[name].request.model_fields.keys() - NO_FLAG
    if "clues" in options:
        options = options - {"clues"} | ClueOptions.model_fields.keys()
    flags = {flag for parameter in COMMANDS[RENAMED.get(name, name)].params for flag in parameter.opts}
    assert {f"--{option.replace('_', '-')}" for option in options} <= flags


def test_counts_reach_the_call(polyseme, tmp_path):
    flags = ["-w", "strike", "--json", "--dimensions", 3, "--filter", "maxzero", "--top", 1]
    row = json.loads(run_main(polyseme, tmp_path, "vector", STRIKE, *flags).stdout)
    assert (len(row["dimensions"]), len(row["clues"])) == (3, 1)
    assert len(run_main(polyseme, tmp_path, "preferences", "eat", "--top", 2, "--json").stdout.splitlines()) == 2


def test_a_model_takes_its_clues_and_keeps_them(polyseme, tmp_path):
    def train(*flags):
        return run_main(polyseme, tmp_path, "train", "clued", *flags, input="\n".join(map(json.dumps, BANKS)))

    assert train("--features", "token_vector", "--max-path", 2).returncode == 0
    assert polyseme.model("clued").clues == ClueOptions(max_path=2)
    assert train("--add", "--max-path", 2).returncode == 0
    assert "--max-path has no effect with --add" in train("--add", "--max-path", 1).stderr


def test_the_version_and_a_usage_error(polyseme, tmp_path):
    assert run_main(polyseme, tmp_path, "--version").stdout == f"polyseme {version('polyseme')}\n"
    assert run_main(polyseme, tmp_path, "info", "--zzz").stderr == "Error: No such option: --zzz. See --help.\n"
