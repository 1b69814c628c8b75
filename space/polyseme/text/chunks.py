"""spaCy's tokens for each chunk of text between spaces, worked out once and remembered.

spaCy never joins across a space, so a text's tokens are those of its chunks in turn.
"""

import re
from collections.abc import Iterable
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple, cast

from spacy import attrs
from spacy.language import Language
from spacy.tokenizer import Tokenizer

from polyseme.text import sentences
from polyseme.text.cleaning import clean, is_clean
from polyseme.text.embedded import parts_of
from polyseme.text.word_cache import keep_earliest

_CAPACITY = 100_000
# spaCy's affix search is quadratic in a chunk's length, so longer ones are first cut at punctuation.
_LONGEST = 80
_PIECE = re.compile(rf"[\w\u0300-\u036f\u00ad]{{1,{_LONGEST}}}|.", re.DOTALL)
_WORD = "[A-Za-z]+[a-z]{2}"
_PLAIN = re.compile(rf"""(["(]?)({_WORD})(?:(-)({_WORD}))?('s|)(?:([,.;:]?)("?)|([")])([,.]))""")
# spaCy reads these as "we'd" and "I'd" with the apostrophe left out.
_WHOLE_WORDS = ("wed", "Wed", "id", "Id")


class Token(NamedTuple):
    """A token within its chunk. `word` is cleaned, and `form` is that in lower case."""

    start: int
    end: int
    word: str
    form: str
    norm: str
    traits: int


Chunk = tuple[Any, ...]
"""The fields of a chunk's tokens, end to end. A flat tuple costs the garbage collector nothing."""

FIELDS = len(Token._fields)


def forms_of(chunk: Chunk) -> tuple[str, ...]:
    return chunk[Token._fields.index("form") :: FIELDS]


class ChunkTokenizer:
    """Gives the tokens of each chunk, and asks spaCy only about those that are new."""

    def __init__(self, nlp: Language, is_default: bool) -> None:
        self._nlp = nlp
        self._known: dict[str, Chunk] = {}
        if nlp.lang == "en" and isinstance(nlp.tokenizer, Tokenizer):
            for word in _WHOLE_WORDS:
                nlp.tokenizer.add_special_case(word, [{"ORTH": word}])
        self._special_cases = cast(Any, nlp.tokenizer).rules if is_default else None
        self._norm = cast(Any, nlp.vocab).lex_attr_getters[attrs.NORM]

    def __call__(self, chunks: list[str]) -> list[Chunk]:
        if len(self._known) > _CAPACITY:
            keep_earliest(self._known, _CAPACITY // 2)
        known = self._known
        found: list[Any] = list(map(known.get, chunks))
        if new := {at: chunks[at] for at, chunk in enumerate(found) if chunk is None}:
            long = {chunk: _PIECE.findall(chunk) for chunk in new.values() if len(chunk) > _LONGEST}
            self._cache(set(new.values()).difference(long).union(*long.values()))
            for at, chunk in new.items():
                found[at] = self._joined(long[chunk]) if chunk in long else known[chunk]
        return found

    def _joined(self, pieces: list[str]) -> Chunk:
        fields: list[Any] = []
        offset = 0
        for piece in pieces:
            fields += (value + offset if at % FIELDS < 2 else value for at, value in enumerate(self._known[piece]))
            offset += len(piece)
        return tuple(fields)

    def _cache(self, chunks: set[str]) -> None:
        chunks = {chunk for chunk in chunks if not self._cache_plain(chunk)}
        if not chunks:
            return
        cleaned = {chunk: clean(chunk) for chunk in chunks if not is_clean(chunk)}
        spellings = [cleaned[chunk][0] if chunk in cleaned else chunk for chunk in chunks]
        for chunk, tokens in zip(chunks, self._split(spellings), strict=True):
            tokens = self._split_embedded(tokens)
            if chunk in cleaned:
                _, starts, ends = cleaned[chunk]
                tokens = [Token(starts[t.start], ends[t.end - 1], *t[2:]) for t in tokens]
            self._known[chunk] = tuple(chain.from_iterable(tokens))

    def _cache_plain(self, chunk: str) -> bool:
        """Tokenise a chunk without spaCy if, like most, it is a word or two with some marks. Gives whether it was."""
        if self._special_cases is None or not (plain := _PLAIN.fullmatch(chunk)):
            return False
        parts = list(filter(None, plain.groups()))
        # A word may be special alone, as "cannot" is, or with what follows it, as "Mrs." and "let's" are.
        for part, following in pairwise([*parts, ""]):
            if part[0].isalpha() and (part in self._special_cases or part + following in self._special_cases):
                return False
        tokens = zip(accumulate(map(len, parts), initial=0), parts, strict=False)
        self._known[chunk] = tuple(
            chain.from_iterable([_token(chunk, at, len(part), self._norm(part)) for at, part in tokens])
        )
        return True

    def _split_embedded(self, tokens: list[Token]) -> list[Token]:
        """The same tokens, with any word that lies inside one, as in "|crane|", made a token of its own."""
        opened = []
        for token in tokens:
            if not (parts := parts_of(token.word)):
                opened.append(token)
            for start, end, is_text in parts:
                word, offset = token.word[start:end], token.start + start
                if is_text:
                    (own,) = self._split([word])
                    opened += (Token(t.start + offset, t.end + offset, *t[2:]) for t in self._split_embedded(own))
                else:
                    opened.append(Token(offset, offset + len(word), word, word.lower(), word.lower(), 0))
        return opened

    def _split(self, spellings: list[str]) -> Iterable[list[Token]]:
        # spaCy knows "don't" but not "DON'T".
        lowered = [s.lower() if "'" in s and s.isupper() and s.isascii() else s for s in spellings]
        with self._nlp.memory_zone():
            doc = self._nlp.tokenizer("\n".join(lowered))
            found = [(token.idx, token.text, token.norm_) for token in doc]
        found.reverse()
        offset = 0
        for spelling in spellings:
            tokens = []
            while found and found[-1][0] < offset + len(spelling):
                at, text, norm = found.pop()
                if not text.isspace():
                    tokens.append(_token(spelling, at - offset, len(text), norm))
            offset += len(spelling) + 1
            yield tokens


def _token(spelling: str, start: int, size: int, norm: str) -> Token:
    word = spelling[start : start + size]
    form = word.lower()
    # Equal strings share one object, which halves the cache.
    form = word if form == word else form
    return Token(start, start + size, word, form, form if norm == form else norm, sentences.traits(word))
