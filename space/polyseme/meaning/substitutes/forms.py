"""Writing a substitute as its target is written: inflected, capitalised, and with the right article."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from polyseme.store.space import Space
from polyseme.text.inflection import Inflection, Inflector, indefinite_article, is_lemma, listed_forms
from polyseme.text.morphology import Morphology
from polyseme.text.parse import Parse
from polyseme.text.targets import Target
from polyseme.text.tokens import Tokens
from polyseme.wordnet.database import TAG_OF_LETTER

_OF_TAG: dict[str, Inflection] = {"VBD": "past", "VBN": "participle", "NNS": "plural", "NNPS": "plural"}
DEGREES: dict[str, Inflection] = {
    "JJR": "comparative",
    "RBR": "comparative",
    "JJS": "superlative",
    "RBS": "superlative",
}
_CACHED = 50_000
_PRONOUNS = frozenset({"it", "me", "him", "her", "us", "them", "you"})
_SINGULAR_SUBJECTS = frozenset({"i", "he", "she", "it", "this", "that"})
_WITH_PARTICLE = re.compile(r"(\S+)( (?:up|down|out|off|away|back|over|around|aside|apart|together|forth|in|on))")


class Slot(NamedTuple):
    """How a target is written, and what stands around it.

    `between` is the text between a verb and its particle, as in "gave it up". `article` is any "a" or "an" before.
    """

    written: str
    case: Literal["lower", "title", "upper"]
    letter: str | None = None
    inflection: Inflection | None = None
    article: str | None = None
    between: str = ""
    before_pronoun: bool = False
    after_more: bool = False
    form_of_be: str | None = None


class Form(NamedTuple):
    """`article` is what the "a" or "an" before must become, if it must change. Unless it `fits`, it reads badly."""

    text: str
    article: str | None
    fits: bool


def plain_slot(parse: Parse, target: Target, has_own_capitals: bool = False) -> Slot:
    """Only the capitals, which is all that is known outside English. Those of "TV" are not passed on."""
    tokens, written = parse.tokens, _as_written(parse.tokens, target.first, target.end)
    if not written[0].isupper():
        return Slot(written, "lower")
    first, end = tokens.sentence_bounds[tokens.sentence_of[target.first] :][:2]
    if written.isupper() and len(written) > 1 and (not has_own_capitals or _as_written(tokens, first, end).isupper()):
        return Slot(written, "upper")
    return Slot(written, "lower" if has_own_capitals and tokens.is_word[first : target.first].any() else "title")


def english_slot(
    parse: Parse, target: Target, lemma: str, letter: str | None, *, particle: int | None, has_own_capitals: bool
) -> Slot:
    """`lemma` and `letter` are those of the chosen sense, which outranks the tagger. `particle` is a detached one."""
    tokens, slot = parse.tokens, plain_slot(parse, target, has_own_capitals)
    is_first = target.first == tokens.sentence_bounds[tokens.sentence_of[target.first]]
    before = "" if is_first else tokens.forms[target.first - 1]
    has_pronoun = parse.tags[target.end : target.end + 1] == ["PRP"] and tokens.forms[target.end] in _PRONOUNS
    inflection = _inflection(tokens.forms[target.head], parse.tags[target.head], lemma, letter)
    return slot._replace(
        letter=letter,
        inflection=inflection,
        article=_as_written(tokens, target.first - 1, target.first) if before in ("a", "an") else None,
        between=""
        if particle is None
        else _text_of(tokens, particle)[tokens.ends[target.end - 1] : tokens.ends[particle - 1]],
        before_pronoun=letter == "v" and particle is None and has_pronoun,
        after_more=before in ("more", "most") and letter in ("a", "r"),
        form_of_be=_form_of_be(parse, target.head, inflection) if letter == "v" else None,
    )


def _as_written(tokens: Tokens, first: int, end: int) -> str:
    return _text_of(tokens, first)[tokens.starts[first] : tokens.ends[end - 1]]


def _text_of(tokens: Tokens, token: int) -> str:
    return tokens.texts[int(tokens.text_bounds.searchsorted(token, "right")) - 1]


def _inflection(form: str, tag: str, lemma: str, letter: str | None) -> Inflection | None:
    """By the form where it tells, and by the tag where it does not: "put", "sheep", "walked"."""
    is_bare = form in lemma.replace("-", " ").split(" ") or form == lemma
    if letter == "n":
        # "Earnings" is a lemma, but "news" and "physics" are no plurals.
        return "plural" if _OF_TAG.get(tag) == "plural" or (not is_bare and form.endswith("s")) else None
    if letter == "v":
        verb = lemma.partition(" ")[0]
        pasts: list[Inflection] = [one for one in ("past", "participle") if form in listed_forms(verb, "v", one)]
        if is_bare or form in ("am", "are"):
            return _OF_TAG[tag] if _OF_TAG.get(tag) in pasts else None
        if len(pasts) == 1:
            return pasts[0]
        if form.endswith(("ing", "s")):
            return "third_person" if form.endswith("s") else "gerund"
        return "past" if tag in ("VBD", "VBP", "VB") or form == "were" else "participle"
    if letter is None or is_bare:
        return DEGREES.get(tag) if letter else None
    return "superlative" if form.endswith("st") else "comparative" if form.endswith(("er", "worse")) else None


def _form_of_be(parse: Parse, verb: int, inflection: Inflection | None) -> str | None:
    """Where "be" would need a form that other verbs lack: "am", "are" or "were"."""
    if inflection != "past" and parse.tags[verb] != "VBP":
        return None
    first = parse.tokens.sentence_bounds[parse.tokens.sentence_of[verb]]
    subjects = (at for at in range(first, verb) if parse.heads[at] == verb and parse.deps[at].startswith("nsubj"))
    form, tag = next(((parse.tokens.forms[at], parse.tags[at]) for at in subjects), ("it", ""))
    if inflection == "past":
        return None if form in _SINGULAR_SUBJECTS or tag in ("NN", "NNP") else "were"
    return "am" if form == "i" else "are"


class FormWriter:
    """`space` tells which forms are in use."""

    def __init__(self, space: Space, morphology: Morphology) -> None:
        self._space, self._morphology = space, morphology
        self._count = lru_cache(_CACHED)(self._count_of)
        self._inflector = Inflector(self._count)
        self._inflected = lru_cache(_CACHED)(self._inflect)

    def __call__(self, word: str, slot: Slot) -> Form:
        text, fits = self._inflected(word, slot.letter, slot.inflection) if slot.letter else (word, True)
        if slot.form_of_be and word.partition(" ")[0] == "be":
            text = slot.form_of_be + word[2:]
        elif slot.after_more and slot.letter:
            # One cannot say "more good", or "more big".
            fits = fits and self._inflected(word, slot.letter, "comparative")[0].startswith("more ")
        if slot.between and (parts := _WITH_PARTICLE.fullmatch(text)):
            text = slot.between.join(parts.groups())
        else:
            # Nor "gave up it".
            fits = fits and not (slot.before_pronoun and _WITH_PARTICLE.fullmatch(text))
            text += slot.between
        article = None
        if slot.article and text and (needed := indefinite_article(text)) != slot.article.lower():
            article = needed if slot.article.islower() else needed.upper() if slot.case == "upper" else needed.title()
        if slot.case != "lower":
            text = text.upper() if slot.case == "upper" else text[:1].upper() + text[1:]
        return Form(text, article, fits)

    def _inflect(self, word: str, letter: str, inflection: Inflection | None) -> tuple[str, bool]:
        lemma = self._lemma(word, letter)
        if not inflection:
            # WordNet lists "faster" beside "quickly".
            return word, letter in "nv" or lemma == word
        text = self._inflector.inflect(lemma, letter, inflection)
        if inflection == "plural" and text == word:
            # A mass noun cannot stand for a plural.
            return text, text.endswith(("s", "people"))
        # A phrase has no degrees: "more ahead of time".
        return text, letter in "nv" or " " not in word

    def is_in_use(self, word: str, slot: Slot) -> bool:
        """Whether the space has a word so inflected. WordNet has the verb "to full", but nobody writes "fulled"."""
        form = self._inflected(word, slot.letter, slot.inflection)[0]
        return form.endswith(("ier", "iest")) or all(map(self._count, form.lower().replace("-", " ").split()))

    def _lemma(self, word: str, letter: str) -> str:
        """A candidate may come inflected already, as WordNet's "larger" does."""
        if is_lemma(word, letter) and word not in ("better", "best", "worse", "worst", "lesser"):
            return word
        lemmas = (lemma for lemma, tag in self._morphology.lemmas(word) if tag == TAG_OF_LETTER[letter])
        return next((lemma for lemma in lemmas if is_lemma(lemma, letter)), word)

    def _count_of(self, form: str) -> int:
        row = self._space.row(form)
        return self._space.counts.item(row) if row >= 0 else 0
