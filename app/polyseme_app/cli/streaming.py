"""`disambiguate`, `vector` and `substitutes`, which stream a file of any length."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from polyseme_app.cli.options import Csv, Domain, Engine, Input, Json, Output, Word, Workers

if TYPE_CHECKING:
    from polyseme.api import Api
    from polyseme.errors import Problem
    from polyseme_app.cli.sheets import Filled, Sheet
    from polyseme_app.cli.sources import Source

# Less than this is done before more processes would pay for their start.
_BYTES_WORTH_WORKERS = 500_000


def disambiguate(
    text: Input,
    engine: Engine,
    word: Word = None,
    model: Annotated[
        str, Option("--model", "-m", help="wordnet, ranking, or a model or dictionary of yours.")
    ] = "wordnet",
    domain: Domain = None,
    top: Annotated[int, Option(help="How many senses to list in JSON.")] = 5,
    min_probability: Annotated[float, Option(help="Under this, a word gets no sense.")] = 0,
    workers: Workers = None,
    output: Output = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Give each word its sense, with the clues."""
    options = {"model": model, "domain": domain, "top": top, "min_probability": min_probability}
    _stream("disambiguate", text, engine, word, options, workers, output, as_json, as_csv)


def vector(
    text: Input,
    engine: Engine,
    word: Word = None,
    representation: Annotated[Literal["token", "type", "compact"], Option()] = "token",
    composition: Annotated[Literal["multiply", "add"], Option()] = "multiply",
    max_path: Annotated[int, Option(help="The longest path to a clue, from 1 to 4.")] = 3,
    clue_filter: Annotated[str, Option("--filter", help="none, content, nostop, maxzero or discsubs.")] = "none",
    top: Annotated[str | None, Option(help="With maxzero or discsubs: a number of clues, or weighted.")] = None,
    normalize: Annotated[bool, Option("--normalize", help="Scale each vector to length 1.")] = False,
    workers: Workers = None,
    output: Output = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Give each word's vector in its sentence."""
    clues = {"max_path": max_path, "filter": clue_filter, "top": int(top) if top and top.isdecimal() else top}
    options = {"representation": representation, "composition": composition, "clues": clues, "normalize": normalize}
    _stream("token_vector", text, engine, word, options, workers, output, as_json, as_csv)


def substitutes(
    text: Input,
    engine: Engine,
    word: Word = None,
    top: Annotated[int, Option(help="How many to list.")] = 10,
    workers: Workers = None,
    output: Output = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List what could replace each word in its sentence."""
    _stream("substitutes", text, engine, word, {"top": top}, workers, output, as_json, as_csv)


def _stream(
    operation: str,
    text: Input,
    engine: Engine,
    words: list[str] | None,
    options: dict[str, Any],
    workers: int | None,
    output: Path | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    from polyseme_app.cli.layouts import LAYOUTS
    from polyseme_app.cli.output import note
    from polyseme_app.cli.parallel import runner
    from polyseme_app.cli.sinks import sink_for, style_of

    source, style = text.open(), style_of(output, as_json, as_csv)
    is_sentence = source.name == "the sentence"
    # A line of a file that lacks the word is no error, but a sentence that was typed is.
    options |= {"word": words[0]} if words and is_sentence and len(words) == 1 else {"words": words or None}
    found = 0
    with runner(engine, 1 if engine.url or is_sentence else workers or _workers_for(source)) as run:
        [(_, job)] = run(partial(_checked_job, operation), [options])
        with sink_for(source, output, style, LAYOUTS[operation], job) as sink:
            sheets = sink.sheets(source.batches(show_progress=output is not None or not sys.stdout.isatty()))
            for sheet, (filled, rows, errors) in run(partial(_answered, operation, options), sheets):
                source.report(errors, sheet.records)
                sink.write(sheet, filled)
                found += rows
    if output:
        note(f"Wrote {output}, from {sink.done:,} instances.")
    elif not found:
        note(f"Found nothing to answer for in {source.name}.")


def _workers_for(source: "Source") -> int:
    from polyseme_app.workers.processes import default_workers

    return default_workers() if source.path and source.path.stat().st_size > _BYTES_WORTH_WORKERS else 1


def _checked_job(operation: str, api: "Api", options: dict[str, Any]) -> tuple[Any, ...]:
    """All that decides the rows. An empty call checks the options before anything is written."""
    getattr(api, operation)([], **options)
    trained = [card for card in api.models().models if card.name == options.get("model")]
    return operation, options, api.info().space, trained


def _answered(
    operation: str, options: dict[str, Any], api: "Api", sheet: "Sheet"
) -> "tuple[Filled, int, list[Problem]]":
    answer = getattr(api, operation)([record.instance for record in sheet.records], on_error="skip", **options)
    return sheet.filled(answer.results), len(answer), answer.errors
