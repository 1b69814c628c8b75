"""From targets in a parse to the senses that each could have."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from polyseme.schema.instances import Instance
from polyseme.text.contexts import Contexts, ParsedTexts
from polyseme.text.morphology import Morphology
from polyseme.text.names import Name, NameRecogniser
from polyseme.text.parse import Parse
from polyseme.text.targets import Target, hyphenated_words, joined, spelling, target_at, word_targets
from polyseme.wordnet.database import LETTER_OF_TAG, TAG_OF_LETTER, WordNet
from polyseme.wordnet.entries import OTHER_LEMMA, UNLISTED_NAME, Entries, WordSenses, or_a_name, role_of, word_senses
from polyseme.wordnet.multiwords import Multiword, Multiwords, by_token

_LONGEST_TITLE = 6
_TITLE_PROBABILITY = 0.4
_FUNCTION_WORD = word_senses(np.zeros(0, np.int64), "function_word")


class Analysis(NamedTuple):
    """What the words of some sentences are, by token: parts of a multiword, names, or words with no sense.

    `names` has every token that may be part of one. If it `trusts_tags`, a likely name is taken for one. If not,
    "a name" competes with the senses of every lemma and part of speech that a form allows.
    """

    multiwords: Mapping[int, Multiword]
    names: Mapping[int, Name]
    function_words: Collection[int]
    trusts_tags: bool


class CandidateFinder:
    def __init__(self, wordnet: WordNet, morphology: Morphology, recogniser: NameRecogniser) -> None:
        self._wordnet, self.recogniser = wordnet, recogniser
        self.entries = Entries(wordnet, morphology)
        self.multiwords = Multiwords(wordnet)
        self._latest: tuple[Parse | None, list[Multiword], list[bool]] = (None, [], [])

    def matches(self, parse: Parse) -> list[Multiword]:
        """Every run of words that may be a multiword entry."""
        return self._matched(parse)[0]

    def every_word(self, parse: Parse, instance: int, within: range) -> list[Target]:
        """Each content word, and each word that may begin a multiword. `settled` then says which do.

        A hyphenated word that WordNet lacks is taken in parts.
        """
        hyphenated = (target_at(parse, instance, *span) for span in hyphenated_words(parse.tokens, within))
        wholes = [t for t in hyphenated if len(self.entries.of_word(spelling(parse.tokens, t), t.lemma, t.pos).senses)]
        return word_targets(parse, instance, within, self._matched(parse)[1], wholes)

    def names_and_multiwords(self, contexts: Contexts) -> tuple[dict[int, Name], list[Multiword]]:
        """The possible names around some targets, and the matches in their sentences that cut no name apart."""
        parsed, sentence_of = contexts.parsed, contexts.parsed.tokens.sentence_of
        names = self.recogniser(parsed.in_space(self.recogniser.space), contexts.head)
        sentences = set(sentence_of[contexts.head].tolist())

        def cuts_a_name(match: Multiword) -> bool:
            ends = (names.get(match.first), names.get(match.end - 1))
            return any(
                name and name.is_likely and not match.first <= name.first < name.end <= match.end for name in ends
            )

        matches = (match for match in self.matches(parsed.parse) if sentence_of.item(match.first) in sentences)
        return names, [match for match in matches if not cuts_a_name(match)]

    def by_rules(self, parse: Parse, targets: Sequence[Target]) -> Analysis:
        """With no encoder: the likely names, and the multiwords that are plausible in their place."""
        names, matches = self.names_and_multiwords(Contexts(ParsedTexts(parse, self.recogniser.space), targets))
        return Analysis(by_token(match for match in matches if match.plausibility >= 0.5), names, (), trusts_tags=True)

    def settled(self, parse: Parse, target: Target, analysis: Analysis) -> Target | None:
        """One of `every_word`, widened if it begins a multiword or a name; or None if it gets no row of its own."""
        multiword = analysis.multiwords.get(target.first)
        if multiword and (target.end <= multiword.end or target.first == multiword.particle):
            return self._widened(parse, target.instance, multiword) if target.first == multiword.first else None
        if not (parse.is_content[target.head] or target.end > target.first + 1):
            return None
        if (name := name_of(target, analysis.names)) and name.is_likely and name[:2] != target[1:3]:
            if any(parse.is_content[name.first : target.first]):
                return None
            return as_name(parse, target_at(parse, target.instance, name.first, name.end))
        return None if target.head in analysis.function_words else target

    def senses_of(self, parse: Parse, target: Target, given: Instance, analysis: Analysis) -> tuple[Target, WordSenses]:
        """The target, widened to any multiword that it is part of, and its senses.

        A span that the user marked is widened only to a verb such as "take place", whose parts mean little alone.
        """
        target, senses = self._senses_of(parse, target, given, analysis)
        if senses.has_slur:
            senses = self._without_slurs_if_name(parse, target, senses)
        if analysis.trusts_tags or given.lemma is not None or given.pos not in (None, "PROPN"):
            return target, senses
        if not ((name := name_of(target, analysis.names)) or given.pos):
            return target, senses
        if len(senses.senses):
            return target, or_a_name(senses)
        is_name = given.pos or (name and name.is_likely) or (target.pos == "PROPN" and not is_lower(parse, target))
        return (as_name(parse, target), UNLISTED_NAME) if is_name else (target, senses)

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
        name = None if pos else name_of(target, analysis.names)
        if pos == "PROPN" or (name and name.is_likely and not _is_title(parse, target, name)):
            target, is_part = target.read_as(target.lemma, "PROPN"), bool(name and name[:2] != target[1:3])
            # The Smith of "Ann Smith" is none of WordNet's Smiths, and no smith.
            if name and is_part and name.type == "person":
                return target, UNLISTED_NAME
            if pos or analysis.trusts_tags:
                beside = (*parse.pos[max(target.first - 1, 0) : target.first], *parse.pos[target.end : target.end + 1])
                return target, self.entries.of_name(form, is_part or "PROPN" in beside)
        if pos or analysis.trusts_tags:
            role = None if pos else role_of(parse, target)
            return target, self.entries.of_word(form, target.lemma.lower(), target.pos, role)
        if target.head in analysis.function_words:
            return target, _FUNCTION_WORD
        return target, self.entries.of_form(form, target.lemma.lower())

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

    def _matched(self, parse: Parse) -> tuple[list[Multiword], list[bool]]:
        """The matches, and whether each token is a content word or begins one of them."""
        if self._latest[0] is not parse:
            # In "pre-school teacher", "school" is no word of its own.
            forms, spaced = parse.tokens.forms, parse.tokens.spaced
            matches = [m for m in self.multiwords.matches(parse) if forms[m.first - 1] != "-" or spaced[m.first - 1]]
            is_wanted = parse.is_content.copy()
            for match in matches:
                is_wanted[match.first] = True
            self._latest = (parse, matches, is_wanted)
        return self._latest[1:]


def name_of(target: Target, names: Mapping[int, Name]) -> Name | None:
    """The possible name that the whole of a target lies in."""
    name = names.get(target.first)
    return name if name and target.end <= name.end else None


def name_probability(parse: Parse, target: Target, names: Mapping[int, Name]) -> float:
    if name := name_of(target, names):
        return min(name.probability, _TITLE_PROBABILITY) if _is_title(parse, target, name) else name.probability
    return float(target.pos == "PROPN" and not is_lower(parse, target)) / 2


def as_name(parse: Parse, target: Target) -> Target:
    """With the words as they are written for its lemma."""
    return target.read_as(joined(parse.tokens, target.first, parse.tokens.words[target.first : target.end]), "PROPN")


def is_lower(parse: Parse, target: Target) -> bool:
    return parse.tokens.words[target.head].islower()


def _is_title(parse: Parse, target: Target, name: Name) -> bool:
    """Whether it is like the last word of "the Security Committee", which is mostly a common noun as well."""
    is_one_word = target.end == target.first + 1
    return is_one_word and name.type != "person" and "the" in _determiners(parse, target)


def _determiners(parse: Parse, target: Target) -> set[str]:
    before = range(max(target.first - _LONGEST_TITLE, 0), target.first)
    return {
        parse.tokens.forms[at] for at in before if parse.deps[at] in ("det", "poss") and parse.heads[at] == target.head
    }
