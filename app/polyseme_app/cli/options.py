"""Options that several commands share, each group declared once."""

import inspect
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from polyseme.core.garbage import loading_for_good
from polyseme.errors import InputError
from polyseme.files.records import FormatName, ReadOptions
from polyseme_app.spacy_import import import_spacy_lightly

if TYPE_CHECKING:
    from polyseme.api import Api
    from polyseme_app.cli.sources import Source


def setting(name: str, meaning: str, **more: Any) -> Any:
    """An option that can also be given as a POLYSEME_* variable."""
    return Option(help=meaning, envvar=f"POLYSEME_{name.upper()}", show_default=False, **more)


Kind = Literal["phrasal_verb", "verb_object", "compound"]
Space = Annotated[Path | None, setting("space", "A space's folder. Default: the bundled English one.")]
Parser = Annotated[str | None, setting("parser", "A spaCy pipeline's name or folder. Default: en_core_web_sm.")]
Cache = Annotated[Path | None, setting("cache", "Where downloads and unpacked files are kept.")]
Home = Annotated[Path | None, setting("home", "Where your models are kept.")]
Url = Annotated[str | None, Option(help="Use the service at this address, in place of this process.")]
Json = Annotated[bool, Option("--json", help="Print JSON Lines.")]
Csv = Annotated[bool, Option("--csv", help="Print CSV, with the input's columns kept.")]
Output = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        help="Write to this .csv, .tsv, .jsonl or .txt file (or .gz of one), .xlsx, .parquet or, for vectors, .npy.",
    ),
]
Word = Annotated[
    list[str] | None, Option("--word", "-w", help="The word meant, for lines that name none. May be repeated.")
]
Workers = Annotated[
    int | None, Option(min=1, help="Processes. Default: one a core, up to 8, for a file of over 500 kB; or else one.")
]
Encoder = Annotated[Literal["fast", "precise"], Option(help="precise is more accurate, far slower, and an extra.")]
TaggingEncoder = Annotated[
    Literal["fast", "precise", "auto"] | None,
    Option(help="precise is more accurate, far slower, and an extra. auto asks it only when fast is unsure."),
]
Explain = Annotated[bool, Option(help="Without it there are no clues, dimensions or definitions, which is quicker.")]
Domain = Annotated[str | None, Option(help="A domain, such as sport or finance.")]
Pos = Annotated[str | None, Option(help="NOUN, VERB, ADJ or ADV. Default: the word's commonest.")]


@dataclass
class Backend:
    """What answers a command: the service at `url`, or else the library in this process."""

    url: Url = None
    space: Space = None
    parser: Parser = None
    cache: Cache = None
    home: Home = None

    @property
    def locations(self) -> dict[str, Any]:
        return {"space": self.space, "parser": self.parser, "cache": self.cache, "home": self.home}

    def open(self) -> "Api":
        if self.url:
            from polyseme_app.client import Client

            return Client(self.url)
        with loading_for_good():
            from polyseme import Polyseme

            import_spacy_lightly(self.parser)
            return Polyseme(**self.locations)


@dataclass
class Input:
    """The argument and the options that say what a command reads, and how."""

    source: Annotated[str | None, Argument(help="A sentence or a file. With none, or -, standard input.")] = None
    format: Annotated[
        FormatName | None,
        Option(help="The input's format. Default: by its contents and name."),
    ] = None
    text_column: Annotated[str | None, Option(help="The heading of the sentences. Default: text or sentence.")] = None
    label_column: Annotated[str | None, Option(help="The heading of the labels. Default: label, sense or cluster.")] = (
        None
    )
    group_column: Annotated[str | None, Option(help="The heading of the groups to compare. Default: group.")] = None
    sheet: Annotated[str | None, Option(help="Of a workbook in which several have sentences.")] = None
    ignore_column: Annotated[
        list[str] | None, Option(help="A heading that means something else here, such as pos. May be repeated.")
    ] = None
    encoding: Annotated[str | None, Option(help="Of a file that is not in UTF-8, such as cp1252.")] = None
    skip_errors: Annotated[bool, Option("--skip-errors", help="Name bad lines and go on, in place of stopping.")] = (
        False
    )

    def open(self, words: Sequence[str] = (), *, labelled: bool = False) -> "Source":
        """`words` are those that the command will look for, and `labelled` says that it needs the labels."""
        from polyseme_app.cli.sources import Source

        if self.source is None and sys.stdin.isatty():
            raise InputError("no_input", "There is no input. Give a sentence or a file, or - to type sentences.")
        columns = {"text": self.text_column, "label": self.label_column, "group": self.group_column}
        named = {field: heading for field, heading in columns.items() if heading}
        options = ReadOptions(self.format, self.encoding, named, self.ignore_column or (), words, self.sheet, labelled)
        return Source(self.source, options, self.skip_errors)


@dataclass
class Clues:
    """The fields of the option `clues`, which shapes token vectors."""

    max_path: Annotated[int | None, Option(help="The longest path to a clue, from 1 to 4.")] = None
    filter: Annotated[str | None, Option(help="Of clues: none, content, nostop, maxzero or discsubs.")] = None
    top: Annotated[str | None, Option(help="With maxzero or discsubs: a number of clues, or weighted.")] = None

    def as_option(self) -> dict[str, Any]:
        """With none of them given, nothing, so that the call takes its own default."""
        fields = vars(self) | {"top": int(self.top) if self.top and self.top.isdecimal() else self.top}
        given = {name: value for name, value in fields.items() if value is not None}
        return {"clues": given} if given else {}


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Expand a command's `Backend`, `Input` or `Clues` into that class's fields, which Typer shows as options."""
    own = inspect.signature(command).parameters
    groups = {name: p.annotation for name, p in own.items() if p.annotation in (Backend, Input, Clues)}
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def run(**values: Any) -> None:
        gathered = {
            name: group(**{member: values.pop(member) for member in members[name]}) for name, group in groups.items()
        }
        command(**values, **gathered)

    # The command's own options come first in its help.
    parameters = [p for name, p in own.items() if name not in groups] + [
        p for group in members.values() for p in group.values()
    ]
    run.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in parameters])  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
