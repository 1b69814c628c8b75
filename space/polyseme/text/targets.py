"""A target: which tokens are meant, with their lemma and part of speech."""

from collections.abc import Iterable, Sequence
from itertools import compress, filterfalse
from operator import and_
from typing import NamedTuple

from polyseme.text.parse import Parse
from polyseme.text.spelling import with_spaces
from polyseme.text.tokens import Tokens

# A named tuple's own constructor is a Python function, and takes three times as long.
_new = tuple.__new__


class Target(NamedTuple):
    """The tokens from `first` up to `end`.

    `instance` is its instance's place in the batch, and `word` the word of the request that it matched, if any.
    """

    instance: int
    first: int
    end: int
    head: int
    lemma: str
    pos: str
    word: str | None = None

    def read_as(self, lemma: str, pos: str) -> "Target":
        return _new(Target, (*self[:4], lemma, pos, self.word))


def target_at(parse: Parse, instance: int, first: int, end: int, wanted: Sequence[str] = ()) -> Target:
    """The target at these tokens. `wanted` is the matched word, token by token, with any detached particle last."""
    if end == first + 1 and not wanted:
        return _words_at(parse, instance, [first])[0]
    tokens = parse.tokens
    head = first if end == first + 1 else head_of(parse, first, end)
    lemma = _lemma(parse, head, wanted[head - first] if wanted else None)
    if end > first + 1:
        words = list((tokens.words if parse.pos[head] == "PROPN" else tokens.forms)[first:end])
        words[head - first] = lemma
        lemma = joined(tokens, first, words)
    lemma = with_spaces(" ".join([lemma, *wanted[end - first :]]))
    return Target(instance, first, end, head, lemma, parse.pos[head])


def _words_at(parse: Parse, instance: int, tokens: Iterable[int]) -> list[Target]:
    """Without a call for each of the many words that are their own lemma."""
    forms, lemmas, pos = parse.tokens.forms, parse.lemmas, parse.pos
    return [
        _new(Target, (instance, at, at + 1, at, with_spaces(lemma) if "_" in lemma else lemma, pos[at], None))
        for at in tokens
        for lemma in [lemmas[at] if lemmas[at].lower() == forms[at] else _lemma(parse, at, None)]
    ]


def phrasal_lemmas(parse: Parse, target: Target) -> list[str]:
    """The "take off" of a target that is just the "took" of "took it off", or nothing."""
    particle = parse.particles.get(target.head, -1)
    return [f"{target.lemma.lower()} {parse.tokens.forms[particle]}"] if particle >= target.end else []


def content_words(parse: Parse, instance: int, within: range) -> list[Target]:
    """A target for each content word among these tokens."""
    is_content = parse.is_content
    wholes = [
        target_at(parse, instance, first, end)
        for first, end in hyphenated_words(parse.tokens, within)
        if any(is_content[first:end:2])
    ]
    return word_targets(parse, instance, within, is_content, wholes)


def word_targets(
    parse: Parse, instance: int, within: range, is_wanted: Sequence[bool], wholes: list[Target]
) -> list[Target]:
    """The `wholes`, and a target for each wanted word outside them, in order."""
    own = slice(within.start, within.stop)
    inside = {at for whole in wholes for at in range(whole.first, whole.end)}
    words = compress(within, map(and_, is_wanted[own], parse.tokens.is_word[own].tolist()))
    singles = _words_at(parse, instance, filterfalse(inside.__contains__, words))
    return sorted(singles + wholes) if wholes else singles


def hyphenated_words(tokens: Tokens, within: range) -> list[tuple[int, int]]:
    """The first token and the end of each word such as "e-mail", which spaCy makes three tokens."""
    spans: list[tuple[int, int]] = []
    if "-" not in (inner := tokens.forms[within.start + 1 : max(within.stop - 1, 0)]):
        return spans
    for at in (at for at, form in enumerate(inner, within.start + 1) if form == "-"):
        if tokens.is_word[at - 1] and tokens.is_word[at + 1] and tokens.ends[at - 1] + 1 == tokens.starts[at + 1]:
            spans.append((spans.pop()[0] if spans and spans[-1][1] == at else at - 1, at + 2))
    return spans


def _lemma(parse: Parse, at: int, wanted: str | None) -> str:
    """The lemma that the token was found by, or else the parser's, unless that is no word."""
    form, lemma, morphology = parse.tokens.forms[at], parse.lemmas[at], parse.morphology
    if wanted and wanted not in (form, form.rstrip("."), lemma.lower()):
        return wanted
    if lemma.lower() != form and not morphology.knows(lemma) and morphology.knows(morphology.base(form)):
        return morphology.base(form)
    return lemma or form


def spelling(tokens: Tokens, target: Target) -> str:
    """A target's cleaned form, in lower case."""
    if target.end == target.first + 1:
        return tokens.forms[target.first]
    return joined(tokens, target.first, tokens.forms[target.first : target.end])


def joined(tokens: Tokens, first: int, words: Sequence[str]) -> str:
    """Words that stand for the tokens from `first` on, spaced as those are."""
    if len(words) == 1:
        return words[0]
    text, start, end = words[0], tokens.starts.item, tokens.ends.item
    for at, word in enumerate(words[1:], first):
        text += " " + word if start(at + 1) > end(at) else word
    return text


def head_of(parse: Parse, first: int, end: int) -> int:
    """The last word of a span whose own head is not another of its tokens."""
    heads = enumerate(parse.heads[first:end].tolist(), first)
    outward = [at for at, head in heads if head == at or not first <= head < end]
    return max(outward, key=lambda at: (parse.tokens.is_word[at], parse.is_content[at], at))
