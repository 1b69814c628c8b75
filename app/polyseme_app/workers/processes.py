"""Making worker processes.

On Linux, one process loads an engine and every worker is a fork of it. So a worker starts in
milliseconds, and shares all that was loaded. Elsewhere forking is unsafe, and each loads its own.
"""

import json
import multiprocessing
import os
import re
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from polyseme.errors import PolysemeError

if TYPE_CHECKING:
    from multiprocessing.context import SpawnContext

    from polyseme.engine.engine import Engine

SETUP = "_POLYSEME_WORKER_SETUP"
"""The variable that says what to load, since a fork server takes no arguments."""

_PRECISE_ENCODER_MEGABYTES = 900
_LOADER = "polyseme_app.workers.preload"
_MOST_BY_DEFAULT = 8
# Processes scale better than threads here, so each keeps its arithmetic to one.
_ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# glibc would otherwise keep for good what one large request had needed.
_MALLOC_TRIMMING = {"MALLOC_MMAP_THRESHOLD_": str(6 << 20), "MALLOC_TRIM_THRESHOLD_": str(32 << 20)}


def default_workers() -> int:
    # joblib's count honours affinity and a container's CPU limit.
    from joblib import cpu_count

    return min(int(cpu_count()), _MOST_BY_DEFAULT)


def private_megabytes(pid: int | None) -> float:
    """The memory that is a process's own. It is 0 off Linux, where a worker is too slow to start to be renewed."""
    with suppress(OSError):
        # Renewing a worker for holding the precise encoder would only make it load that again.
        if b"libtorch" in Path(f"/proc/{pid}/maps").read_bytes():
            return megabytes_of(pid, "Private_Dirty") - _PRECISE_ENCODER_MEGABYTES
    return megabytes_of(pid, "Private_Dirty")


def megabytes_of(pid: int | None, kind: str) -> float:
    """One of Linux's totals of a process's memory, or 0 if the process has gone."""
    with suppress(OSError, IndexError):
        return int(re.findall(rf"\b{kind}: *(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[0]) * 1024 / 1e6
    return 0


def worker_context(
    locations: dict[str, Any], limits: dict[str, int], *, warm_up: bool, is_public: bool = False
) -> "SpawnContext":
    """A maker of processes in which `worker_engine` works."""
    setup = json.dumps(
        {"locations": locations, "limits": limits, "warm_up": warm_up, "is_public": is_public}, default=str
    )
    # PYTHONSAFEPATH keeps the working folder, which may hold anything, off the import path.
    os.environ.update(_ONE_THREAD | _MALLOC_TRIMMING | {"PYTHONSAFEPATH": "1", SETUP: setup})
    context = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
    context.set_forkserver_preload([_LOADER])
    return cast("SpawnContext", context)


def worker_engine() -> "Engine":
    """This worker's engine, or else the error that kept it from loading."""
    engine: Engine | PolysemeError = import_module(_LOADER).ENGINE
    if isinstance(engine, PolysemeError):
        raise engine
    return engine
