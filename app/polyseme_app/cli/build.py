"""`build`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polyseme_app.cli.options import Cache, Parser


def build(
    corpus: Annotated[list[Path], Argument(help="UTF-8 files or folders, plain, gz, bz2 or xz; a paragraph a line.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder to write the space to.")],
    window: Annotated[int, Option(min=1, max=1000, help="Words of context on each side.")] = 10,
    rows: Annotated[int, Option(min=2, help="How many of the commonest word forms get a vector.")] = 60_000,
    columns: Annotated[int, Option(min=2, help="How many of the commonest lemmas are dimensions.")] = 2_000,
    min_count: Annotated[int, Option(min=1, help="Rarer forms get no vector.")] = 3,
    workers: Annotated[int | None, Option(min=1, help="Processes. Default: one a core.")] = None,
    compress: Annotated[bool, Option("--compress", help="Smaller files, unpacked into the cache when served.")] = False,
    parser: Parser = None,
    cache: Cache = None,
) -> None:
    """Build a semantic space from your own text. Serve it with --space."""
    from polyseme.building.build import BuildOptions, build_space

    options = BuildOptions(window=window, rows=rows, columns=columns, min_count=min_count)
    words = build_space(corpus, output, options, parser=parser, cache=cache, workers=workers, compress=compress)
    shape = f"{len(words.forms):,} rows by {min(columns, len(words.lemmas)):,} columns"
    print(f"Wrote {output}: {shape}, from {words.words:,} words.")


def build_wordnet(
    output: Annotated[Path, Option("--output", "-o", dir_okay=False, help="The file to write the model to.")],
    epochs: Annotated[int, Option(min=1)] = 5,
    hold_out: Annotated[int | None, Option(min=2, help="Keep every n-th SemCor document out, and score it.")] = None,
    leave_out: Annotated[
        Path | None,
        Option(exists=True, help="Pairs in JSON Lines, such as WiC's, whose sentences must not be trained on."),
    ] = None,
    cache: Cache = None,
) -> None:
    """Train the all-words model, `wordnet`, on SemCor and WordNet's examples."""
    from polyseme.building.allwords import Course, TrainingOptions, train_all_words
    from polyseme.senses.allwords.stored import write_trained
    from polyseme.store.folders import cache_folder
    from polyseme.store.wordnet_files import semcor_files
    from polyseme_app.evaluation.sets import paired_texts

    cache = cache_folder(cache)
    course = Course(semcor_files(cache), True, paired_texts(leave_out) if leave_out else [], cache)
    trained, scores = train_all_words(course, TrainingOptions(epochs=epochs, hold_out=hold_out))
    write_trained(output, trained)
    held_out = f" On held-out ambiguous words: {scores['accuracy']}% right." if scores else ""
    print(f"Wrote {output}, from {len(course.lessons):,} instances.{held_out}")
