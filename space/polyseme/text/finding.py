"""Finding the targets that instances name, and parsing only the sentences that may hold them."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from polyseme.errors import InputError, PolysemeError, quoted
from polyseme.schema.instances import Instance
from polyseme.text.markup import visible
from polyseme.text.matching import Match, Matcher, MatchQuality
from polyseme.text.parse import Parse
from polyseme.text.parser import Parser
from polyseme.text.spelling import with_spaces
from polyseme.text.targets import Target, content_words, target_at
from polyseme.text.tokens import Tokens

EveryWord = Callable[[Parse, int, range], list[Target]]

_SPANS_LISTED = 10


class TargetFinder:
    """Finds the targets of one request.

    `unnamed` finds the targets of an instance that names none. With `single`, an instance must have exactly
    one. `reach` is how many tokens on each side of a target must be parsed too. `given_parse` is a ready parse
    of the one text that all the instances share.
    """

    def __init__(
        self,
        parser: Parser,
        *,
        unnamed: Matcher | EveryWord = content_words,
        single: bool = False,
        reach: int = 0,
        given_parse: Parse | None = None,
    ) -> None:
        self._parser, self._given_parse = parser, given_parse
        self._default_words = unnamed if isinstance(unnamed, Matcher) else None
        self._every_word: EveryWord = content_words if isinstance(unnamed, Matcher) else unnamed
        self._single = single
        self._reach = reach
        self._matchers: dict[str | int, Matcher] = {}

    def __call__(self, instances: Sequence[Instance]) -> tuple[Parse, list[Target], dict[int, PolysemeError]]:
        """The parse, the targets in order, and the error of each instance that has one."""
        numbers: dict[str, int] = {}
        texts = [numbers.setdefault(instance.content, len(numbers)) for instance in instances]
        tokens = self._given_parse.tokens if self._given_parse else self._parser.tokenize(list(numbers))
        errors: dict[int, PolysemeError] = {}
        candidates: dict[int, Sequence[int]] = {}
        needed: list[int] = []
        for at, (instance, text) in enumerate(zip(instances, texts, strict=True)):
            try:
                candidates[at] = self._candidates(tokens, text, instance)
                needed += self._widened(candidates[at], tokens.of_text(text))
            except InputError as error:
                # Its traceback would keep the whole batch in memory, in a cycle.
                errors[at] = error.with_traceback(None)
        parse = self._given_parse or self._parser.parse(tokens, np.bincount(tokens.sentence_of[needed]).nonzero()[0])
        targets: list[Target] = []
        for at, found in candidates.items():
            try:
                targets += self._targets(parse, at, instances[at], found, tokens.of_text(texts[at]))
            except InputError as error:
                errors[at] = error.with_traceback(None)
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
        """The tokens where an instance's targets may be, judged before parsing."""
        within = tokens.of_text(text)
        # A line of a page may hold nothing but tags, which is no mistake.
        if not within and not visible(instance.content):
            raise InputError("blank_text", "The text is blank. Give some words, or leave it out.")
        if (span := instance.span) is not None:
            return covered(tokens, text, *span)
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
        self, parse: Parse, at: int, instance: Instance, candidates: Sequence[int], within: range
    ) -> list[Target]:
        if instance.span is not None:
            found = [self._spanned(parse, at, instance, candidates[0], candidates[-1] + 1)]
        elif matcher := self._matcher(instance):
            matches = _selected(matcher.matches(parse, candidates, within.stop), instance)
            found = [_matched(parse, at, match) for match in matches]
        else:
            found = self._every_word(parse, at, within)
        if self._single and len(found) != 1:
            raise _not_single(parse.tokens, found)
        if instance.lemma is None and instance.pos is None:
            return found
        return [t._replace(lemma=with_spaces(instance.lemma or t.lemma), pos=instance.pos or t.pos) for t in found]

    def _spanned(self, parse: Parse, at: int, instance: Instance, first: int, end: int) -> Target:
        """The target at an instance's span, which must agree with its word if it gives both."""
        matcher = instance.word and self._matcher(instance)
        if not (matcher and instance.word and instance.span):
            return target_at(parse, at, first, end)
        for match in matcher.matches(parse, [first], end):
            if match.end == end:
                return _matched(parse, at, match)
        held = instance.content[slice(*instance.span)]
        if held.strip().casefold() != instance.word.casefold():
            raise InputError(
                "span_mismatch",
                f"The span {instance.span[0]}-{instance.span[1]} holds {quoted(held)}, "
                f"not {quoted(instance.word)}. Offsets count code points, and end is exclusive.",
            )
        return target_at(parse, at, first, end)


def _matched(parse: Parse, at: int, match: Match) -> Target:
    return target_at(parse, at, match.first, match.end, match.forms)._replace(word=match.word)


def covered(tokens: Tokens, text: int, start: int, end: int) -> range:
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


def _selected(matches: list[Match], instance: Instance) -> list[Match]:
    """The matches that an instance asks for: the good ones, or the one at its `occurrence`."""
    good = [match for match in matches if match.quality == MatchQuality.GOOD]
    if instance.word is None:
        return good
    # The caller says that the word is there, so a plausible match will do if there is no good one.
    if not (matches := good or matches):
        detail = f"{quoted(instance.word)} is not in the text. Give a word that occurs in it, or start and end."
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
