"""The clients among proxies and gateways."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

from polyseme.errors import InputError, PolysemeError, UnavailableError
from polyseme_app.client import AsyncClient, Client
from servers import answering, gateway

PROBLEM = {"content-type": "application/problem+json"}
NOTHING = {"dictionaries": []}


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setitem(sys.modules, "socksio", None)


@pytest.fixture
def proxy():
    """It answers every request itself. Gives its address, and what it was asked for."""
    asked = []
    with answering(lambda request: asked.append(request.path) or httpx.Response(200, json=NOTHING)) as url:
        yield url, asked


@pytest.mark.parametrize(
    "body",
    [
        b'{"title": "Upstream is down", "status": 503, "instance": "/logs/1"}',
        b'{"type": "x", "title": "Upstream is down", "status": "503", "code": 17, "detail": null}',
        b'["Upstream is down"]',
        b"<h1>Upstream is down \xff</h1>",
    ],
)
def test_a_gateways_503_is_tried_again_and_then_quoted(monkeypatch, body):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    replies = [*[httpx.Response(503, content=body, headers=PROBLEM)] * 3, httpx.Response(200, json=NOTHING)]
    with answering(lambda _: replies.pop(0)) as url, Client(url, retries=1) as client:
        with pytest.raises(UnavailableError, match="Upstream is down"):
            client.dictionaries()
        assert client.dictionaries().dictionaries == []


@pytest.mark.parametrize(("status", "raised"), [(200, 502), (302, 302), (429, 429), (520, 520)])
@pytest.mark.parametrize("call", ["dictionary", "delete_dictionary"])
def test_any_other_foreign_answer_is_one_of_our_errors(status, raised, call):
    with (
        answering(lambda _: httpx.Response(status, html="<h1>Sign in</h1>")) as url,
        Client(url) as client,
        pytest.raises(PolysemeError, match="Sign in") as caught,
    ):
        getattr(client, call)("mice")
    assert (caught.value.problem().status, caught.value.code) == (raised, "unexpected_answer")


def test_a_path_prefix_is_kept(server):
    with gateway(server.url, "/tools") as url, Client(url) as client:
        assert client.model("bank").name == "bank"


@pytest.mark.parametrize(
    ("variable", "scheme"), [("HTTP_PROXY", "http"), ("all_proxy", "http"), ("ALL_PROXY", "socks5")]
)
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_loopback_is_direct(server, proxy, monkeypatch, variable, scheme, host):
    monkeypatch.setenv(variable, proxy[0].replace("http", scheme))
    url = server.url.replace("127.0.0.1", host)

    async def ask():
        async with AsyncClient(url) as client:
            return await client.model("bank")

    with Client(url) as client:
        assert client.model("bank") == asyncio.run(ask())
    assert proxy[1] == []


def test_any_other_host_goes_through_the_proxy(proxy, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", proxy[0])
    with Client("http://senses.invalid") as client:
        client.dictionaries()
    assert proxy[1] == ["http://senses.invalid/dictionaries"]


@pytest.mark.parametrize(("scheme", "remedy"), [("socks5", r"httpx\[socks\]"), ("socks", "socks5://HOST:PORT")])
def test_a_proxy_that_cannot_be_used_is_named(proxy, monkeypatch, scheme, remedy):
    monkeypatch.setenv("ALL_PROXY", proxy[0].replace("http://", f"{scheme}://me:hunter2@"))
    with pytest.raises(InputError, match=f"ALL_PROXY.*{remedy}.*NO_PROXY") as caught:
        Client("http://senses.invalid")
    assert "hunter2" not in caught.value.detail
    monkeypatch.setenv("NO_PROXY", "senses.invalid")
    Client("http://senses.invalid").close()


def test_the_images_health_check_is_direct(http, proxy):
    dockerfile = (Path(__file__).parents[2] / "Dockerfile").read_text()
    _, *arguments = json.loads(re.search(r"^HEALTHCHECK .*\n +CMD (.*)", dockerfile, re.MULTILINE)[1])
    variables = {"http_proxy": proxy[0], "POLYSEME_PORT": str(http.base_url.port)}
    subprocess.run([sys.executable, *arguments], env=os.environ | variables, check=True)
    assert proxy[1] == []
