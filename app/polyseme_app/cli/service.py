"""`serve`, `download` and `info`."""

import sys
from typing import Annotated

from polyseme_app.cli.options import Backend, Cache, Home, Json, Parser, Space, setting
from polyseme_app.cli.output import json_lines, print_rows


def serve(
    host: Annotated[str | None, setting("host", "Default: 127.0.0.1.")] = None,
    port: Annotated[int | None, setting("port", "Default: 8000.")] = None,
    workers: Annotated[int | None, setting("workers", "Processes. Default: one a core, up to 8.")] = None,
    space: Space = None,
    parser: Parser = None,
    cache: Cache = None,
    home: Home = None,
    api_key: Annotated[str | None, setting("api_key", "The bearer token that calls must carry.")] = None,
    log_requests: Annotated[bool | None, setting("log_requests", "A line of JSON for every request.")] = None,
    body_timeout: Annotated[float | None, setting("body_timeout", "Seconds that an upload may stall.")] = None,
    max_worker_megabytes: Annotated[int | None, setting("max_worker_megabytes", "Before it is renewed.")] = None,
    max_body_bytes: Annotated[int | None, setting("max_body_bytes", "In one request.")] = None,
    max_text_characters: Annotated[int | None, setting("max_text_characters", "In one text.")] = None,
    max_instances: Annotated[int | None, setting("max_instances", "In one request.")] = None,
    max_training_instances: Annotated[int | None, setting("max_training_instances", "In one model.")] = None,
    max_training_bytes: Annotated[
        int | None, setting("max_training_bytes", "Of one model's features and weights.")
    ] = None,
    max_answer_values: Annotated[int | None, setting("max_answer_values", "In one answer.")] = None,
    max_waiting_requests: Annotated[int | None, setting("max_waiting_requests", "Before 503.")] = None,
) -> None:
    """Run the HTTP service."""
    flags = dict(locals())
    from polyseme_app.service import server
    from polyseme_app.settings import load_settings

    server.serve(load_settings(**flags))


def download(space: Space = None, parser: Parser = None, cache: Cache = None) -> None:
    """Fetch, derive and compile ahead of time. After this, nothing touches the network.

    It also removes the derived files that an earlier release left in the cache.
    """
    from tempfile import TemporaryDirectory

    from polyseme import Polyseme
    from polyseme.store.folders import cache_folder
    from polyseme.store.leftovers import remove_leftovers
    from polyseme_app.json_columns import load_kernel
    from polyseme_app.warm_up import warm_up

    with TemporaryDirectory() as home:
        warm_up(Polyseme(space=space, parser=parser, cache=cache, home=home))
    load_kernel()
    if freed := remove_leftovers(cache_folder(cache)):
        print(f"Removed {freed / 1e6:,.1f} MB that an earlier release had derived.")
    print(f"Ready. The cache is {cache_folder(cache)}")


def info(backend: Backend, as_json: Json = False) -> None:
    """Show the space, the models and the folders in use."""
    from polyseme.store.folders import cache_folder, home_folder

    api = backend.open()
    about = api.info()
    if as_json:
        sys.stdout.buffer.write(json_lines([about]))
        return
    facts = {
        "version": about.version,
        "parser": about.parser or "none: clues are taken by distance",
        "domains": ", ".join(about.domains),
        "space": f"{about.space.rows:,} rows by {about.space.columns:,} columns ({about.space.language}), "
        f"from {about.space.build['words']:,} words",
        "models": ", ".join(card.name for card in api.models().models) or "none",
        **({} if backend.url else {"cache": cache_folder(backend.cache), "home": home_folder(backend.home)}),
    }
    print_rows([{"what": name, "value": value} for name, value in facts.items()], as_json=False)
