"""Two workers against one on the command line, from its start to its end."""

import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import report
from services import CORE, OTHER_CORE, POLYSEME, pinned
from texts import Texts

_SENTENCES = 60_000


def run(texts: Texts) -> None:
    with TemporaryDirectory() as folder:
        Path(folder, "in.txt").write_text("\n".join(texts.sentences(_SENTENCES)))
        rates = []
        for cores in ([CORE, OTHER_CORE], [CORE]):
            command = [*POLYSEME, "disambiguate", "in.txt", "-o", "out.jsonl", "--workers", str(len(cores))]
            with pinned(*cores):
                start = time.perf_counter()
                subprocess.run(command, cwd=folder, check=True, capture_output=True)
                rates.append(_SENTENCES / (time.perf_counter() - start))
    report.ratio(f"disambiguate, {_SENTENCES:,} sentences", *rates, "sentences/s", least=1.7)
