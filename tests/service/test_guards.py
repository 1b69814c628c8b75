import socket
from contextlib import ExitStack

import httpx
import pytest

from polyseme import PolysemeError
from polyseme_app.service.guards import check_may_write
from polyseme_app.settings import load_settings
from samples import BANKS
from servers import eventually, run, serving

TEXT = {"text": "Cats catch a mouse."}


@pytest.fixture(scope="module")
def strict(toy_space, tmp_path_factory):
    limits = {"max_body_bytes": 5000, "max_answer_values": 20, "max_training_instances": 4}
    flags = ("--workers", 1, "--max-waiting-requests", 2, "--space", toy_space)
    with (
        serving(*flags, api_key="sesame", home=tmp_path_factory.mktemp("home"), **limits) as server,
        httpx.Client(base_url=server.url, headers={"Authorization": "Bearer sesame"}, timeout=60) as client,
    ):
        client.server = server
        yield client


def test_every_call_but_health_needs_the_key(strict):
    for wrong in ("", "Bearer sesam", "Basic sesame"):
        for path in ("/info", "/models", "/docs", "/openapi.json", "/metrics"):
            assert strict.get(path, headers={"Authorization": wrong}).status_code == 401
    assert strict.get("/health", headers={"Authorization": ""}).json() == {"status": "ready", "workers": 1}
    assert strict.get("/info").json()["limits"]["max_body_bytes"] == 5000


def test_other_sites_pages_are_refused(strict):
    assert strict.get("/info", headers={"Host": "elsewhere.example"}).json()["code"] == "invalid_host"
    assert strict.get("/info", headers={"Host": "localhost:1"}).status_code == 200
    foreign = strict.post("/token-vector", json=TEXT, headers={"Origin": "https://elsewhere.example"})
    assert (foreign.status_code, foreign.headers.get("access-control-allow-origin")) == (403, None)
    assert strict.post("/token-vector", json=TEXT, headers={"Origin": strict.server.url}).status_code == 200


def test_an_open_address_with_no_key_cannot_write():
    with pytest.raises(PolysemeError, match="Set POLYSEME_API_KEY"):
        check_may_write(load_settings(host="0.0.0.0"))
    check_may_write(load_settings(host="0.0.0.0", api_key="sesame"))
    check_may_write(load_settings())


def test_limits(strict):
    refusals = [
        strict.post("/token-vector", content=b" " * 5001),
        strict.post("/token-vector", content=iter([b" " * 3000] * 2)),
        strict.post("/token-vector", json={"instances": [TEXT] * 2}),
        strict.put("/models/m", json={"instances": BANKS[:5]}),
    ]
    codes = ["max_body_bytes", "max_body_bytes", "max_answer_values", "max_training_instances"]
    assert [(r.status_code, r.json()["code"]) for r in refusals] == [(413, code) for code in codes]


def test_a_full_queue_sheds_and_recovers(strict):
    head = b"POST /cluster HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer sesame\r\n"
    with ExitStack() as waiting:

        def stall_one_more():
            stalled = waiting.enter_context(socket.create_connection(("127.0.0.1", strict.base_url.port)))
            stalled.sendall(head + b"Content-Length: 9\r\n\r\n")
            response = strict.post("/token-vector", json=TEXT)
            return response.status_code == 503 and response

        assert eventually(stall_one_more).headers["retry-after"] == "1"
        assert strict.get("/health").status_code == 200
    eventually(lambda: strict.post("/token-vector", json=TEXT).is_success)


def test_a_start_that_fails_says_why_in_one_line(strict, tmp_path):
    for failed, message in [
        (run("serve", "--port", strict.base_url.port), "Choose another --host or --port"),
        (run("serve", "--port", 0, "--workers", 1, "--space", tmp_path), "matrix.h5 does not exist"),
        (run("serve", workers=0), "POLYSEME_WORKERS is 0"),
    ]:
        assert (failed.returncode, len(failed.stderr.splitlines())) == (1, 1)
        assert message in failed.stderr
