"""What `polyseme download` leaves in an empty cache, its compiled kernels included, and what calls then add."""

import os
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import report
from services import POLYSEME
from texts import Texts

_CALLS = (
    ["vector"],
    ["vector", "--representation", "compact"],
    ["disambiguate"],
    ["disambiguate", "--granularity", "coarse", "--no-explain"],
    ["disambiguate", "--model", "ranking", "--domain", "auto"],
    ["substitutes", "--domain", "finance"],
    ["cluster", "time"],
)


def run(texts: Texts) -> None:
    with TemporaryDirectory() as scratch:
        cache, sentences = Path(scratch, "cache"), Path(scratch, "sentences.txt")
        folders = {
            "POLYSEME_CACHE": cache,
            "NUMBA_CACHE_DIR": cache / "kernels",
            "POLYSEME_HOME": Path(scratch, "home"),
        }
        variables = os.environ | {name: str(folder) for name, folder in folders.items()}
        start = time.perf_counter()
        subprocess.run([*POLYSEME, "download"], env=variables, check=True, stdout=subprocess.DEVNULL)
        downloaded = _megabytes(cache)
        report.figure("MB after `polyseme download`", downloaded, f"in {time.perf_counter() - start:.0f} s", most=500)
        sentences.write_text("\n".join(use["text"] for use in texts.uses("time", 100)))
        for call in _CALLS:
            subprocess.run(
                [*POLYSEME, *call, sentences, "--json"], env=variables, check=True, stdout=subprocess.DEVNULL
            )
        report.figure("MB that first calls add", _megabytes(cache) - downloaded, most=5)


def _megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
