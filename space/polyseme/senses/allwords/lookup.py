"""From targets in a parse to the senses that each could have."""

from collections.abc import Mapping

from polyseme.instances import Instance
from polyseme.lexicon.wordnet import LETTER_OF_TAG, TAG_OF_LETTER, WordNet
from polyseme.senses.allwords.entries import Choice, Entries, role_of
from polyseme.senses.allwords.multiwords import Multiword, Multiwords
from polyseme.text.morphology import Morphology
from polyseme.text.parser import Parse
from polyseme.text.targets import Target, head_of, spelling, target_at, written_words

_LONGEST_TITLE = 6


class Lookup:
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

    def choice(self, parse: Parse, target: Target, given: Instance) -> tuple[Target, Choice]:
        """The target, widened to any multiword that it is part of, and its senses.

        A span that the user marked is widened only to a verb such as "take place", whose parts mean little alone.
        """
        lemma, pos = given.lemma, given.pos
        if lemma is not None:
            return target, self.entries.of_lemma(lemma, target.pos)
        multiword = self._multiwords_in(parse).get(target.first)
        if multiword and (target.end <= multiword.end or target.first == multiword.particle):
            wider = self._widened(parse, target.instance, multiword)
            may_widen = wider.pos == "VERB" or wider[1:3] == target[1:3] or given.span is None
            if may_widen and (pos is None or LETTER_OF_TAG.get(pos) == LETTER_OF_TAG[wider.pos]):
                return wider, self.entries.of_entry(multiword.entry)
        form = spelling(parse.tokens, target)
        if target.pos == "PROPN" and (pos or not parse.tokens.words[target.head].islower()):
            in_longer_name = "PROPN" in (
                *parse.pos[max(target.first - 1, 0) : target.first],
                *parse.pos[target.end : target.end + 1],
            )
            name = self.entries.of_name(form, in_longer_name)
            if len(name.senses) or pos or not _is_title(parse, target):
                return target, name
            common = self.entries.of_word(form, parse.morphology.base(form), "NOUN")
            return target, name if common.fallback else common
        return target, self.entries.of_word(
            form, target.lemma.lower(), target.pos, None if pos else role_of(parse, target)
        )

    def _widened(self, parse: Parse, instance: int, multiword: Multiword) -> Target:
        entry = self._wordnet.entries[multiword.entry]
        head = multiword.first if entry[0] == "v" else head_of(parse, multiword.first, multiword.end)
        pos = "PROPN" if entry[0] == "n" and parse.pos[head] == "PROPN" else TAG_OF_LETTER[entry[0]]
        return Target(instance, multiword.first, multiword.end, head, entry[2:].replace("_", " "), pos)

    def _multiwords_in(self, parse: Parse) -> dict[int, Multiword]:
        if self._latest[0] is not parse:
            self._latest = (parse, self._multiwords.find(parse))
        return self._latest[1]


def _is_title(parse: Parse, target: Target) -> bool:
    """Whether a capitalised noun heads a phrase with "the", as in "the Security Committee"."""
    before = range(max(target.first - _LONGEST_TITLE, 0), target.first)
    return any(parse.tokens.forms[at] == "the" and parse.heads[at] == target.head for at in before)
