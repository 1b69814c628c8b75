"""The command line inside the test's own process, which spares each case the loading of an engine."""

import csv
from contextlib import ExitStack, contextmanager

from polyseme_app.cli import app
from polyseme_app.cli.options import Engine
from polyseme_app.client import Client


@contextmanager
def command_line(library, folder, monkeypatch, capture):
    """Gives a function that runs a command in `folder` and returns what it printed. Errors are raised."""

    def run(*arguments):
        capture.readouterr()
        app(list(map(str, arguments)), standalone_mode=False)
        return capture.readouterr()

    with ExitStack() as clients:
        monkeypatch.chdir(folder)
        monkeypatch.setattr(
            Engine, "open", lambda self: clients.enter_context(Client(self.url)) if self.url else library
        )
        yield run


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
