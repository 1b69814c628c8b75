"""`evaluate`."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from typer import Argument, Option

from polyseme.errors import InputError
from polyseme_app.cli.options import Cache, Engine, Json, Kind, Parser, Space, Url
from polyseme_app.cli.output import print_rows

_PATHS = (
    "A folder with Senseval's train.xml, test.xml and test.key; NAME.data.xml of the unified all-words format; "
    "one Senseval XML file to cluster; or JSON Lines of labelled instances, of instances with a domain, "
    "of pairs of uses, of instances with gold substitutes, of rated phrases or of rated word pairs."
)


def evaluate(
    paths: Annotated[list[Path], Argument(exists=True, help=_PATHS)],
    features: Annotated[str, Option(help="Lexical sample: the classifier's features.")] = "blend",
    shots: Annotated[int | None, Option(min=1, help="Lexical sample: at most this many instances a sense.")] = None,
    paper: Annotated[bool, Option("--paper", help="Lexical sample: the tables of Akkaya et al. (2012).")] = False,
    method: Annotated[str, Option(help="Clustering: the method.")] = "blend",
    k: Annotated[str, Option("--k", "-k", help="Clustering: a number, auto, or true for the true number.")] = "true",
    one_sense: Annotated[bool, Option("--one-sense", help="Clustering: only each word's commonest sense.")] = False,
    model: Annotated[str, Option(help="All words: wordnet or ranking.")] = "wordnet",
    given: Annotated[
        Literal["lemma", "span", "nothing"],
        Option(help="All words: tell the model each target's lemma and part of speech, its span, or nothing."),
    ] = "lemma",
    keys: Annotated[Path | None, Option(help="All words: write the answers here, for the standard scorer.")] = None,
    measure: Annotated[str, Option(help="Domains: the measure that ranks senses.")] = "distributional_lesk",
    kind: Annotated[Kind | None, Option(help="Rated phrases: what they are.")] = None,
    space: Space = None,
    parser: Parser = None,
    cache: Cache = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Measure accuracy on evaluation sets."""
    from polyseme.lexicon.wordnet import WordNet
    from polyseme.limits import UNLIMITED
    from polyseme.resources import Resources
    from polyseme.store.folders import BUNDLED, cache_folder
    from polyseme.store.space import Space as StoredSpace
    from polyseme_app.evaluation import all_words, clustering, domains, in_context, lexical_sample, ratings, sets
    from polyseme_app.evaluation.paper import paper_tables

    cache = cache_folder(cache)

    def tables(home: str) -> Iterator[list[dict[str, Any]]]:
        if paper:
            yield from paper_tables(
                Resources(space=space, parser=parser, cache=cache, home=home, limits=UNLIMITED), paths
            )
            return
        api = Engine(url, space, parser, cache, Path(home)).open()
        for path in paths:
            items = [{}] if path.is_dir() or path.suffix.lower() == ".xml" else sets.read_json_lines(path)
            if path.is_dir():
                yield lexical_sample.evaluate_lexical_sample(api, path, features=features, shots=shots)
            elif path.name.endswith(all_words.SUFFIX):
                yield all_words.evaluate_all_words(api, path, WordNet(cache), given=given, keys=keys, model=model)
            elif sets.all_have(path, items, "phrase", "rating"):
                if kind is None:
                    raise InputError("invalid_option", f"{path} holds phrases. Say which --kind they are.")
                yield ratings.evaluate_phrases(api, items, kind)
            elif sets.all_have(path, items, "a", "b", "same"):
                yield in_context.evaluate_pairs(api, items)
            elif sets.all_have(path, items, "gold", "candidates"):
                yield in_context.evaluate_substitutes(api, items)
            elif sets.all_have(path, items, "a", "b", "rating"):
                yield ratings.evaluate_word_pairs(StoredSpace(space or BUNDLED, cache), items)
            elif sets.all_have(path, items, "domain", "text", "lemma", "pos", "labels"):
                yield domains.evaluate_domains(api, items, WordNet(cache), measure=measure)
            else:
                clusters = int(k) if k.isdecimal() else k
                yield clustering.evaluate_clustering(api, path, method=method, one_sense=one_sense, k=clusters)

    # Models that an evaluation trains must not land among the user's own.
    with TemporaryDirectory() as home:
        for rows in tables(home):
            print_rows(rows, as_json)
