"""`cluster`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from polyseme_app.cli.conflicts import Force
from polyseme_app.cli.options import Backend, Clues, Csv, Encoder, Input, Json, Output
from polyseme_app.cli.output import counted, note

K = Annotated[str, Option("--k", "-k", help="How many clusters: a number, or auto.")]
Method = Annotated[str, Option(help="blend, token_averaging, type_averaging or local_features.")]
Plot = Annotated[Path | None, Option(help="Draw the result into this .png, .svg or .pdf file.")]


def cluster(
    word: Annotated[str, Argument(help="The word whose uses are to be found and grouped.")],
    clues: Clues,
    text: Input,
    backend: Backend,
    k: K = "auto",
    method: Method = "blend",
    encoder: Encoder = "fast",
    most: Annotated[int, Option(min=1, help="Of more uses than this, a random sample is taken.")] = 10_000,
    plot: Plot = None,
    output: Output = None,
    force: Force = False,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Group a word's uses into senses. It finds them in any text, and its -o file can go to `train`."""
    from polyseme.store.folders import cache_folder
    from polyseme_app.cli.cluster_output import print_clusters, write_concordance
    from polyseme_app.cli.excerpts import Excerpter
    from polyseme_app.cli.plot import draw_clusters
    from polyseme_app.cli.reports import checked_report
    from polyseme_app.cli.uses import sample_uses

    source = text.open(words=[word])
    report = checked_report([source], output, plot, force=force, as_json=as_json, as_csv=as_csv)
    api = backend.open()
    sample = sample_uses(api, source, word, most)
    answer = api.cluster(
        [use.instance for use in sample.uses], **cluster_options(k, method, encoder), **clues.as_option()
    )
    lacking = f" Left out: {counted(sample.without, 'line')} without it." * bool(sample.without)
    note(f"Found {counted(len(answer.clusters), 'sense')} in {sample.described(word)}.{lacking}")
    if report.has_rows:
        excerpter = Excerpter(api.info().space.language, cache_folder(backend.cache))
        write_concordance(report, sample.uses, answer, excerpter, numbered=source.name != "the sentence")
    if report.is_for_reading:
        print_clusters(answer)
    report.draw(lambda figure: draw_clusters(figure, word, answer))
    advice = f" Edit its labels to name or correct the senses, and then: polyseme train NAME {output}"
    report.note_written(advice * (report.format.style != "table"))


def cluster_options(k: str, method: str, encoder: str) -> dict[str, Any]:
    return {"k": int(k) if k.isdecimal() else k, "method": method, "encoder": encoder}
