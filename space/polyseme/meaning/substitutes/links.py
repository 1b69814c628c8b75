"""Walks through WordNet from targets' senses: to senses that mean much the same, and to opposite ones."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Array, Floats, Ints, bounds_of
from polyseme.core.kernels import kernel
from polyseme.core.terms import Terms
from polyseme.store import hdf5
from polyseme.wordnet.database import WordNet

# A route is a string of steps. They are WordNet's pointers: @ hypernym, ~ hyponym, & similar adjective, $ verb of
# the same group, ^ see also, + derived word, ! antonym, \ an adverb's adjective; and / goes back to the adverb.
LINKS = {
    "synonym": ("",),
    "similar": ("&", "$", "\\/"),
    "broader": ("@",),
    "also_similar": ("&&", "^", "\\&/"),
    "narrower": ("~",),
    "sister": ("@~",),
    "distant": ("@@", "++", "&^", "$@"),
}
# Most adjectives are opposed only indirectly, through the head of their cluster: "scalding", "hot", "cold", "icy".
_OPPOSED = (
    *("!", "!&", "&!", "&!&", "!^", "^!", "&!^", "&^!"),
    *("!~", "@!", "!$", "$!"),
    *("\\!/", "\\!&/", "\\&!/", "\\&!&/"),
)
# The adjectives around these are alternatives, as red and blue are, and not shades of one meaning.
_SETS_OF_ALTERNATIVES = (
    "achromatic.a.01", "cardinal.a.02", "chromatic.a.03", "communicative.a.02", "fractional.a.01", "ill.a.01",
    "multiple.a.01", "ordinal.a.02", "other.a.01", "patterned.a.01", "periodic.a.01", "tasty.a.01", "unhealthy.a.01",
)  # fmt: skip
# A sense with more links of one kind, such as "person" or "change", says little about any of them.
_MOST_LINKS = 60
_KEY_BITS = 24
_STEPS = "@~&$^+!\\/"


def pair_keys(target: Ints, items: Ints) -> Ints:
    """One number for each pair of a target and a synset or an entry."""
    return (target.astype(np.int64) << _KEY_BITS) + items


class _Links(NamedTuple):
    """Each synset's links within its `bounds`, sorted by step. Added synsets have one `hypernym` each, or -1."""

    bounds: Ints
    steps: Ints
    ends: Ints
    hypernyms: Ints


_Place = tuple[int, int, np.int64, float]
"""Where a walk is: its kind, the place of its first synset, the synset that it has reached, and its share."""


def _route_table(kinds: Iterable[Iterable[str]]) -> Ints:
    """A row for each route: the number of its kind, and those of its steps, padded with -1.

    >>> _route_table([["@"], ["~@"]]).tolist()
    [[0, 0, -1, -1, -1, -1, -1], [1, 1, 0, -1, -1, -1, -1]]
    """
    return np.array([[kind, *map(_STEPS.find, route.ljust(6))] for kind, own in enumerate(kinds) for route in own])


_LINK_ROUTES, _OPPOSED_ROUTES = _route_table(LINKS.values()), _route_table([_OPPOSED])


class SenseGraph:
    """WordNet as arrays that a whole batch can walk at once. Terms hold a target, a synset or sense, and a weight."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet, original = wordnet, wordnet.original
        arrays = hdf5.derived(wordnet.cache / "sense-links-v1.h5", lambda: _link_arrays(original))
        above = map(wordnet.hypernym, range(len(original.names), len(wordnet.names)))
        self._links = _Links(**arrays, hypernyms=np.array([-1 if own is None else own for own in above], np.int64))
        self._by_synset, self._by_entry = _index(wordnet.synsets), _index(wordnet.entry_of_sense)

    def linked(self, synsets: Terms) -> tuple[Ints, Terms]:
        """The synsets at the end of every link, in the order of LINKS, and each one's place in that.

        A weight is thinned where the way branches.
        """
        return self._walk(synsets, _LINK_ROUTES, _MOST_LINKS)

    def opposed(self, synsets: Terms) -> Terms:
        return self._walk(synsets, _OPPOSED_ROUTES, len(self.wordnet.names))[1]

    def members(self, synsets: Ints) -> tuple[Ints, Ints]:
        """Each sense of each synset, one for each synonym, with the synset's place."""
        return _follow(*self._by_synset, synsets)

    def senses_of(self, entries: Ints) -> tuple[Ints, Ints]:
        """Each sense of each entry, with the entry's place. An entry of -1 has none."""
        return _follow(*self._by_entry, entries)

    @cached_property
    def shares(self) -> Floats:
        """For each sense, about how often its word has it."""
        wordnet = self.wordnet
        counts = wordnet.tagged + 2 / wordnet.ranks
        return (counts / np.bincount(wordnet.entry_of_sense, counts)[wordnet.entry_of_sense]).astype(np.float32)

    def _walk(self, synsets: Terms, routes: Ints, most_links: int) -> tuple[Ints, Terms]:
        kinds, starts, ends, shares = _walk(self._links, routes, synsets.token.astype(np.int64), most_links)
        return kinds, Terms(synsets.target[starts], ends, synsets.weight[starts] * shares)


