"""Draws the README's chart from the tables of docs/accuracy.md and docs/speed.md.

python benchmarks/chart.py
"""

import re
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parent.parent / "docs"

_OURS, _THEIRS = "#0b5cad", "#6b6b6b"
# A label, how its row of accuracy and its row of speed begin, and where the label lies.
_MEASURED = [
    ("Polyseme,\nwithout clues", "**`fast`**", "With `explain: false`", (0, -28)),
    ("Polyseme", "**`fast`**", "With clues and definitions", (-14, 9)),
    ("Polyseme, encoder: precise", "**`precise`**", "With `encoder: precise`", (52, 9)),
]
_PUBLISHED = ["GlossBERT", "LMMS on BERT-large", "BERT nearest neighbour"]


def figure_after(page: str, heading: str) -> float:
    """The number in the first cell of a table that follows one which begins so."""
    found = re.search(rf"\| {re.escape(heading)}[^|]*\| \**([\d.,]+)", (DOCS / page).read_text(encoding="utf-8"))
    if not found:
        raise SystemExit(f"{page} has no row for {heading}.")
    return float(found[1].replace(",", ""))


def draw() -> plt.Figure:
    figure, axes = plt.subplots(figsize=(7.6, 4), layout="constrained")
    written = {"textcoords": "offset points", "fontsize": 10}
    for label, accuracy, speed, offset in _MEASURED:
        point = figure_after("speed.md", speed), figure_after("accuracy.md", accuracy)
        (ours,) = axes.plot(*point, "o", color=_OURS, markersize=8)
        axes.annotate(label, point, offset, ha="center", color=_OURS, **written)
    for name in _PUBLISHED:
        point = figure_after("speed.md", "BERT under PyTorch"), figure_after("accuracy.md", name)
        (theirs,) = axes.plot(*point, "<", color=_THEIRS, markerfacecolor="white", markersize=8)
        axes.annotate(f"{name} (published)", point, (9, -3), color=_THEIRS, **written)
    first_sense = figure_after("accuracy.md", "WordNet's first sense")
    axes.axhline(first_sense, color=_THEIRS, linestyle=":", linewidth=1)
    axes.annotate("Always WordNet's first sense", (750, first_sense), (0, 4), color=_THEIRS, **written)
    axes.set(xscale="log", xlim=(700, 40_000), ylim=(64, 80.5))
    axes.set(xlabel="Words a second, on one core", ylabel="F1 on WordNet's senses, given the lemma")
    axes.set_xticks(ticks := [1_000, 3_000, 10_000, 30_000], [f"{tick:,}" for tick in ticks])
    axes.spines[["top", "right"]].set_visible(False)
    meanings = ["Measured: speed from raw text, over HTTP", "Published F1, at the speed of one bare pass of BERT-base"]
    axes.legend([ours, theirs], meanings, loc="lower right", bbox_to_anchor=(1, 0.1), fontsize=9)
    return figure


if __name__ == "__main__":
    with plt.rc_context({"svg.fonttype": "none", "svg.hashsalt": "", "font.family": "sans-serif"}):
        draw().savefig(DOCS / "accuracy-and-speed.svg", metadata={"Date": None, "Creator": None})
