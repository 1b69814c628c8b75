"""Options that several commands share, and the engine that they choose."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

if TYPE_CHECKING:
    from polyseme.api import Api


def setting(name: str, meaning: str, **more: Any) -> Any:
    return Option(help=meaning, envvar=f"POLYSEME_{name.upper()}", show_default=False, **more)


Kind = Literal["phrasal_verb", "verb_object", "compound"]
Space = Annotated[Path | None, setting("space", "A space's folder. Default: the bundled English one.")]
Parser = Annotated[str | None, setting("parser", "A spaCy pipeline's name or folder. Default: en_core_web_sm.")]
Cache = Annotated[Path | None, setting("cache", "Where downloads and unpacked files are kept.")]
Home = Annotated[Path | None, setting("home", "Where your models are kept.")]
Url = Annotated[str | None, Option(help="Use the service at this address, in place of this process.")]
Json = Annotated[bool, Option("--json", help="Print JSON Lines.")]


def open_api(url: str | None, **places: Any) -> "Api":
    if url:
        from polyseme_app.client import Client

        return Client(url)
    from polyseme import Polyseme

    return Polyseme(**places)
