"""Schemathesis against the OpenAPI file. FUZZ_SECONDS makes a long run of it."""

import os
import subprocess
import sys
from pathlib import Path

from servers import serving

DOCUMENT = Path(__file__).parents[2] / "openapi" / "openapi.json"
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_no_request_gets_a_500_or_an_answer_outside_the_schema(tmp_path):
    seconds = os.environ.get("FUZZ_SECONDS")
    length = ["--max-examples", "500", "--max-time", seconds] if seconds else ["--max-examples", "20"]
    with serving(workers=1, home=tmp_path / "home") as server:
        command = [Path(sys.executable).with_name("schemathesis"), "run", DOCUMENT, "--url", server.url, *length]
        command += ["--checks", CHECKS, "--seed", "1", "--generation-database", "none", "--request-timeout", "300"]
        command += ["--suppress-health-check", "all", *([] if seconds else ["--phases", "examples,fuzzing"])]
        done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    print(done.stdout)
    assert done.returncode == 0
    assert " passed" in done.stdout
