"""Every figure of docs/speed.md, or with --trials those of docs/reliability.md.

    python benchmarks CORPUS [--trials] [--only PART...]

Needs Linux, two idle cores, and the `dev` and `bench` extras. CORPUS is anything that `polyseme build` reads,
with 400,000 sentences or more. The status is 1 if a figure misses its floor.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import argparse
import sys
from importlib import import_module
from pathlib import Path

import report
from texts import Texts

_SPEED = ["parsing", "vectors", "all_words", "scaling", "learning", "footprint", "cache_size", "interfaces", "page"]
# These take an hour or more, and run only when they are named.
_LONG = ["tables"]
_TRIALS = ["limits", "overload", "kills", "soak"]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--trials", action="store_true")
    arguments.add_argument("--only", nargs="+", choices=_SPEED + _LONG + _TRIALS)
    options = arguments.parse_args()
    report.hardware()
    for name in options.only or (_TRIALS if options.trials else _SPEED):
        part = import_module(f"trials.{name}" if name in _TRIALS else name)
        print(f"\n{name}: {part.__doc__}", flush=True)
        part.run(Texts(options.corpus))
    sys.exit((report.missed and f"\nMissed: {'; '.join(report.missed)}") or 0)


if __name__ == "__main__":
    main()
