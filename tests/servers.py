"""A real service, in a process of its own on a free port of this machine."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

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
