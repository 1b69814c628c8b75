"""Two workers against one on the command line, from its start to its end."""

import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import report
from services import CORE, OTHER_CORE, POLYSEME, pinned
from texts import Texts

_SENTENCES = 50_000


def run(texts: Texts) -> None:
    with TemporaryDirectory() as folder:
        Path(folder, "in.txt").write_text("\n".join(texts.sentences(_SENTENCES)))
        seconds = {2: 0.0, 1: 0.0}
        # In this order, so that a drift in the machine's speed cancels out.
        for workers in (2, 1, 1, 2):
            command = [*POLYSEME, "disambiguate", "in.txt", "-o", "out.jsonl", "--force", "--workers", str(workers)]
            with pinned(*[CORE, OTHER_CORE][:workers]):
                start = time.perf_counter()
                subprocess.run(command, cwd=folder, check=True, capture_output=True)
                seconds[workers] += time.perf_counter() - start
    rates = (2 * _SENTENCES / taken for taken in seconds.values())
    report.ratio(f"disambiguate, {_SENTENCES:,} sentences", *rates, "sentences/s", least=1.7)
