"""What WordNet says of a phrase. A dictionary lists a phrase when its words alone would not give its meaning."""

from functools import cached_property

import numpy as np

from polyseme.core.arrays import unit
from polyseme.schema.options import PhraseKind
from polyseme.text.morphology import Morphology
from polyseme.wordnet.relatedness import WordNetRelatedness

INDEFINITE = frozenset({"a", "an"})
POSSESSIVES = frozenset({"one's", "someone's", "somebody's"})

_DETERMINERS = INDEFINITE | POSSESSIVES | {"the", "his", "her", "your"}
# WordNet has these as nouns too, but they are none in "give back" and "run dry".
_NO_OBJECTS = "as aside at back behind close down dry forward free good home in it off open out over round up well"


class ListedPhrases:
    """Finds a phrase in WordNet by the lemmas of its two words: "spill" and "bean" give "spill the beans"."""

    def __init__(self, relatedness: WordNetRelatedness, morphology: Morphology) -> None:
        self._relatedness, self._wordnet, self._morphology = relatedness, relatedness.hierarchy.wordnet, morphology

    def entry(self, kind: PhraseKind, first: str, second: str, is_indefinite: bool = False) -> int | None:
        """An object with "a" or "an" is the listed one only if that has it too: "buy a farm" is not "buy the farm"."""
        if kind != "verb_object":
            return self._wordnet.entry(f"{first} {second}", "n" if kind == "compound" else "v")
        entry = self._verbs_with_objects.get((first, second))
        if is_indefinite and entry is not None and INDEFINITE.isdisjoint(self._wordnet.headword(entry).lemma.split()):
            return None
        return entry

    def definition(self, entry: int) -> str:
        """Of its first sense."""
        return self._wordnet.definitions[self._wordnet.synsets[self._wordnet.senses(entry)[0]]]

    def likeness(self, entry: int | None, word: str, letters: str) -> float:
        """The highest cosine of a phrase's first gloss with any gloss of one of its words. It is 0 with no entry."""
        relatedness, wordnet = self._relatedness, self._wordnet
        theirs = [own for letter in letters for own in relatedness.hierarchy.listed_synsets([word], letter)[1]]
        if entry is None or not theirs:
            return 0
        glosses = unit(relatedness.extended(np.array([wordnet.synsets[wordnet.senses(entry)[0]], *theirs])))
        return float((glosses[1:] @ glosses[0]).max())

    @cached_property
    def _verbs_with_objects(self) -> dict[tuple[str, str], int]:
        found: dict[tuple[str, str], int] = {}
        for entry, (letter, lemma) in enumerate(self._wordnet.headwords()):
            if letter == "v" and " " in lemma:
                verb, *between, last = lemma.split()
                if _DETERMINERS.issuperset(between) and (between or last not in _NO_OBJECTS.split()):
                    nouns = [last, *(base for base, tag in self._morphology.lemmas(last) if tag == "NOUN")]
                    found |= {(verb, noun): entry for noun in nouns if self._wordnet.entry(noun, "n") is not None}
        return found
