"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import sys
from typing import Annotated

import typer

from polyseme.core.garbage import collect_seldom
from polyseme.errors import PolysemeError
from polyseme_app.cli import (
    build,
    build_names,
    clustering,
    compare,
    dictionary,
    evaluate,
    learning,
    lookups,
    service,
    streaming,
    suggest,
)
from polyseme_app.cli.conflicts import Command
from polyseme_app.cli.options import with_option_groups
from polyseme_app.cli.output import note, printable

app = typer.Typer(
    help="What a word means in its sentence.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    streaming.disambiguate,
    clustering.cluster,
    compare.compare,
    learning.train,
    learning.models,
    suggest.suggest,
    dictionary.dictionary,
    streaming.vector,
    streaming.substitutes,
    lookups.similarity,
    lookups.thesaurus,
    lookups.senses,
    lookups.collocations,
    lookups.domain,
    lookups.preferences,
    lookups.compositionality,
    lookups.idioms,
    service.serve,
    build.build,
    build.build_wordnet,
    build_names.build_names,
    build.fit,
    evaluate.evaluate,
    service.download,
    service.info,
):
    app.command(cls=Command)(with_option_groups(command))


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"polyseme {version('polyseme')}")
        raise typer.Exit


@app.callback()
def _common_options(
    version: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)] = False,
) -> None:
    pass


def main() -> None:
    """Every error is one line, and a status other than 0."""
    collect_seldom()
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="polyseme", standalone_mode=False))
    except PolysemeError as error:
        sys.exit(f"Error: {printable(error)}")
    except OSError as error:
        # Python would try again at exit to write what it could not.
        sys.stdout = None
        place = f": {error.filename}" if error.filename else ""
        sys.exit(printable(f"Error: {error.strerror or error}{place}."))
    except typer.Abort:
        sys.exit("Error: Stopped.")
    except Exception as error:
        # Typer does not export the class of its usage errors.
        if not hasattr(error, "format_message"):
            raise
        message = " ".join(error.format_message().split())
        note(f"Error: {message}{'.' * (not message.endswith(('.', '?', ')')))} See --help.")
        sys.exit(2)
