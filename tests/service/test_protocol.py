"""What other people's HTTP clients send."""

import gzip
import json
import re
import shutil
import socket
import subprocess
import zlib

import pytest

BODY = b'{"text": "A bank.", "word": "bank"}'
SIZED = b"Content-Length: %d\r\n\r\n%s" % (len(BODY), BODY)
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (len(BODY), BODY)
FIND = b"POST /find HTTP/1.1\r\nHost: localhost\r\n"


def statuses(http, *pieces):
    """Of all the answers on one connection, which the last request must close."""
    with socket.create_connection(("127.0.0.1", http.base_url.port), 60) as caller, caller.makefile("rb") as answers:
        caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for piece in pieces:
            caller.sendall(piece)
        return [int(status) for status in re.findall(rb"HTTP/1\.1 (\d+)", answers.read())]


@pytest.mark.skipif(shutil.which("curl") is None, reason="curl is not installed.")
@pytest.mark.parametrize(
    "flags",
    [[], ["-H", "Transfer-Encoding: chunked"], ["-H", "Expect: 100-continue"]],
    ids=["plain", "chunks", "expect"],
)
@pytest.mark.parametrize("count", [1, 9_000])
def test_curl_offers_http2_and_is_answered_over_http1(server, flags, count):
    body = json.dumps({"instances": ["Nothing here."] * (count - 1) + ["A bank."], "words": ["bank"]})
    command = ["curl", "-sv", "--noproxy", "*", "--http2", *flags, "--data-binary", "@-", f"{server.url}/find"]
    done = subprocess.run(command, input=body, capture_output=True, text=True, check=True)
    assert "> Upgrade: h2c" in done.stderr
    assert "< HTTP/1.1 200" in done.stderr
    assert [row["instance"] for row in json.loads(done.stdout)["results"]] == [count - 1]


@pytest.mark.parametrize("protocol", [b"h2c", b"websocket", b"TLS/1.2, HTTP/3"])
@pytest.mark.parametrize("body", [SIZED, CHUNKED], ids=["sized", "chunked"])
@pytest.mark.parametrize("step", [7, 10_000])
def test_every_upgrade_is_declined_and_the_connection_goes_on(http, protocol, body, step):
    offer = b"Upgrade: %s\r\nConnection: Upgrade" % protocol
    health = b"GET /health HTTP/1.1\r\nHost: localhost\r\n%s\r\n\r\n" % offer
    sent = FIND + offer + b"\r\n" + body + health + FIND + body + FIND + offer + b", close\r\n" + body
    assert statuses(http, *(sent[at : at + step] for at in range(0, len(sent), step))) == [200] * 4


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"CONNECT /find HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n", 405),
        (FIND + b"Connection: upgrade\r\nUpgrade: h2c\r\nTransfer-Encoding: chunked\r\n\r\nnonsense\r\n", 400),
        (FIND + b"Connection: close\r\n" + CHUNKED.replace(b"chunked", b"gzip, chunked"), 415),
        (FIND + b"Connection: close\r\nContent-Encoding: Identity\r\n" + SIZED, 200),
    ],
)
def test_odd_requests(http, sent, status):
    assert statuses(http, sent) == [status]


@pytest.mark.parametrize(
    ("coding", "body"),
    [("gzip", gzip.compress(BODY)), ("deflate", zlib.compress(BODY)), ("identity, BR", BODY), ("zstd", BODY)],
    ids=["gzip", "deflate", "br", "zstd"],
)
def test_an_encoded_body_gets_415(http, coding, body):
    response = http.post("/find", content=body, headers={"Content-Encoding": coding})
    assert (response.status_code, response.headers["accept-encoding"]) == (415, "identity")
    assert coding in response.json()["detail"]
