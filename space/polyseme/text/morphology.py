"""The lemmas that a form might have, from the pipeline's own tables and with no parse."""

import re
from functools import cached_property, lru_cache

from spacy.language import Language
from spacy.lookups import Lookups

from polyseme.text.spelling import unaccented

_CLASSES = ("verb", "noun", "adj", "adv")
_CACHED_FORMS = 30_000
_TAKES_ES = ("s", "x", "z", "ch", "sh", "o")
_DOUBLING = ("ed", "ing", "er", "est")
_WOULD_DOUBLE = re.compile(r"(^|[^aeiou])[aeiou][^aeiouwxy]$")


class Morphology:
    """Lemmas for a form with no sentence: all the plausible `lemmas`, the one `base`, and its `spellings`."""

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        lemmatizer = dict(nlp.pipeline).get("lemmatizer")
        tables: Lookups = getattr(lemmatizer, "lookups", Lookups())
        self._lookup = tables.get_table("lemma_lookup", {})
        index, irregular, rules = (tables.get_table(f"lemma_{t}", {}) for t in ("index", "exc", "rules"))
        self._known = {pos: frozenset(index.get(pos, ())) for pos in _CLASSES}
        self._irregular = {pos: irregular.get(pos, {}) for pos in _CLASSES}
        self._rules = {pos: [(old, new) for old, new in rules.get(pos, ()) if old] for pos in _CLASSES}
        self._endings = {pos: tuple(old for old, _ in self._rules[pos]) for pos in _CLASSES}
        self._english = nlp.lang == "en"
        # A form that is both a verb and the past of another, with that other: "lay" and "lie".
        self.homographs: dict[str, str] = {
            form: lemmas[0]
            for form, lemmas in self._irregular["verb"].items()
            if self._english and form in self._known["verb"] and form not in lemmas
        }
        # Other languages' rules are code of their own, which finds lemmas that these tables would not.
        self.has_tables = bool(self._lookup or rules) and (self._english or getattr(lemmatizer, "mode", "") == "lookup")
        self.stop_words = frozenset(nlp.Defaults.stop_words)
        self.lemmas = lru_cache(_CACHED_FORMS)(self._lemmas)
        self.spellings = lru_cache(_CACHED_FORMS)(self._spellings)
        self.base = lru_cache(_CACHED_FORMS)(self._base)

    def knows(self, word: str, tag: str | None = None) -> bool:
        """Whether the lemmatiser lists a word as a lemma: in any part of speech, or in that of a Universal tag."""
        word = self.plain(word)
        if tag:
            return word in self._known.get(tag.lower(), ())
        return word in self._any_known

    @cached_property
    def _any_known(self) -> frozenset[str]:
        return frozenset[str]().union(*self._known.values())

    def lemmas_of_typed(self, form: str) -> tuple[tuple[str, str], ...]:
        """`lemmas` or, where the tables cannot be trusted, the pipeline's guess too, which is far slower."""
        if self.has_tables or not self._nlp.has_pipe("lemmatizer"):
            return self.lemmas(form)
        with self._nlp.memory_zone():
            # Some languages tell a noun by its capital. With no sentence, the part of speech is left open.
            guesses = [doc[0].lemma_.lower() for doc in self._nlp.pipe([form, form.title()]) if len(doc) == 1]
        return (*self.lemmas(form), *((lemma, "X") for lemma in dict.fromkeys(guesses) if lemma not in ("", form)))

    def plain(self, word: str) -> str:
        """Without its accents in English, where they are optional. Elsewhere they tell words apart."""
        return unaccented(word) if self._english else word

    def _lemmas(self, form: str) -> tuple[tuple[str, str], ...]:
        """Each plausible lemma other than the form itself, with its Universal tag; the likeliest first."""
        irregular = [(lemma, pos) for pos in _CLASSES for lemma in self._irregular[pos].get(form, ())]
        listed = {pos for _, pos in irregular}
        # "its" and "as" are no plurals.
        classes = () if form in self.stop_words and len(form) < 4 else _CLASSES
        regular = [pos for pos in classes if form.endswith(self._endings[pos]) and pos not in listed]
        if not (irregular or regular or self._lookup):
            return ()
        stems = [(stem, pos) for pos in regular for stem in self._stems(form, pos)]
        found = irregular + [(stem, pos) for stem, pos in stems if self.plain(stem) in self._known[pos]]
        if not found and not self.knows(form) and form not in self.stop_words:
            found = [(stem, pos) for stem, pos in stems if pos != "adj"]
        if isinstance(looked_up := self._lookup.get(form), str):
            found.append((looked_up.lower(), "x"))
        return tuple(dict.fromkeys((lemma, pos.upper()) for lemma, pos in found if lemma != form))

    def _spellings(self, form: str) -> frozenset[str]:
        """Every word that a user might type to mean this form."""
        words = (form, form.rstrip(".") or form, *(lemma for lemma, _ in self.lemmas(form)))
        return frozenset((*words, *map(self.plain, words)))

    def _base(self, form: str) -> str:
        """One lemma for a form, whatever its sentence."""
        for lemma, pos in self.lemmas(form):
            # "number" is a word of its own, and seldom the comparative of "numb".
            if pos == "X" or (self.knows(lemma) and not (pos in ("ADJ", "ADV") and self.knows(form))):
                return lemma
        return form

    def _stems(self, form: str, pos: str) -> list[str]:
        stems = [form[: -len(old)] + new for old, new in self._rules[pos] if form.endswith(old)]
        stems = [stem for stem in stems if len(stem) > 1]
        if not self._english:
            return stems
        undoubled = [stem[:-1] for stem in stems if form[len(stem) :] in _DOUBLING and stem[-1] == stem[-2]]
        stems = [stem for stem in stems if self._spells(stem, form, pos)]
        return stems if self._known[pos].intersection(stems) else stems + undoubled

    def _spells(self, stem: str, form: str, pos: str) -> bool:
        """Whether English spelling leads from stem to form: "rates" and "rated" are not forms of "rat"."""
        ending = form.removeprefix(stem)
        if ending == "s":
            return not stem.endswith("s")
        if ending == "es":
            return stem.endswith(_TAKES_ES)
        if ending in _DOUBLING:
            return not (_WOULD_DOUBLE.search(stem) and stem + "e" in self._known[pos])
        return True
