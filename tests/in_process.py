"""The command line inside the test's own process, which spares each case the loading of an engine."""

import csv
import io
import sys
from contextlib import ExitStack, contextmanager
from subprocess import CompletedProcess

import pytest

from polyseme_app import cli
from polyseme_app.cli.options import Backend
from polyseme_app.client import Client


@contextmanager
def _commands_using(library, folder, monkeypatch):
    with ExitStack() as clients:
        monkeypatch.chdir(folder)
        monkeypatch.setattr(
            Backend, "open", lambda self: clients.enter_context(Client(self.url)) if self.url else library
        )
        yield


@contextmanager
def command_line(library, folder, monkeypatch, capture):
    """Gives a function that runs a command in `folder` and returns what it printed. Errors are raised."""

    def run(*arguments):
        capture.readouterr()
        cli.app(list(map(str, arguments)), standalone_mode=False)
        return capture.readouterr()

    with _commands_using(library, folder, monkeypatch):
        yield run


def run_main(library, folder, *arguments, input=""):
    """Runs a command through `main`, and gives the status and the output that a process would."""
    stdin, stdout, stderr = (
        io.TextIOWrapper(io.BufferedReader(io.BytesIO(input.encode()))),
        *(io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2)),
    )
    with pytest.MonkeyPatch.context() as patch, _commands_using(library, folder, patch):
        argv = ["polyseme", *map(str, arguments)]
        for name, value in {"argv": argv, "stdin": stdin, "stdout": stdout, "stderr": stderr}.items():
            patch.setattr(sys, name, value)
        patch.setattr(cli, "collect_seldom", lambda: None)
        with pytest.raises(SystemExit) as ended:
            cli.main()
    if isinstance(status := ended.value.code or 0, str):
        print(status, file=stderr)
        status = 1
    return CompletedProcess(argv, status, stdout.buffer.getvalue().decode(), stderr.buffer.getvalue().decode())


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
