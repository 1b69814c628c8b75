"""`idioms`."""

from typing import Annotated

from typer import Option

from polyseme_app.cli.options import Cache, Json, Kind, Parser, Space
from polyseme_app.cli.output import print_rows


def idioms(
    kind: Annotated[Kind, Option(help="Which phrases to look among.")] = "phrasal_verb",
    top: Annotated[int, Option(min=1, help="How many to list.")] = 30,
    among: Annotated[int, Option(min=1, help="How many of the commonest phrases to score.")] = 1_000,
    space: Space = None,
    parser: Parser = None,
    cache: Cache = None,
    as_json: Json = False,
) -> None:
    """List the likeliest idioms of a space's corpus, least literal first."""
    from polyseme.lexicon.lookups import likeliest_idioms
    from polyseme.limits import UNLIMITED
    from polyseme.resources import Resources

    lexicon = Resources(space=space, parser=parser, cache=cache, home=None, limits=UNLIMITED).lexicon
    found = likeliest_idioms(lexicon, kind, among)[:top]
    print_rows([{"phrase": row.phrase, "score": row.score, "frequency": row.frequency} for row in found], as_json)
