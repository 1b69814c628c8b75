"""Schemathesis against the OpenAPI file. FUZZ_SECONDS makes a long run of it."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import httpx
import pytest

from polyseme.schema.operations import OPERATIONS
from servers import serving

DOCUMENT = Path(__file__).parents[2] / "openapi" / "openapi.json"
HOOKS = Path(__file__).with_name("fuzzing_hooks.py")
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """Of a service with the model and the dictionary that the hooks name."""
    with serving(workers=1, home=tmp_path_factory.mktemp("home")) as server:
        for call in (OPERATIONS["train"], OPERATIONS["put_dictionary"]):
            address = server.url + call.address(call.example_argument)
            httpx.put(address, json=call.example_fields, timeout=300).raise_for_status()
        yield server.url


def fuzz(url, folder, mode, *, examples, share_of_time):
    """Each case's call, status and error code. None may get a 500, or an answer outside the schema."""
    length = ["--max-examples", str(examples)]
    if seconds := os.environ.get("FUZZ_SECONDS"):
        length = ["--max-examples", "100", "--max-time", str(int(int(seconds) * share_of_time))]
    command = [Path(sys.executable).with_name("schemathesis"), "run", DOCUMENT, "--url", url, "--mode", mode, *length]
    command += ["--checks", CHECKS, "--seed", "1", "--generation-database", "none", "--request-timeout", "300"]
    command += ["--suppress-health-check", "all", "--phases", "examples,fuzzing"]
    variables = os.environ | {"SCHEMATHESIS_HOOKS": str(HOOKS), "FUZZ_MODE": mode, "FUZZ_URL": url}
    done = subprocess.run(command, capture_output=True, text=True, cwd=folder, env=variables)
    print(done.stdout, done.stderr)
    cases = [tuple(line.split()) for line in (folder / "statuses.txt").read_text().splitlines()]
    print(f"{len(cases):,} cases: {Counter(case[1] for case in cases)}")
    print("Refused:", Counter(case for case in cases if case[1] >= "400").most_common(40))
    assert done.returncode == 0
    assert " passed" in done.stdout
    return cases


def test_most_requests_that_fit_the_schema_are_answered(url, tmp_path):
    cases = fuzz(url, tmp_path, "positive", examples=15, share_of_time=0.8)
    answered = [call for call, status, *_ in cases if status.startswith("2")]
    assert set(answered) >= OPERATIONS.keys()
    assert len(answered) > 0.6 * len(cases)


def test_requests_that_break_the_schema_are_refused_by_it(url, tmp_path):
    assert "422" in {status for _, status, *_ in fuzz(url, tmp_path, "negative", examples=8, share_of_time=0.2)}
