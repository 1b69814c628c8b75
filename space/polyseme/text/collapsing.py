"""Collapsed dependencies (de Marneffe et al. 2006): prepositions and conjunctions become the labels of edges."""

import numpy as np

from polyseme.core.arrays import Ints
from polyseme.text.parse import Parse
from polyseme.text.schemes import PREPOSITION, Role

# Prepositions fused with an article, which the French, Spanish and Catalan lemmatisers leave whole.
_FUSED = {"au": "à", "aux": "à", "du": "de", "des": "de", "al": "a", "del": "de", "dels": "de"}
_RESHAPED: tuple[Role, ...] = ("conjunct", "conjunction", "prepositional_object", "predicate", "adposition", "fixed")


class Collapser:
    """Each step does nothing where the parser's scheme lacks its roles."""

    def __init__(self, parse: Parse) -> None:
        self._parse, self._scheme = parse, parse.scheme
        self._heads: list[int] = parse.heads.tolist()
        self.labels = list(parse.deps)
        self.is_clue = parse.tokens.is_word.copy()

    def collapse(self) -> Ints:
        """Gives each token's head, and changes `labels` and `is_clue` to suit."""
        deps, heads = self._parse.deps, self._heads
        roles = {dep: role for dep in set(deps) if (role := self._scheme[dep].role) in _RESHAPED}
        found: dict[Role | None, list[int]] = {role: [] for role in _RESHAPED}
        for at in [at for at, dep in enumerate(deps) if dep in roles and heads[at] != at]:
            found[roles[deps[at]]].append(at)
        self._join_conjuncts(found["conjunct"], found["conjunction"])
        self._fold_adpositions(found["adposition"], found["fixed"])
        stand_in = self._promote_predicates(found["predicate"])
        # A predicate has taken its copula's label, which may be that of a preposition's object.
        stand_in |= self._fold_prepositions(sorted(found["prepositional_object"] + found["predicate"]))
        return _reattached(np.array(heads, np.int64), stand_in)

    def _role(self, at: int) -> Role | None:
        return self._scheme[self.labels[at]].role

    def _join_conjuncts(self, conjuncts: list[int], conjunctions: list[int]) -> None:
        """A parser may chain "a, b and c". Hang them all on the first, by `conj_and`."""
        heads, is_conjunct = self._heads, set(conjuncts)
        # A conjunction hangs on the conjunct before it or, in Universal Dependencies, on the one after.
        opens = {heads[at]: at for at in conjunctions if at < heads[at] and self._scheme.name == "universal"}
        after = {heads[at]: at for at in conjunctions if opens.get(heads[at]) != at}
        for at in reversed(conjuncts):
            # A conjunct after a comma takes the conjunction that ends its list.
            if (conjunction := opens.get(at, after.get(heads[at], after.get(at)))) is not None:
                after[heads[at]] = conjunction
                self.labels[at] = f"conj_{self._parse.tokens.forms[conjunction]}"
                self.is_clue[conjunction] = False
        for at in conjuncts:
            while heads[at] in is_conjunct and heads[heads[at]] != heads[at]:
                heads[at] = heads[heads[at]]

    def _fold_adpositions(self, markers: list[int], fixed: list[int]) -> None:
        """Name the edge to "parc", in "banc du parc", after the preposition that hangs on it: `prep_de`."""
        heads, parse, chains = self._heads, self._parse, dict[int, list[int]]()
        for at in markers:
            role = self._role(heads[at])
            # Spanish parsers take "por los vecinos" for an object, but a Japanese object has a marker after it.
            if parse.pos[at] == "ADP" and (
                role in ("oblique", "agent") or (role == "direct_object" and at < heads[at])
            ):
                chains.setdefault(heads[at], []).append(at)
        for at in fixed:
            if heads[at] in (chain := chains.get(heads[heads[at]], [])):
                chain.append(at)
        for word, chain in chains.items():
            self.is_clue[chain] = False
            if self._role(word) != "agent":
                self.labels[word] = PREPOSITION + "_".join(map(self._bare, sorted(chain)))

    def _bare(self, at: int) -> str:
        """A preposition without its article. The Italian "della" has the lemma "di il"."""
        word = self._parse.lemmas[at] if self._parse.pos[at] == "ADP" else self._parse.tokens.forms[at]
        word = word.lower().partition(" ")[0]
        return _FUSED.get(word, word)

    def _promote_predicates(self, predicates: list[int]) -> dict[int, int]:
        """In "the bank is steep", make "steep" the head. Gives the predicate for each copula."""
        heads, labels, promoted = self._heads, self.labels, {}
        for at in predicates:
            verb = heads[at]
            if self._parse.lemmas[verb] == "be" and verb not in promoted:
                promoted[verb] = at
                heads[at] = at if heads[verb] == verb else heads[verb]
                labels[at], labels[verb] = labels[verb], "cop"
                heads[verb] = at
        return promoted

    def _fold_prepositions(self, found: list[int]) -> dict[int, int]:
        """Make "workers at mines" one `prep_at` edge. Gives the governor of each preposition."""
        heads, deps, forms = self._heads, self._parse.deps, self._parse.tokens.forms
        objects = [at for at in found if self._role(at) == "prepositional_object" and heads[at] != at]
        markers = {heads[at] for at in objects}
        markers = {at for at in markers if heads[at] != at and self._role(at) != "predicate"}
        # The "of" of "because of".
        tails = {at for at in objects if self._parse.pos[at] == "ADP"}
        governors: dict[int, int] = {}
        for at in objects:
            if at in markers or at in tails or heads[at] not in markers:
                continue
            # "out of" and "from under" are chains; in "in it and on it", "on" hangs on "in".
            chain = [heads[at]]
            while heads[governor := heads[chain[-1]]] != governor and (
                governor in markers or self._role(governor) == "preposition"
            ):
                chain.append(governor)
            if chain[0] + 1 in tails and heads[chain[0] + 1] == chain[0]:
                chain.append(chain[0] + 1)
            name = "_".join(forms[word] for word in sorted(chain) if abs(word - chain[0]) <= 1)
            self.labels[at] = deps[chain[0]] if self._scheme[deps[chain[0]]].role == "agent" else PREPOSITION + name
            governors |= dict.fromkeys(chain, governor)
        self.is_clue[list(governors)] = False
        return governors


def _reattached(heads: Ints, stand_in: dict[int, int]) -> Ints:
    """Move the dependents of each copula and preposition to the word that stands in for it."""
    moved = np.arange(len(heads))
    moved[list(stand_in)] = list(stand_in.values())
    # Twice, for a preposition that is governed by a copula.
    new_heads: Ints = moved[moved[heads]]
    return new_heads
