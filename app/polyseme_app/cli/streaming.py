"""`disambiguate`, `vector` and `substitutes`, which stream a file of any length."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from polyseme_app.cli.options import Csv, Domain, Engine, Input, Json, Output, Word

if TYPE_CHECKING:
    from polyseme_app.cli.output import Cells
    from polyseme_app.cli.sinks import Layout

PLACE = ("word", "start", "end", "lemma", "pos")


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
    output: Output = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Give each word its sense, with the clues."""
    from polyseme_app.cli.sinks import Layout

    def cells(row: Any) -> "Cells":
        best = row.senses[0] if row.senses else None
        return {
            **vars(row),
            "probability": best and round(best.probability, 3),
            "definition": getattr(best, "definition", None),
            "clues": [clue.word for clue in row.clues],
            "answer": row.sense or f"({row.fallback or 'unsure'})",
        }

    columns = (*PLACE, "sense", "probability", "definition", "clues", "fallback")
    layout = Layout(columns, cells, ("word", "answer", "probability", "clues", "definition"))
    options = {"model": model, "domain": domain, "top": top, "min_probability": min_probability}
    _stream("disambiguate", text, engine, word, options, layout, output, as_json, as_csv)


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
    output: Output = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Give each word's vector in its sentence."""
    from polyseme_app.cli.sinks import Layout

    def cells(row: Any) -> "Cells":
        return {
            **vars(row),
            "dimensions": [dimension.lemma for dimension in row.dimensions],
            "clues": [clue.word for clue in row.clues],
            "vector": " ".join(f"{value:.5g}" for value in row.vector.tolist()),
        }

    layout = Layout(
        (*PLACE, "dimensions", "clues", "fallback", "vector"), cells, ("word", "dimensions", "clues", "fallback")
    )
    clues = {"max_path": max_path, "filter": clue_filter, "top": int(top) if top and top.isdecimal() else top}
    options = {"representation": representation, "composition": composition, "clues": clues, "normalize": normalize}
    _stream("token_vector", text, engine, word, options, layout, output, as_json, as_csv)


def substitutes(
    text: Input,
    engine: Engine,
    word: Word = None,
    top: Annotated[int, Option(help="How many to list.")] = 10,
    output: Output = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List what could replace each word in its sentence."""
    from polyseme_app.cli.sinks import Layout

    def cells(row: Any) -> "Cells":
        return {**vars(row), "substitutes": [substitute.word for substitute in row.substitutes]}

    layout = Layout((*PLACE, "substitutes", "fallback"), cells, ("word", "substitutes", "fallback"))
    _stream("substitutes", text, engine, word, {"top": top}, layout, output, as_json, as_csv)


def _stream(
    operation: str,
    text: Input,
    engine: Engine,
    words: list[str] | None,
    options: dict[str, Any],
    layout: "Layout",
    output: Path | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    from polyseme_app.cli.output import note
    from polyseme_app.cli.sinks import sink_for, style_of

    source, style = text.open(), style_of(output, as_json, as_csv)
    is_sentence = source.name == "the sentence"
    # A line of a file that lacks the word is no error, but a sentence that was typed is.
    options |= {"word": words[0]} if words and is_sentence and len(words) == 1 else {"words": words or None}
    api = engine.open()
    call = getattr(api, operation)
    # An empty call checks the options before anything is written.
    call([], **options)
    trained = [card for card in api.models().models if card.name == options.get("model")]
    with sink_for(source, output, style, layout, (operation, options, api.info().space, trained)) as sink:
        read = found = 0
        for batch in source.batches(show_progress=output is not None or not sys.stdout.isatty()):
            records, read = batch[max(sink.done - read, 0) :], read + len(batch)
            if records:
                answer = call([record.instance for record in records], on_error="skip", **options)
                source.report(answer.errors, records)
                sink.write(records, answer.results)
                found += len(answer)
    if output:
        note(f"Wrote {output}, from {read:,} instances.")
    elif not found:
        note(f"Found nothing to answer for in {source.name}.")
