"""From targets in a parse to the senses that each could have."""

from collections.abc import Mapping

from polyseme.schema.instances import Instance
from polyseme.text.morphology import Morphology
from polyseme.text.parse import Parse
from polyseme.text.targets import Target, head_of, spelling, target_at, written_words
from polyseme.wordnet.database import LETTER_OF_TAG, TAG_OF_LETTER, WordNet
from polyseme.wordnet.entries import OTHER_LEMMA, Entries, WordSenses, role_of
from polyseme.wordnet.multiwords import Multiword, Multiwords

_LONGEST_TITLE = 6


class CandidateFinder:
    def __init__(self, wordnet: WordNet, morphology: Morphology, evidence: Mapping[int, tuple[int, int]]) -> None:
        self._wordnet = wordnet
        self.entries = Entries(wordnet, morphology)
        self._multiwords = Multiwords(wordnet, evidence)
        self._latest: tuple[Parse | None, dict[int, Multiword]] = (None, {})

    def every_word(self, parse: Parse, instance: int, within: range) -> list[Target]:
        """Each content word and multiword entry. A hyphenated word that WordNet lacks is taken in parts."""
        multiwords, targets = self._multiwords_in(parse), []
        for first, end in written_words(parse.tokens, within):
            if end > first + 1 and first not in multiwords:
                whole = target_at(parse, instance, first, end)
                if len(self.entries.of_word(spelling(parse.tokens, whole), whole.lemma, whole.pos).senses):
                    targets.append(whole)
                    continue
            for at in range(first, end, 2):
                if multiword := multiwords.get(at):
                    targets += [self._widened(parse, instance, multiword)] * (at == multiword.first)
                elif parse.is_content[at]:
                    targets.append(target_at(parse, instance, at, at + 1))
        return targets

    def senses_of(self, parse: Parse, target: Target, given: Instance) -> tuple[Target, WordSenses]:
        """The target, widened to any multiword that it is part of, and its senses.

        A span that the user marked is widened only to a verb such as "take place", whose parts mean little alone.
        """
        target, senses = self._senses_of(parse, target, given)
        return target, self._heeding_names(parse, target, senses) if senses.has_slur else senses

    def _heeding_names(self, parse: Parse, target: Target, senses: WordSenses) -> WordSenses:
        """No slur is the sense of a name. The tagger misses some, so a capital or a missing article counts too."""
        determiners = _determiners(parse, target)
        is_counted = parse.tags[target.head] in ("NNS", "NNPS") or not determiners.isdisjoint(("a", "an"))
        signs = (parse.tokens.words[target.head][0].isupper(), not (is_counted or determiners))
        if target.pos != "PROPN" and not any(signs):
            return senses
        return self.entries.without_slurs(senses, is_sure=target.pos == "PROPN" or all(signs), is_counted=is_counted)

    def _senses_of(self, parse: Parse, target: Target, given: Instance) -> tuple[Target, WordSenses]:
        pos = given.pos
        if given.lemma is not None:
            return target, self.entries.of_lemma(target.lemma, target.pos)
        multiword = self._multiwords_in(parse).get(target.first)
        if multiword and (target.end <= multiword.end or target.first == multiword.particle):
            wider = self._widened(parse, target.instance, multiword)
            may_widen = wider.pos == "VERB" or wider[1:3] == target[1:3] or given.span is None
            if may_widen and (pos is None or LETTER_OF_TAG.get(pos) == LETTER_OF_TAG[wider.pos]):
                return wider, self._of_multiword(parse, wider, multiword.entry)
        form = spelling(parse.tokens, target)
        if target.pos == "PROPN" and (pos or not parse.tokens.words[target.head].islower()):
            in_longer_name = "PROPN" in (
                *parse.pos[max(target.first - 1, 0) : target.first],
                *parse.pos[target.end : target.end + 1],
            )
            name = self.entries.of_name(form, in_longer_name)
            # A title, such as "the Security Committee", is a common noun.
            if len(name.senses) or pos or "the" not in _determiners(parse, target):
                return target, name
            common = self.entries.of_word(form, parse.morphology.base(form), "NOUN")
            return target, name if common.fallback else common
        return target, self.entries.of_word(
            form, target.lemma.lower(), target.pos, None if pos else role_of(parse, target)
        )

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
        head = multiword.first if letter == "v" else head_of(parse, multiword.first, multiword.end)
        pos = "PROPN" if letter == "n" and parse.pos[head] == "PROPN" else TAG_OF_LETTER[letter]
        return Target(instance, multiword.first, multiword.end, head, lemma, pos)

    def _multiwords_in(self, parse: Parse) -> dict[int, Multiword]:
        if self._latest[0] is not parse:
            self._latest = (parse, self._multiwords.find(parse))
        return self._latest[1]


def _determiners(parse: Parse, target: Target) -> set[str]:
    before = range(max(target.first - _LONGEST_TITLE, 0), target.first)
    return {
        parse.tokens.forms[at] for at in before if parse.heads[at] == target.head and parse.deps[at] in ("det", "poss")
    }
