"""Milliseconds for each call at the median, on one core: the library, the client over HTTP, and the command line."""

import os
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import orjson
from interface_cases import Case, Cases, Input
from services import CORE, OTHER_CORE, POLYSEME, pinned, polyseme
from texts import Texts

from polyseme import Polyseme
from polyseme.api import Api
from polyseme.errors import NotFoundError
from polyseme.schema.operations import OPERATIONS
from polyseme_app.client import Client
from polyseme_app.warm_up import warm_up

_SECONDS_EACH = 0.25
_MOST_REPEATS = 20


def run(texts: Texts) -> None:
    print(f"  {'':72}{'library':>10}{'HTTP':>10}{'command':>10}")
    with TemporaryDirectory() as home, polyseme() as service, Client(service.url) as client:
        library = Polyseme(home=home)
        cases = Cases(texts, library, Path(home), service.url)
        familiar = texts.sentences(3_000)
        for api in (library, client):
            warm_up(api)
            api.disambiguate(familiar)
            cases.store(api)
        untimed = set(OPERATIONS)
        for case in cases:
            untimed.discard(case.operation)
            for at, size in enumerate(case.inputs):
                times, given = _in_process(case, size, at == 0, library, client)
                if case.command and len(case.inputs) - at <= case.commands:
                    case.prepare(library)
                    times.append(_command(case, given, Path(home)))
                cells = "".join(f"{1000 * taken:10,.1f}" if taken else " " * 10 for taken in times)
                title = case.title.replace(service.url, "URL") + f", {size.title}" * bool(size.title)
                print(f"  {title:72}{cells}", flush=True)
    if untimed:
        raise SystemExit(f"No case times {', '.join(sorted(untimed))}.")


def _in_process(case: Case, size: Input, is_first: bool, library: Api, client: Api) -> tuple[list[float | None], Any]:
    """The medians for the library and the client, on the same inputs, and one of those."""
    if not case.operation:
        return [None, None], size.fresh()
    # The first call of a kind may load something.
    skipped, taken, inputs = int(is_first), [], []
    for given, seconds in islice(_timed(case, library, CORE, iter(size.fresh, None)), _MOST_REPEATS):
        inputs.append(given)
        taken.append(seconds)
        if sum(taken[skipped:]) > _SECONDS_EACH:
            break
    over_http = [seconds for _, seconds in _timed(case, client, OTHER_CORE, inputs)]
    return [median(taken[skipped:]), median(over_http[skipped:])], inputs[0]


def _timed(case: Case, api: Api, core: int, inputs: Iterable[Any]) -> Iterator[tuple[Any, float]]:
    """A word that was drawn may be missing from WordNet or the corpus, and is then passed over."""
    for given in inputs:
        case.prepare(api)
        with suppress(NotFoundError):
            with pinned(core):
                start = time.perf_counter()
                case.call(api, given)
                seconds = time.perf_counter() - start
            yield given, seconds


def _command(case: Case, given: Any, home: Path) -> float:
    parts = given if isinstance(given, tuple) else (given,)
    arguments = [*str(case.command).split(), *[case.name] * bool(case.name)]
    arguments += (_as_argument(part, home / f"in-{at}.jsonl") for at, part in enumerate(parts))
    for name, value in case.flat_options.items():
        flag = name.replace("_", "-")
        arguments += [f"--{'' if value else 'no-'}{flag}"] if isinstance(value, bool) else [f"--{flag}", str(value)]
    arguments += ["--json"] * ("-o" not in arguments)
    # An installed package has its bytecode, and a checkout should not be charged for compiling it.
    environment = os.environ | {"POLYSEME_HOME": str(home), "PYTHONDONTWRITEBYTECODE": ""}
    with pinned(OTHER_CORE if "--url" in arguments else CORE):
        start = time.perf_counter()
        done = subprocess.run([*POLYSEME, *arguments], capture_output=True, cwd=home, env=environment)
        seconds = time.perf_counter() - start
    if done.returncode:
        raise SystemExit(f"{case.title}: {done.stderr.decode()}")
    return seconds


def _as_argument(given: str | list[Any], file: Path) -> str:
    if isinstance(given, str):
        return given
    file.write_bytes(b"\n".join(orjson.dumps({"text": one} if isinstance(one, str) else one) for one in given))
    return str(file)
