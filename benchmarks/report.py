"""Printing figures, each beside what it must reach."""

import os
import platform
import re
from pathlib import Path

missed: list[str] = []


def hardware() -> None:
    import numpy as np
    from threadpoolctl import threadpool_info

    processor = re.search(r"model name\s*: (.*)|$", Path("/proc/cpuinfo").read_text())
    kernels = ", ".join(f"{blas['internal_api']} for {blas.get('architecture')}" for blas in threadpool_info())
    print(f"{processor and processor[1]}, {len(os.sched_getaffinity(0))} cores", end="; ")
    print(f"Python {platform.python_version()}; NumPy {np.__version__} with {kernels}")


def figure(title: str, value: float, detail: str = "", *, least: float = 0, most: float = float("inf")) -> None:
    bound = f"at least {least:g}" if least else f"at most {most:g}" if most < float("inf") else ""
    if not least <= value <= most:
        missed.append(title)
        bound = f"MISSED: {bound}"
    print(f"  {title:52}{value:10,.{2 if value < 100 else 0}f}  {bound:22}{detail}", flush=True)


def ratio(title: str, ours: float, theirs: float, unit: str, **bounds: float) -> None:
    digits = 2 if theirs < 100 else 0
    figure(title, ours / theirs, f"{ours:,.{digits}f} against {theirs:,.{digits}f} {unit}", **bounds)
