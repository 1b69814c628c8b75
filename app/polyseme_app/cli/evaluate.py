"""`evaluate`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from polyseme_app.cli.options import Cache, Json, Parser, Space, Url, open_api
from polyseme_app.cli.output import print_rows


def evaluate(
    path: Annotated[
        Path,
        Argument(
            exists=True,
            help="To disambiguate: a folder with Senseval's train.xml, test.xml and test.key. "
            "To cluster: labelled JSON Lines, or one Senseval XML file.",
        ),
    ],
    features: Annotated[str, Option(help="The classifier's features.")] = "blend",
    method: Annotated[str, Option(help="The way of clustering.")] = "blend",
    k: Annotated[
        str,
        Option("--k", "-k", help="Clusters a word: a number, auto, or true for as many as it has senses."),
    ] = "true",
    space: Space = None,
    parser: Parser = None,
    cache: Cache = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Measure accuracy on an evaluation set, beside its baselines."""
    from polyseme_app.evaluation.clustering import evaluate_clustering
    from polyseme_app.evaluation.lexical_sample import evaluate_lexical_sample

    with TemporaryDirectory() as home:
        api = open_api(url, space=space, parser=parser, cache=cache, home=home)
        if path.is_dir():
            rows = evaluate_lexical_sample(api, path, features=features)
        else:
            rows = evaluate_clustering(api, path, method=method, k=int(k) if k.isdecimal() else k)
    print_rows(rows, as_json)
