import socket
from contextlib import ExitStack

import httpx
import pytest

from polyseme import Polyseme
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
        for path in ("/info", "/models", "/metrics", "/page/%2e%2e/info"):
            assert strict.get(path, headers={"Authorization": wrong}).status_code == 401
    assert strict.get("/health", headers={"Authorization": ""}).json() == {"status": "ready", "workers": 1}
    assert strict.get("/info").json()["limits"]["max_body_bytes"] == 5000


def test_other_sites_pages_are_refused(strict):
    assert strict.get("/info", headers={"Host": "elsewhere.example"}).json()["code"] == "invalid_host"
    assert strict.get("/info", headers={"Host": "localhost:1"}).status_code == 200
    foreign = strict.post("/token-vector", json=TEXT, headers={"Origin": "https://elsewhere.example"})
    assert (foreign.status_code, foreign.headers.get("access-control-allow-origin")) == (403, None)
    assert strict.post("/token-vector", json=TEXT, headers={"Origin": strict.server.url}).status_code == 200
    for site, status in (("same-origin", 200), ("same-site", 403), ("cross-site", 403)):
        headers = {"Origin": "https://proxy.example", "Sec-Fetch-Site": site}
        assert strict.post("/token-vector", json=TEXT, headers=headers).status_code == status


def test_an_open_address_with_no_key_neither_changes_nor_shows_what_is_stored(toy_space, tmp_path):
    library = Polyseme(space=toy_space, home=tmp_path)
    library.train("m", [{"text": "A secret mouse.", "word": "mouse", "label": "pet"}])
    library.put_dictionary("d", [{"lemma": "mouse", "label": "pet", "definition": "a secret"}])
    with (
        serving(workers=1, host="0.0.0.0", space=toy_space, home=tmp_path) as server,
        httpx.Client(base_url=server.url, timeout=60) as client,
    ):
        for method, path, body, status in [
            ("GET", "/models/m/instances", None, 403),
            ("GET", "/dictionaries/d", None, 403),
            ("GET", "/senses/mouse?dictionary=d", None, 403),
            ("POST", "/disambiguate", TEXT | {"model": "d"}, 403),
            ("PUT", "/models/m", {"instances": BANKS}, 403),
            ("POST", "/models/m/instances", {"instances": BANKS}, 403),
            ("DELETE", "/dictionaries/d", None, 403),
            ("POST", "/disambiguate", TEXT | {"model": "m"}, 200),
            *(("GET", path, None, 200) for path in ("/models", "/models/m", "/dictionaries", "/info")),
        ]:
            response = client.request(method, path, json=body)
            assert response.status_code == status, path
            assert "secret" not in response.text
            assert ("Set POLYSEME_API_KEY" in response.text) == (status == 403)


@pytest.mark.parametrize("flags", [{}, {"host": "::1"}, {"host": "0.0.0.0", "api_key": "sesame"}])
def test_loopback_or_a_key_keeps_a_service_private(flags):
    assert not load_settings(**flags).is_public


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
