"""`disambiguate`, `vector` and `substitutes`, which stream a file of any length."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Context, Option

from polyseme.errors import InputError
from polyseme_app.cli.conflicts import Force, refuse_unused
from polyseme_app.cli.options import (
    Backend,
    Clues,
    Csv,
    Domain,
    Encoder,
    Explain,
    Input,
    Json,
    Output,
    TaggingEncoder,
    Word,
    Workers,
)

if TYPE_CHECKING:
    from polyseme.api import Api
    from polyseme.errors import Problem
    from polyseme_app.cli.rendering import OutputBatch, Rendered
    from polyseme_app.cli.sources import Source

# A smaller file is finished before worker processes would repay their start-up time.
_BYTES_WORTH_WORKERS = 500_000


def disambiguate(
    context: Context,
    text: Input,
    backend: Backend,
    word: Word = None,
    model: Annotated[
        str, Option("--model", "-m", help="wordnet, ranking, or a model or dictionary of yours.")
    ] = "wordnet",
    domain: Domain = None,
    top: Annotated[int, Option(help="How many senses to list in JSON.")] = 5,
    min_probability: Annotated[float, Option(help="Under this, a word gets no sense.")] = 0,
    granularity: Annotated[Literal["fine", "coarse"], Option(help="coarse groups WordNet's senses.")] = "fine",
    supplement: Annotated[
        bool, Option(help="Without it there is WordNet 3.0 alone, and none of today's senses.")
    ] = True,
    max_novelty: Annotated[float, Option(help="With a model of yours: over this, a word gets no sense.")] = 1,
    encoder: TaggingEncoder = None,
    explain: Explain = True,
    workers: Workers = None,
    output: Output = None,
    force: Force = False,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Give each word its sense, with the clues."""
    options = {"model": model, "domain": domain, "top": top, "min_probability": min_probability}
    options |= {"granularity": granularity, "supplement": supplement}
    options |= {"max_novelty": max_novelty, "encoder": encoder, "explain": explain}
    _stream("disambiguate", context, text, backend, word, options, workers, output, force, as_json, as_csv)


def vector(
    context: Context,
    clues: Clues,
    text: Input,
    backend: Backend,
    word: Word = None,
    representation: Annotated[Literal["token", "type", "compact"], Option()] = "token",
    composition: Annotated[Literal["multiply", "add"], Option()] = "multiply",
    dimensions: Annotated[int, Option(help="How many of the strongest to name.")] = 10,
    normalize: Annotated[bool, Option("--normalize", help="Scale each vector to length 1.")] = False,
    encoder: Encoder = "fast",
    explain: Explain = True,
    workers: Workers = None,
    output: Output = None,
    force: Force = False,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Give each word's vector in its sentence."""
    options = {"representation": representation, "composition": composition, **clues.as_option()}
    options |= {"dimensions": dimensions, "normalize": normalize}
    options |= {"encoder": encoder, "explain": explain}
    _stream("token_vector", context, text, backend, word, options, workers, output, force, as_json, as_csv)


def substitutes(
    context: Context,
    text: Input,
    backend: Backend,
    word: Word = None,
    top: Annotated[int, Option(help="How many to list.")] = 10,
    domain: Domain = None,
    encoder: Encoder = "fast",
    workers: Workers = None,
    output: Output = None,
    force: Force = False,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List what could replace each word in its sentence."""
    options = {"top": top, "domain": domain, "encoder": encoder}
    _stream("substitutes", context, text, backend, word, options, workers, output, force, as_json, as_csv)


def _stream(
    operation: str,
    context: Context,
    text: Input,
    backend: Backend,
    words: list[str] | None,
    options: dict[str, Any],
    workers: int | None,
    path: Path | None,
    force: bool,
    as_json: bool,
    as_csv: bool,
) -> None:
    from polyseme.store.folders import cache_folder
    from polyseme_app.cli.destinations import Destination
    from polyseme_app.cli.excerpts import Excerpter
    from polyseme_app.cli.formats import format_of
    from polyseme_app.cli.layouts import layout_of
    from polyseme_app.cli.output import note
    from polyseme_app.cli.parallel import runner
    from polyseme_app.cli.sinks import inputs_of, signature_of, sink_for

    source, output = text.open(words=words or ()), Destination(path, force) if path else None
    format = format_of(output, as_json, as_csv, has_vectors=operation == "token_vector")
    if operation == "disambiguate" and format.style != "json":
        refuse_unused(context, ["top"], "without --json, since only JSON lists more than one sense")
    index = output and format.index_of(output)
    for destination in filter(None, (output, index)):
        destination.check(inputs_of(source))
    to_file, is_sentence = output is not None and not output.is_stream, source.name == "the sentence"
    # A line of a file that lacks the word is no error, but a sentence that was typed is.
    options |= {"word": words[0]} if words and is_sentence and len(words) == 1 else {"words": words or None}
    found = 0
    with runner(backend, 1 if backend.url or is_sentence else workers or _workers_for(source)) as run:
        [(_, (language, versions))] = run(partial(_language_and_versions, operation), [options])
        signature = signature_of(source, (operation, options, format.style, versions)) if to_file else None
        with sink_for(output, format, signature) as sink:
            inputs = source.batches(show_progress=not sink.stream.isatty())
            excerpter = Excerpter(language, cache_folder(backend.cache))
            batches = sink.batches(inputs, layout_of(operation, options), excerpter, numbered=not is_sentence)
            for batch, (rendered, rows, errors) in run(partial(_answer_and_render, operation, options), batches):
                source.report(errors, batch.records)
                sink.write(batch, rendered)
                found += rows
            if to_file and next(run(partial(_language_and_versions, operation), [options]))[1] != (language, versions):
                detail = "The model, a domain or the service changed during the run, so its rows would be a mixture."
                raise InputError("model_changed", f"{detail} Run it again.")
    if to_file:
        note(f"Wrote {path}, from {sink.checkpoint.done:,} instances.")
        if index:
            note(f"Wrote {index.path}, which has a line for each vector.")
    elif not found:
        note(f"Found nothing to answer for in {source.place}.")


def _workers_for(source: "Source") -> int:
    from polyseme_app.workers.processes import default_workers

    return default_workers() if source.path and source.path.stat().st_size > _BYTES_WORTH_WORKERS else 1


def _language_and_versions(operation: str, api: "Api", options: dict[str, Any]) -> tuple[str, object]:
    """The space's language, and the versions of all that decides the rows besides the options."""
    # An empty call refuses bad options before any output is opened.
    getattr(api, operation)([], **options)
    info, domain = api.info(), (options.get("domain") or "general").lower()
    used = (
        "parser",
        "constants",
        "model/wordnet",
        f"model/{options.get('model')}",
        "domain/general",
        f"domain/{domain}",
    )
    fingerprints = {
        name: fingerprint
        for name, fingerprint in info.fingerprints.items()
        if name in used or (domain == "auto" and name.startswith("domain/"))
    }
    return info.space.language, (info.version, info.space.fingerprint, info.compact_fingerprint, fingerprints)


def _answer_and_render(
    operation: str, options: dict[str, Any], api: "Api", batch: "OutputBatch"
) -> "tuple[Rendered, int, list[Problem]]":
    answer = getattr(api, operation)([record.instance for record in batch.records], on_error="skip", **options)
    return batch.render(answer.results), len(answer), answer.errors
