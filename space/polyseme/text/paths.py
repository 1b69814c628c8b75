"""The paths that lead from a target to its clues, through collapsed dependencies."""

from dataclasses import dataclass

import numpy as np

from polyseme.core.arrays import Ints, Mask, distinct, group_bounds, owners
from polyseme.core.kernels import kernel
from polyseme.text.collapsing import Collapser
from polyseme.text.parse import Parse
from polyseme.text.word_cache import keep_earliest

LONGEST_PATH = 4

_SPELLINGS_KEPT = 30_000
_spellings: dict[int, str] = {}
"""Of paths, by their hashes."""


@dataclass(frozen=True)
class Paths:
    """An entry for each word within reach of each target, nearest first. `bounds` has each target's range.

    An entry is a path of `length` steps from `target` to `token`, and `via` is the entry of that path less its
    last step, or -1. The last step follows the arc between the token `edge` and its head: upwards if it
    `climbs`, and otherwise downwards.
    """

    bounds: Ints
    target: Ints
    token: Ints
    length: Ints
    via: Ints
    edge: Ints
    climbs: Mask


class Tree:
    """A parse with prepositions and conjunctions folded into its edges."""

    def __init__(self, parse: Parse) -> None:
        collapser = Collapser(parse)
        self.heads, self.labels, self.is_clue = collapser.collapse(), collapser.labels, collapser.is_clue
        dependents = np.flatnonzero(self.heads != np.arange(len(self.heads)))
        self._children = dependents[np.argsort(self.heads[dependents], kind="stable")]
        self._child_bounds = group_bounds(self.heads[dependents], len(self.heads))

    def paths(self, firsts: Ints, ends: Ints, max_path: int = LONGEST_PATH) -> Paths:
        """Search outwards from targets, each of which is the tokens from its first to its end."""
        bounds, found = _search(firsts, ends, max_path, self.heads, self._children, self._child_bounds)
        token, length, via, edge = found.T.copy()
        target = owners(bounds)
        return Paths(bounds, target, token, length, via, edge, climbs=edge != token)

    def spell(self, paths: Paths, entries: Ints) -> tuple[list[str], Ints]:
        """The different paths as they are shown, such as `<dobj >nsubj`, and each entry's place among them."""
        labels = np.fromiter(map(hash, self.labels), np.int64, len(self.labels))
        hashes = _path_hashes(entries, paths.via, paths.edge, paths.climbs, labels)
        firsts, inverse = distinct(hashes)
        if len(_spellings) > _SPELLINGS_KEPT:
            keep_earliest(_spellings, _SPELLINGS_KEPT // 2)
        spelled = [
            _spellings.get(key) or _spellings.setdefault(key, self._spelled(paths, entry))
            for key, entry in zip(hashes[firsts].tolist(), entries[firsts].tolist(), strict=True)
        ]
        return spelled, inverse

    def _spelled(self, paths: Paths, entry: int) -> str:
        step, before = "><"[paths.climbs.item(entry)] + self.labels[paths.edge.item(entry)], paths.via.item(entry)
        return step if before < 0 else f"{self._spelled(paths, before)} {step}"


@kernel
def _path_hashes(entries: Ints, via: Ints, edge: Ints, climbs: Mask, label_hashes: Ints) -> Ints:
    hashes = np.zeros(len(entries), np.int64)
    for at, entry in enumerate(entries):
        while entry >= 0:
            hashes[at] = hashes[at] * 1_000_003 + 2 * label_hashes[edge[entry]] + climbs[entry] + 2
            entry = via[entry]
    return hashes


@kernel
def _search(
    firsts: Ints, ends: Ints, max_path: int, heads: Ints, children: Ints, child_bounds: Ints
) -> tuple[Ints, Ints]:
    """Breadth first. A row of the result is a token, its distance, the row before it, and the edge."""
    bounds = np.zeros(len(firsts) + 1, np.int64)
    found = np.empty((64 * len(firsts) + len(heads), 4), np.int64)
    visitor = np.full(len(heads), -1)
    size = 0
    for target in range(len(firsts)):
        if size + len(heads) > len(found):
            found = np.concatenate((found, np.empty_like(found)))
        visitor[firsts[target] : ends[target]] = target
        begin = size
        # The target's own tokens come first in the queue, as the rows before `begin`.
        row = begin - (ends[target] - firsts[target])
        while row < size:
            inside = row < begin
            token, length = (ends[target] + row - begin, 0) if inside else (found[row, 0], found[row, 1])
            if length == max_path:
                break
            for at in range(child_bounds[token] - 1, child_bounds[token + 1]):
                climbs = at < child_bounds[token]
                other = heads[token] if climbs else children[at]
                if visitor[other] != target:
                    visitor[other] = target
                    found[size, 0], found[size, 1] = other, length + 1
                    found[size, 2], found[size, 3] = -1 if inside else row, token if climbs else other
                    size += 1
            row += 1
        bounds[target + 1] = size
    return bounds, found[:size]
