"""From instances to targets: which tokens are meant, with their lemma and part of speech."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from polyseme.errors import InputError, PolysemeError, quoted
from polyseme.instances import Instance
from polyseme.text.matching import Fit, Match, Matcher
from polyseme.text.parser import Parse, Parser
from polyseme.text.tokens import Tokens

CONTENT_TAGS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})

_SPANS_LISTED = 10


class Target(NamedTuple):
    """The tokens from `first` up to `end`, in the text numbered `text`, found by `word` if by any."""

    text: int
    first: int
    end: int
    head: int
    lemma: str
    pos: str
    word: str | None = None


class TargetFinder:
    """Finds the targets of one request.

    `default_words` are those meant by an instance that names none; without them, every
    content word is. With `single`, an instance must have exactly one target. `reach`
    is how many tokens on each side of a target must be parsed as well.
    """

    def __init__(
        self, parser: Parser, *, default_words: Matcher | None = None, single: bool = False, reach: int = 0
    ) -> None:
        self._parser = parser
        self._default_words = default_words
        self._single = single
        self._reach = reach
        self._matchers: dict[str | int, Matcher] = {}

    def __call__(self, instances: Sequence[Instance]) -> tuple[Parse, list[Target], dict[int, PolysemeError]]:
        """The parse, the targets in order, and the error of each instance that has one."""
        tokens = self._parser.tokenize([instance.content for instance in instances])
        errors: dict[int, PolysemeError] = {}
        candidates: dict[int, Sequence[int]] = {}
        needed: list[int] = []
        for text, instance in enumerate(instances):
            try:
                candidates[text] = self._candidates(tokens, text, instance)
                needed += self._widened(candidates[text], tokens.of_text(text))
            except InputError as error:
                errors[text] = error
        parse = self._parser.parse(tokens, np.unique(tokens.sentence_of[needed]))
        targets: list[Target] = []
        for text, found in candidates.items():
            try:
                targets += self._targets(parse, text, instances[text], found)
            except InputError as error:
                errors[text] = error
        return parse, targets, errors

    def _matcher(self, instance: Instance) -> Matcher | None:
        words = instance.words if instance.word is None else [instance.word]
        if words is None:
            return self._default_words
        # A request's `words` is one list that all its instances share.
        key = instance.word or id(words)
        if key not in self._matchers:
            self._matchers[key] = Matcher(words, self._parser)
        return self._matchers[key]

    def _candidates(self, tokens: Tokens, text: int, instance: Instance) -> Sequence[int]:
        within = tokens.of_text(text)
        if not within:
            raise InputError("blank_text", "The text is blank. Give some words, or leave the instance out.")
        if (span := instance.span) is not None:
            return _covered(tokens, text, *span)
        if matcher := self._matcher(instance):
            return matcher.candidates(tokens, within)
        if self._single:
            raise InputError("no_target", "No word is named. Give word, or start and end.")
        return within

    def _widened(self, candidates: Sequence[int], within: range) -> Iterable[int]:
        if not self._reach:
            return candidates
        reach = range(-self._reach, self._reach + 1)
        return (at + step for at in candidates for step in reach if at + step in within)

    def _targets(
        self, parse: Parse, text: int, instance: Instance, candidates: Sequence[int]
    ) -> list[Target]:
        if instance.span is not None:
            found = [self._spanned(parse, text, instance, candidates[0], candidates[-1] + 1)]
        elif matcher := self._matcher(instance):
            matches = matcher.matches(parse, candidates, parse.tokens.of_text(text).stop)
            found = [self._target(parse, text, m.first, m.end, m) for m in _meant(matches, instance)]
        else:
            found = self._content_words(parse, text)
        if self._single and len(found) != 1:
            raise _not_single(parse.tokens, found)
        if instance.lemma is None and instance.pos is None:
            return found
        return [t._replace(lemma=instance.lemma or t.lemma, pos=instance.pos or t.pos) for t in found]

    def _spanned(self, parse: Parse, text: int, instance: Instance, first: int, end: int) -> Target:
        matcher = instance.word and self._matcher(instance)
        if not (matcher and instance.word and instance.span):
            return self._target(parse, text, first, end)
        for match in matcher.matches(parse, [first], end):
            if match.end == end:
                return self._target(parse, text, first, end, match)
        held = parse.tokens.texts[text][slice(*instance.span)]
        if held.strip().casefold() != instance.word.casefold():
            raise InputError(
                "span_mismatch",
                f"The span {instance.span[0]}-{instance.span[1]} holds {quoted(held)}, "
                f"not {quoted(instance.word)}. Offsets count code points, and end is exclusive.",
            )
        return self._target(parse, text, first, end)

    def _content_words(self, parse: Parse, text: int) -> list[Target]:
        tokens, targets = parse.tokens, []
        within = tokens.of_text(text)
        spaced, is_word = (
            mask[within.start : within.stop].tolist() for mask in (tokens.spaced, tokens.is_word)
        )
        first = within.start
        while first < within.stop:
            end = first + 1
            # "e-mail" is one word, though spaCy makes it three tokens.
            while (
                end + 1 < within.stop
                and tokens.forms[end] == "-"
                and not (spaced[end - 1 - within.start] or spaced[end - within.start])
                and is_word[end - 1 - within.start]
                and is_word[end + 1 - within.start]
            ):
                end += 2
            if is_word[first - within.start] and not CONTENT_TAGS.isdisjoint(parse.pos[first:end:2]):
                targets.append(self._target(parse, text, first, end))
            first = end
        return targets

    def _target(self, parse: Parse, text: int, first: int, end: int, match: Match | None = None) -> Target:
        tokens = parse.tokens
        head = first if end == first + 1 else head_of(parse, first, end)
        words = list((tokens.words if parse.pos[head] == "PROPN" else tokens.forms)[first:end])
        words[head - first] = self._lemma(parse, head, match.forms[head - first] if match else None)
        lemma = _joined(tokens, first, words)
        return Target(text, first, end, head, lemma, parse.pos[head], match.word if match else None)

    def _lemma(self, parse: Parse, at: int, wanted: str | None) -> str:
        """The lemma that the token was found by, or else the parser's, unless that is no word."""
        form, lemma, morphology = parse.tokens.forms[at], parse.lemmas[at], self._parser.morphology
        if wanted not in (None, form, form.rstrip("."), lemma.lower()):
            return wanted or lemma
        if lemma.lower() != form and not morphology.knows(lemma) and morphology.knows(morphology.base(form)):
            return morphology.base(form)
        return lemma or form


