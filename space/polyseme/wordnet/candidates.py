"""From targets in a parse to the senses that each could have."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from polyseme.schema.instances import Instance
from polyseme.text.morphology import Morphology
from polyseme.text.parse import Parse
from polyseme.text.targets import Target, spelling, target_at, written_words
from polyseme.wordnet.database import LETTER_OF_TAG, TAG_OF_LETTER, WordNet
from polyseme.wordnet.entries import OTHER_LEMMA, Entries, WordSenses, role_of, word_senses
from polyseme.wordnet.multiwords import Multiword, Multiwords, by_token

_LONGEST_TITLE = 6
_FUNCTION_WORD = word_senses(np.zeros(0, np.int64), "function_word")


class Analysis(NamedTuple):
    """What the words of some sentences are, by token: parts of a multiword, names, or words with no sense.

    Unless it `trusts_tags`, every lemma and part of speech that a form allows is a candidate.
    """

    multiwords: Mapping[int, Multiword]
    names: Collection[int]
    function_words: Collection[int]
    trusts_tags: bool


class CandidateFinder:
    def __init__(self, wordnet: WordNet, morphology: Morphology) -> None:
        self._wordnet = wordnet
        self.entries = Entries(wordnet, morphology)
        self._multiwords = Multiwords(wordnet)
        self._latest: tuple[Parse | None, list[Multiword], frozenset[int]] = (None, [], frozenset())

    def matches(self, parse: Parse) -> list[Multiword]:
        """Every run of words that may be a multiword entry."""
        return self._matched(parse)[0]

    def every_word(self, parse: Parse, instance: int, within: range) -> list[Target]:
        """Each content word, and each word that may begin a multiword. `settled` then says which do.

        A hyphenated word that WordNet lacks is taken in parts.
        """
        openers, targets = self._matched(parse)[1], []
        for first, end in written_words(parse.tokens, within):
            if end > first + 1:
                whole = target_at(parse, instance, first, end)
                if len(self.entries.of_word(spelling(parse.tokens, whole), whole.lemma, whole.pos).senses):
                    targets.append(whole)
                    continue
            for at in range(first, end, 2):
                if parse.is_content[at] or at in openers:
                    targets.append(target_at(parse, instance, at, at + 1))
        return targets

    def by_rules(self, parse: Parse, targets: Sequence[Target]) -> Analysis:
        """With no model: the parser's names, and the multiwords that are plausible in their place."""
        names = parser_names(parse, targets)
        return Analysis(by_token(m for m in self.matches(parse) if m.plausibility >= 0.5), names, (), trusts_tags=True)

    def settled(self, parse: Parse, target: Target, analysis: Analysis) -> Target | None:
        """One of `every_word`, widened if it begins a multiword; or None if it gets no row of its own."""
        multiword = analysis.multiwords.get(target.first)
        if multiword and (target.end <= multiword.end or target.first == multiword.particle):
            return self._widened(parse, target.instance, multiword) if target.first == multiword.first else None
        is_content = parse.is_content[target.head] or target.end > target.first + 1
        return target if is_content and target.head not in analysis.function_words else None

    def senses_of(self, parse: Parse, target: Target, given: Instance, analysis: Analysis) -> tuple[Target, WordSenses]:
        """The target, widened to any multiword that it is part of, and its senses.

        A span that the user marked is widened only to a verb such as "take place", whose parts mean little alone.
        """
        target, senses = self._senses_of(parse, target, given, analysis)
        return target, self._without_slurs_if_name(parse, target, senses) if senses.has_slur else senses

    def _without_slurs_if_name(self, parse: Parse, target: Target, senses: WordSenses) -> WordSenses:
        """A target may be a name if it is tagged PROPN, is capitalised, or is singular with no determiner."""
        determiners = _determiners(parse, target)
        is_counted = parse.tags[target.head] in ("NNS", "NNPS") or not determiners.isdisjoint(("a", "an"))
        signs = (parse.tokens.words[target.head][0].isupper(), not (is_counted or determiners))
        if target.pos != "PROPN" and not any(signs):
            return senses
        return self.entries.without_slurs(senses, is_sure=target.pos == "PROPN" or all(signs), is_counted=is_counted)

    def _senses_of(
        self, parse: Parse, target: Target, given: Instance, analysis: Analysis
    ) -> tuple[Target, WordSenses]:
        pos = given.pos
        if given.lemma is not None:
            return target, self.entries.of_lemma(target.lemma, target.pos)
        multiword = analysis.multiwords.get(target.first)
        if multiword and (target.end <= multiword.end or target.first == multiword.particle):
            wider = self._widened(parse, target.instance, multiword)
            may_widen = wider.pos == "VERB" or wider[1:3] == target[1:3] or given.span is None
            if may_widen and (pos is None or LETTER_OF_TAG.get(pos) == LETTER_OF_TAG[wider.pos]):
                return wider, self._of_multiword(parse, wider, multiword.entry)
        form = spelling(parse.tokens, target)
        if pos == "PROPN" or (not pos and target.head in analysis.names):
            return target._replace(pos="PROPN"), self._of_name(parse, target, form, is_given=bool(pos))
        if pos or analysis.trusts_tags:
            role = None if pos else role_of(parse, target)
            return target, self.entries.of_word(form, target.lemma.lower(), target.pos, role)
        if target.head in analysis.function_words:
            return target, _FUNCTION_WORD
        return target, self.entries.of_form(form, target.lemma.lower())

    def _of_name(self, parse: Parse, target: Target, form: str, is_given: bool) -> WordSenses:
        beside = (*parse.pos[max(target.first - 1, 0) : target.first], *parse.pos[target.end : target.end + 1])
        name = self.entries.of_name(form, "PROPN" in beside)
        # A title, such as "the Security Committee", is a common noun.
        if len(name.senses) or is_given or "the" not in _determiners(parse, target):
            return name
        common = self.entries.of_word(form, parse.morphology.base(form), "NOUN")
        return name if common.fallback else common

    def _of_multiword(self, parse: Parse, target: Target, entry: int) -> WordSenses:
        """In "lay down", that entry and "lie down" compete."""
        form = parse.tokens.forms[target.first]
        if target.pos != "VERB" or form not in parse.morphology.homographs:
            return self.entries.of_entry(entry)
        rest = target.lemma.partition(" ")[2]
        rivals = (self._wordnet.entry(f"{verb} {rest}", "v") for verb in (form, parse.morphology.homographs[form]))
        return self.entries.of_readings({entry: 0} | {e: OTHER_LEMMA for e in rivals if e is not None and e != entry})

    def _widened(self, parse: Parse, instance: int, multiword: Multiword) -> Target:
        letter, lemma = self._wordnet.headword(multiword.entry)
        pos = "PROPN" if letter == "n" and parse.pos[multiword.head] == "PROPN" else TAG_OF_LETTER[letter]
        return Target(instance, multiword.first, multiword.end, multiword.head, lemma, pos)

    def _matched(self, parse: Parse) -> tuple[list[Multiword], frozenset[int]]:
        if self._latest[0] is not parse:
            # In "pre-school teacher", "school" is no word of its own.
            forms, spaced = parse.tokens.forms, parse.tokens.spaced
            matches = [m for m in self._multiwords.matches(parse) if forms[m.first - 1] != "-" or spaced[m.first - 1]]
            self._latest = (parse, matches, frozenset(match.first for match in matches))
        return self._latest[1:]


def parser_names(parse: Parse, targets: Sequence[Target]) -> set[int]:
    """The heads of the targets that are tagged as names, and are not in lower case."""
    return {t.head for t in targets if t.pos == "PROPN" and not parse.tokens.words[t.head].islower()}


def _determiners(parse: Parse, target: Target) -> set[str]:
    before = range(max(target.first - _LONGEST_TITLE, 0), target.first)
    return {
        parse.tokens.forms[at] for at in before if parse.heads[at] == target.head and parse.deps[at] in ("det", "poss")
    }
