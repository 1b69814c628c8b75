"""A real service, in a process of its own on a free port of this machine."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import httpx
import psutil

POLYSEME = [sys.executable, "-m", "polyseme_app"]


def environment(**settings):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("POLYSEME_") or k == "POLYSEME_CACHE"}
    inherited["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{inherited['PATH']}"
    return inherited | {f"POLYSEME_{name.upper()}": str(value) for name, value in settings.items()}


def run(*arguments, input=None, cwd=None, **settings):
    command = [*POLYSEME, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, input=input, cwd=cwd, env=environment(**settings))


@dataclass
class Server:
    url: str
    process: subprocess.Popen

    def workers(self):
        """With the spare. Their parent is the process that they were forked from."""
        return grandchildren(self.process.pid)


def grandchildren(pid):
    return [grandchild for child in psutil.Process(pid).children() for grandchild in child.children()]


def eventually(condition):
    for _ in range(1200):
        if outcome := condition():
            return outcome
        time.sleep(0.1)
    raise AssertionError("It never happened.")


@contextmanager
def serving(*flags, **settings):
    command = [*POLYSEME, "serve", "--port", "0", *map(str, flags)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment(**settings)) as process:
        try:
            said = []
            for line in process.stderr:
                said.append(line)
                if ready := re.search(r"ready at \S+:(\d+)", line):
                    break
            else:
                raise AssertionError(f"The service did not start: {''.join(said)}")
            yield Server(f"http://127.0.0.1:{ready[1]}", process)
        finally:
            process.terminate()


@contextmanager
def answering(reply):
    """The address of a stand-in server. `reply` takes a request's handler, and gives an `httpx.Response`."""

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            response = reply(self)
            self.send_response(response.status_code)
            for header in response.headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(response.content)

        do_GET = do_POST = do_DELETE = answer  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def gateway(service, prefix):
    """A reverse proxy that strips a prefix and rewrites the Host, as nginx does. Gives the service's new address."""

    def forward(request):
        if not request.path.startswith(f"{prefix}/"):
            return httpx.Response(404)
        body = request.rfile.read(int(request.headers.get("content-length", 0)))
        headers = {name: value for name, value in request.headers.items() if name.lower() != "host"}
        return client.request(request.command, request.path.removeprefix(prefix), content=body, headers=headers)

    with httpx.Client(base_url=service, timeout=120, trust_env=False) as client, answering(forward) as url:
        yield url + prefix