def spelling(tokens: Tokens, target: Target) -> str:
    """A target's cleaned form, in lower case."""
    return _joined(tokens, target.first, tokens.forms[target.first : target.end])


def _joined(tokens: Tokens, first: int, words: Sequence[str]) -> str:
    """Words that stand for the tokens from `first` on, spaced as those are."""
    if len(words) == 1:
        return words[0]
    gaps = tokens.starts[first + 1 : first + len(words)] > tokens.ends[first : first + len(words) - 1]
    return "".join(" " * gap + word for gap, word in zip([False, *gaps.tolist()], words, strict=True))


def head_of(parse: Parse, first: int, end: int) -> int:
    """The last word of a span whose own head is not another of its tokens."""
    heads = enumerate(parse.heads[first:end].tolist(), first)
    outward = [at for at, head in heads if head == at or not first <= head < end]
    return max(outward, key=lambda at: (parse.tokens.is_word[at], parse.pos[at] in CONTENT_TAGS, at))


def _covered(tokens: Tokens, text: int, start: int, end: int) -> range:
    """The tokens that a span touches."""
    content, within = tokens.texts[text], tokens.of_text(text)
    if not 0 <= start <= len(content) or not 0 <= end <= len(content):
        fault = f"is outside the text, which has {len(content)} code points: it holds"
    elif end < start:
        fault = "is reversed: the other way round it holds"
    else:
        first = within.start + int(tokens.ends[within.start : within.stop].searchsorted(start, "right"))
        stop = within.start + int(tokens.starts[within.start : within.stop].searchsorted(end))
        if start < end and first < stop:
            return range(first, stop)
        fault = "has no word in it: it holds"
    held = content[max(min(start, end), 0) : max(start, end, 0)]
    remedy = "Give a start before the end, around a word of the text."
    raise InputError("invalid_span", f"The span {start}-{end} {fault} {quoted(held)}. {remedy}")


def _meant(matches: list[Match], instance: Instance) -> list[Match]:
    good = [match for match in matches if match.fit == Fit.GOOD]
    if instance.word is None:
        return good
    # The word is said to be there, so a merely plausible match outweighs the parser's opinion.
    if not (matches := good or matches):
        detail = (
            f"{quoted(instance.word)} is not in the text. Give a word that occurs in it, or start and end."
        )
        raise InputError("word_not_found", detail)
    if instance.occurrence is None:
        return matches
    if instance.occurrence > len(matches):
        raise InputError(
            "occurrence_not_found",
            f"occurrence is {instance.occurrence}, but the text has {len(matches)} of "
            f"{quoted(instance.word)}. Count from 1.",
        )
    return [matches[instance.occurrence - 1]]


def _not_single(tokens: Tokens, found: list[Target]) -> InputError:
    if not found:
        return InputError("word_not_found", "None of the words is in the text. Give word, or start and end.")
    spans = [f"{tokens.starts[t.first]}-{tokens.ends[t.end - 1]}" for t in found[:_SPANS_LISTED]]
    return InputError(
        "ambiguous_target",
        f"There are {len(found)} targets, at {', '.join(spans)}{', …' * (len(found) > len(spans))}, "
        "and this call needs one. Give occurrence, or start and end.",
    )
