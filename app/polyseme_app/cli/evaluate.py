"""`evaluate`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from typer import Argument, Option

from polyseme_app.cli.options import Cache, Json, Parser, Space, Url, open_api
from polyseme_app.cli.output import print_rows


def evaluate(
    path: Annotated[
        Path,
        Argument(
            exists=True,
            help="To disambiguate: a folder with Senseval's train.xml, test.xml and test.key. "
            "Or all-words XML, NAME.data.xml, beside NAME.gold.key.txt. "
            "To cluster: labelled JSON Lines, or one Senseval XML file.",
        ),
    ],
    features: Annotated[str, Option(help="The classifier's features.")] = "blend",
    method: Annotated[str, Option(help="The way of clustering.")] = "blend",
    k: Annotated[
        str,
        Option("--k", "-k", help="Clusters a word: a number, auto, or true for as many as it has senses."),
    ] = "true",
    shots: Annotated[int | None, Option(min=1, help="Train on at most this many instances a sense.")] = None,
    one_sense: Annotated[bool, Option("--one-sense", help="Cluster only each word's commonest sense.")] = False,
    given: Annotated[
        Literal["lemma", "span", "nothing"],
        Option(help="What all-words is told of a target: its lemma and part of speech, its span, or nothing."),
    ] = "lemma",
    keys: Annotated[Path | None, Option(help="Write the all-words answers here, for the standard scorer.")] = None,
    space: Space = None,
    parser: Parser = None,
    cache: Cache = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Measure accuracy on an evaluation set, beside its baselines."""
    from polyseme.lexicon.wordnet import WordNet
    from polyseme.store.folders import cache_folder
    from polyseme_app.evaluation import all_words
    from polyseme_app.evaluation.clustering import evaluate_clustering
    from polyseme_app.evaluation.lexical_sample import evaluate_lexical_sample

    with TemporaryDirectory() as home:
        api = open_api(url, space=space, parser=parser, cache=cache, home=home)
        if path.is_dir():
            rows = evaluate_lexical_sample(api, path, features=features, shots=shots)
        elif path.name.endswith(all_words.SUFFIX):
            rows = all_words.evaluate_all_words(api, path, WordNet(cache_folder(cache)), given=given, keys=keys)
        else:
            rows = evaluate_clustering(api, path, method=method, one_sense=one_sense, k=int(k) if k.isdecimal() else k)
    print_rows(rows, as_json)
