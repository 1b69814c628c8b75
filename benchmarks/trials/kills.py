"""SIGKILL in the middle of writing a model, a hundred times."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import report
from services import CORE, POLYSEME, serving
from texts import Texts

from polyseme import PolysemeError
from polyseme_app.client import Client

_KILLS = 100


def run(texts: Texts) -> None:
    uses, chance, outcomes = texts.uses("times?", 60), random.Random(0), Counter[str]()
    with (
        TemporaryDirectory() as home,
        serving([*POLYSEME, "serve", "--workers", "1", "--home", home, "--port"], CORE) as service,
        Client(service.url, retries=0) as writer,
        Client(service.url) as reader,
        ThreadPoolExecutor(1) as background,
    ):
        draft = Path(home, "models", ".m.h5.draft")

        def labelled(version: int) -> list[dict[str, object]]:
            return [use | {"label": f"{version}:{use['label']}"} for use in uses]

        def stored_versions() -> set[int]:
            """By the card, the instances and the weights."""
            labels = [label for word in reader.model("m").words for label in word.senses]
            labels += [instance.labels[0] for instance in reader.instances("m").instances]
            labels += [str(row.sense) for row in reader.disambiguate(uses, model="m")]
            return {int(label.partition(":")[0]) for label in labels}

        writer.train("m", labelled(version := 0))
        current = {version}
        while outcomes.total() < _KILLS:
            workers = service.workers()
            draft.unlink(missing_ok=True)
            writing = background.submit(writer.train, "m", labelled(version := version + 1))
            while not (draft.exists() or writing.done()):
                time.sleep(0.0001)
            time.sleep(chance.uniform(0, 0.005))
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
            was_cut_short = isinstance(writing.exception(), PolysemeError)
            before, current = current, stored_versions()
            if current != {version} and not (was_cut_short and current == before):
                outcomes["lost or mixed"] += 1
            elif was_cut_short:
                outcomes["the new model" if current == {version} else "the old model"] += 1
    report.figure("models lost or half-written", outcomes["lost or mixed"], str(dict(outcomes)), most=0)
