"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import sys

import typer

from polyseme.errors import PolysemeError
from polyseme_app.cli import build, evaluate, idioms, service

app = typer.Typer(
    help="What a word means in its sentence.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    service.serve,
    build.build,
    build.build_wordnet,
    idioms.idioms,
    evaluate.evaluate,
    service.download,
    service.info,
):
    app.command()(command)


def main() -> None:
    try:
        app()
    except PolysemeError as error:
        sys.exit(f"Error: {error}")