def _link_arrays(wordnet: WordNet) -> Mapping[str, Array]:
    steps = {step: wordnet.links(step) for step in _STEPS[:-1]}
    steps["/"] = steps["\\"].T.tocsr()
    is_open = np.ones(len(wordnet.names), np.float32)
    is_open[np.array(list(map(wordnet.synset, _SETS_OF_ALTERNATIVES)), np.int64)] = 0
    steps["&"] = sparse.diags_array(is_open) @ steps["&"] @ sparse.diags_array(is_open)
    steps["@"] = steps["@"] @ sparse.diags_array(np.diff(steps["~"].indptr) <= _MOST_LINKS, dtype=np.float32)
    links = sparse.hstack([steps[step] for step in _STEPS], format="csr")
    links.eliminate_zeros()
    links.sort_indices()
    step, ends = np.divmod(links.indices, len(wordnet.names))
    return {"bounds": links.indptr.astype(np.int32), "steps": step.astype(np.int8), "ends": ends.astype(np.int32)}


@kernel
def _walk(links: _Links, routes: Ints, synsets: Ints, most_links: int) -> tuple[Ints, Ints, Ints, Floats]:
    """For each end of each route from each synset: the route's kind, the synset's place, the end, and its share."""
    # Numba takes the type of a list from an item.
    found = [(0, 0, np.int64(0), 1.0)][:0]
    for route in routes:
        here = [(route[0], at, synsets[at], 1.0) for at in range(len(synsets))]
        for step in route[1:]:
            if step >= 0:
                here = _step(links, step, here, most_links)
        found.extend(here)
    table, shares = np.empty((3, len(found)), np.int64), np.empty(len(found), np.float32)
    for at in range(len(found)):
        table[0, at], table[1, at], table[2, at], shares[at] = found[at]
    return table[0], table[1], table[2], shares


@kernel
def _step(links: _Links, step: int, here: list[_Place], most_links: int) -> list[_Place]:
    there, first_added = here[:0], len(links.bounds) - 1
    for kind, start, synset, share in here:
        if synset >= first_added:
            if step == 0 and links.hypernyms[synset - first_added] >= 0:
                there.append((kind, start, links.hypernyms[synset - first_added], share))
            continue
        first, last = links.bounds[synset], links.bounds[synset + 1]
        while first < last and links.steps[first] < step:
            first += 1
        while first < last and links.steps[last - 1] > step:
            last -= 1
        if last - first <= most_links:
            for end in links.ends[first:last]:
                there.append((kind, start, np.int64(end), share / np.sqrt(last - first)))
    return there


def _index(groups: Ints) -> tuple[Ints, Ints]:
    return bounds_of(np.bincount(groups)), np.argsort(groups, kind="stable").astype(np.int32)


@kernel
def _follow(bounds: Ints, items: Ints, groups: Ints) -> tuple[Ints, Ints]:
    """The items of each group, with the group's place. A group of -1 has none."""
    size = 0
    for group in groups:
        size += bounds[group + 1] - bounds[group] if group >= 0 else 0
    found, size = np.empty((2, size), np.int64), 0
    for at in range(len(groups)):
        for place in range(bounds[groups[at]], bounds[groups[at] + 1] if groups[at] >= 0 else 0):
            found[0, size], found[1, size] = at, items[place]
            size += 1
    return found[0], found[1]
