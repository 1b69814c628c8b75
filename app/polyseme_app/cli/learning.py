"""`train` and `models`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option

from polyseme.errors import InputError, NotFoundError, PolysemeError, StorageError
from polyseme_app.cli.conflicts import Force, options_on_command_line, refuse_unused
from polyseme_app.cli.options import Backend, Clues, Encoder, Input, Json
from polyseme_app.cli.output import counted, json_lines, note, print_rows

if TYPE_CHECKING:
    from polyseme.api import Api
    from polyseme.schema.results import ModelCard


def train(
    context: Context,
    name: Annotated[str, Argument(help="What to call the model.")],
    clues: Clues,
    text: Input,
    backend: Backend,
    word: Annotated[str | None, Option("--word", "-w", help="The word meant, for lines that name none.")] = None,
    features: Annotated[str, Option(help="blend, or one of the paper's sets of features.")] = "blend",
    pooled: Annotated[bool, Option("--pooled", help="One classifier for all words, and for others too.")] = False,
    encoder: Encoder = "fast",
    add: Annotated[bool, Option("--add", help="Add to the instances of a model that exists.")] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Train a model from labelled sentences. Use it with `disambiguate --model`."""
    from polyseme.core.progress import progress_bars
    from polyseme.schema.results import Addition
    from polyseme_app.cli.model_files import stored_options

    source, api = text.open(words=[word] if word else (), labelled=True), backend.open()
    way = {"features": features, "pooled": pooled, "encoder": encoder}
    if add:
        old = api.model(name)
        differing = [option for option, value in way.items() if value != getattr(old, option)]
        differing += [
            field for field, value in clues.as_option().get("clues", {}).items() if value != getattr(old.clues, field)
        ]
        refuse_unused(context, differing, "with --add, since a model keeps the way that it was trained")
    elif not force and _exists(api, name):
        detail = f"The model {name} exists. Choose another name, add to it with --add, or replace it with --force."
        raise InputError("output_exists", detail)
    records = [record for batch in source.batches(show_progress=False) for record in batch]
    # In a file of suggestions, a label that has been cleared passes over its use.
    cleared = {at for at, record in enumerate(records) if "guess" in record.cells and not _has_label(record.instance)}
    if 0 < len(cleared) < len(records):
        note(f"Left out: {counted(len(cleared), 'suggestion')} with no label.")
        records = [record for at, record in enumerate(records) if at not in cleared]
    instances = [record.instance for record in records]
    options: dict[str, Any] = {"word": word, "on_error": "skip" if source.skip_errors else "raise"}
    if not add:
        options |= stored_options(source, records)
        options |= {option: way[option] for option in way.keys() & options_on_command_line(context)} | clues.as_option()
    try:
        with progress_bars(disable=not sys.stderr.isatty()) as bars:
            bars.add_task(f"Training on {len(instances):,} instances", total=None)
            card = (api.add_instances if add else api.train)(name, instances, **options)
    except PolysemeError as error:
        raise error if error.position is None else source.error_at_line(error.problem(), records) from None
    source.report(card.errors, records)
    if isinstance(card, Addition):
        note(f"Added {counted(card.added, 'use')}, and replaced {card.replaced:,}.")
    _show(replace(card, errors=[]), as_json)


def _has_label(instance: dict[str, Any]) -> bool:
    return any(instance.get(field) not in (None, "", []) for field in ("label", "labels"))


def _exists(api: "Api", name: str) -> bool:
    """A model that cannot be read exists too: it may be from a later release, and must not be replaced unasked."""
    try:
        api.model(name)
    except NotFoundError:
        return False
    except StorageError as error:
        return error.code in ("damaged_file", "newer_format")
    return True


def models(
    context: Context,
    backend: Backend,
    name: Annotated[str | None, Argument(help="Show this model's card. With none, list them all.")] = None,
    delete: Annotated[bool, Option("--delete", help="Delete the model that is named.")] = False,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="Write the model to this .jsonl or .csv file, which `train` turns back into it."),
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """List your models, or show, export or delete one."""
    if (delete or output) and name is None:
        raise InputError("invalid_option", f"Name the model to {'delete' if delete else 'write'}.")
    refuse_unused(context, ["delete", "as_json"] if output else ["force"], f"with{'' if output else 'out'} --output")
    api = backend.open()
    if name is None:
        listing = api.models()
        rows = [
            {"name": c.name, "words": [w.word for w in c.words], "instances": c.instances, "accuracy": c.accuracy}
            for c in listing.models
        ]
        print_rows(rows, as_json)
        for message in [problem.detail for problem in listing.errors] or ["There are no models yet."] * (not rows):
            note(message)
    elif output:
        from polyseme_app.cli.destinations import Destination
        from polyseme_app.cli.model_files import write_model

        count = write_model(api, name, Destination(output, force))
        note(f"Wrote {counted(count, 'instance')} to {output}. To make the model again: polyseme train {name} {output}")
    elif delete:
        api.delete_model(name)
    else:
        _show(api.model(name), as_json)


def _show(card: "ModelCard", as_json: bool) -> None:
    if as_json:
        sys.stdout.buffer.write(json_lines([card]))
        return
    print_rows(
        [vars(word) | {"senses": [f"{label} ({count})" for label, count in word.senses.items()]} for word in card.words]
    )
    for line in card.notes:
        note(line)
    note("Accuracy is on each sentence held out in turn, and the baseline always answers the commonest sense.")
    note(f"Tag with it: polyseme disambiguate --model {card.name} FILE -o tagged.csv")
    note(f"Find what to label next: polyseme suggest {card.name} FILE -o next.csv")
