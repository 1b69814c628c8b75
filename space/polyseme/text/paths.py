"""Collapsed dependencies, and the paths that lead from a target to its clues."""

from dataclasses import dataclass

import numpy as np

from polyseme.core.arrays import Ints, Mask, bounds_of, owners
from polyseme.core.kernels import kernel
from polyseme.text.parse import Parse

LONGEST_PATH = 4

_OBJECTS = frozenset({"pobj", "pcomp"})
_PREDICATES = frozenset({"attr", "acomp"})
_RESHAPED = _OBJECTS | _PREDICATES | {"conj", "cc"}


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
        self._parse = parse
        self._heads: list[int] = parse.heads.tolist()
        self.labels = list(parse.deps)
        self.is_clue = parse.tokens.is_word.copy()
        found = [(at, dep) for at, dep in enumerate(parse.deps) if dep in _RESHAPED and self._heads[at] != at]
        self._join_conjuncts(found)
        stand_in = self._promote_predicates(found) | self._fold_prepositions(found)
        self.heads = _reattached(np.array(self._heads, np.int64), stand_in)
        dependents = np.flatnonzero(self.heads != np.arange(len(self.heads)))
        self._children = dependents[np.argsort(self.heads[dependents], kind="stable")]
        self._child_bounds = bounds_of(np.bincount(self.heads[dependents], minlength=len(self.heads)))

    def paths(self, firsts: Ints, ends: Ints, max_path: int = LONGEST_PATH) -> Paths:
        """Search outwards from targets, each of which is the tokens from its first to its end."""
        bounds, found = _search(firsts, ends, max_path, self.heads, self._children, self._child_bounds)
        token, length, via, edge = found.T.copy()
        target = owners(bounds)
        return Paths(bounds, target, token, length, via, edge, climbs=edge != token)

    def spell(self, paths: Paths, entries: Ints) -> list[str]:
        """Paths as they are shown: `<dobj >nsubj`."""
        spelled = np.full(len(entries), "", object)
        waiting = np.arange(len(entries))
        separator = ""
        while len(entries):
            steps = zip(paths.climbs[entries].tolist(), paths.edge[entries].tolist(), strict=True)
            last = [f"{'<' if climbs else '>'}{self.labels[edge]}{separator}" for climbs, edge in steps]
            spelled[waiting] = np.array(last, object) + spelled[waiting]
            longer = paths.via[entries] >= 0
            entries, waiting, separator = paths.via[entries[longer]], waiting[longer], " "
        return list(spelled)

    def _join_conjuncts(self, found: list[tuple[int, str]]) -> None:
        """spaCy chains "a, b and c". Hang them all on the first, by `conj_and`."""
        heads, deps = self._heads, self._parse.deps
        after = {heads[at]: at for at, dep in found if dep == "cc"}
        conjuncts = [at for at, dep in found if dep == "conj"]
        for at in reversed(conjuncts):
            # A conjunct after a comma takes the conjunction that ends its list.
            if (conjunction := after.get(heads[at], after.get(at))) is not None:
                after[heads[at]] = conjunction
                self.labels[at] = f"conj_{self._parse.tokens.forms[conjunction]}"
                self.is_clue[conjunction] = False
        for at in conjuncts:
            while deps[heads[at]] == "conj" and heads[heads[at]] != heads[at]:
                heads[at] = heads[heads[at]]

    def _promote_predicates(self, found: list[tuple[int, str]]) -> dict[int, int]:
        """In "the bank is steep", make "steep" the head. Gives the predicate for each copula."""
        heads, labels, promoted = self._heads, self.labels, {}
        for at, dep in found:
            verb = heads[at]
            if dep in _PREDICATES and self._parse.lemmas[verb] == "be" and verb not in promoted:
                promoted[verb] = at
                heads[at] = at if heads[verb] == verb else heads[verb]
                labels[at], labels[verb] = labels[verb], "cop"
                heads[verb] = at
        return promoted

    def _fold_prepositions(self, found: list[tuple[int, str]]) -> dict[int, int]:
        """Make "workers at mines" one `prep_at` edge. Gives the governor of each preposition."""
        heads, deps, forms = self._heads, self._parse.deps, self._parse.tokens.forms
        objects = [at for at, _ in found if self.labels[at] in _OBJECTS and heads[at] != at]
        markers = {heads[at] for at in objects}
        markers = {at for at in markers if heads[at] != at and self.labels[at] not in _PREDICATES}
        # The "of" of "because of".
        tails = {at for at in objects if self._parse.pos[at] == "ADP"}
        governors: dict[int, int] = {}
        for at in objects:
            if at in markers or at in tails or heads[at] not in markers:
                continue
            # "out of" and "from under" are chains; in "in it and on it", "on" hangs on "in".
            chain = [heads[at]]
            while heads[governor := heads[chain[-1]]] != governor and (
                governor in markers or self.labels[governor] == "prep"
            ):
                chain.append(governor)
            if chain[0] + 1 in tails and heads[chain[0] + 1] == chain[0]:
                chain.append(chain[0] + 1)
            name = "_".join(forms[word] for word in sorted(chain) if abs(word - chain[0]) <= 1)
            self.labels[at] = "agent" if deps[chain[0]] == "agent" else f"prep_{name}"
            governors |= dict.fromkeys(chain, governor)
            self.is_clue[chain] = False
        return governors


def _reattached(heads: Ints, stand_in: dict[int, int]) -> Ints:
    """Move the dependents of each copula and preposition to the word that stands in for it."""
    moved = np.arange(len(heads))
    moved[list(stand_in)] = list(stand_in.values())
    # Twice, for a preposition that is governed by a copula.
    new_heads: Ints = moved[moved[heads]]
    return new_heads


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
