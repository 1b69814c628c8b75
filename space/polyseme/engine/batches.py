"""A request's instances, checked and parsed a batch at a time, so that memory stays bounded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from polyseme.core.cancellation import cancellable
from polyseme.engine.answer_size import RowSize, clue_values
from polyseme.errors import InputError, LimitError, PolysemeError, Problem
from polyseme.schema.instances import Instance, is_turned_down
from polyseme.schema.limits import Limits
from polyseme.schema.requests import InstancesRequest
from polyseme.schema.results import Disambiguation, TokenVector
from polyseme.schema.results.columns import Records
from polyseme.schema.validation import checked
from polyseme.store.space import Space
from polyseme.text.batch import Batch
from polyseme.text.contexts import Contexts, ParsedTexts
from polyseme.text.finding import EveryWord, TargetFinder
from polyseme.text.matching import Matcher
from polyseme.text.parse import Parse
from polyseme.text.parser import Parser
from polyseme.text.targets import content_words

Explained = TypeVar("Explained", Disambiguation, TokenVector)

TARGETS_AT_ONCE = 512

_CHARACTERS_AT_ONCE = 60_000
# Up to this many targets, parsing is quick enough that no estimate is needed.
_TARGETS_COUNTED_EXACTLY = 20_000
# Prose has 1.3 to 1.8 targets for each word that is all letters and no stop word.
_MIN_TARGETS_PER_WORD = 0.9


@dataclass(frozen=True)
class InstanceReader:
    """The space, parser and limits that a request's instances are read with."""

    space: Space
    parser: Parser
    limits: Limits
    given_parse: Parse | None = None
    """The parse of the request's one text, if the caller has made it already."""

    def __post_init__(self) -> None:
        if self.parser.language != self.space.language:
            raise InputError(
                "language_mismatch",
                f"The space is for the language {self.space.language}, and the parser {self.parser.name} "
                f"for {self.parser.language}. Give a parser of the space's language.",
            )

    def stream(self, request: InstancesRequest, *, training: bool = False) -> "InstanceStream":
        return InstanceStream(self, request, training)

    def batches_of(self, instances: Sequence[Any]) -> Iterator[Batch]:
        """For instances that have one target each."""
        return self.stream(InstancesRequest(instances=list(instances))).batches(single=True)


class InstanceStream:
    """One pass over a request. A bad instance is raised or, if the request says to skip, kept in `errors`."""

    def __init__(self, reader: InstanceReader, request: InstancesRequest, training: bool) -> None:
        self._skips = request.on_error == "skip"
        self._errors: dict[int, Problem] = {}
        self._reader, self._limits = reader, reader.limits
        self._values = 0
        given = request.unchecked_instances()
        self.size = len(given)
        self._limits.check("max_training_instances" if training else "max_instances", self.size)
        shared = {"word": request.word, "words": request.words}
        self._instances: dict[int, Instance] = {}
        labels = request.labels if request.instances is not None else None
        for position, fields in enumerate(given):
            if (labels and labels[position] is None) or (training and is_turned_down(fields)):
                continue
            try:
                self._instances[position] = self._checked(fields, shared, labels and labels[position], training)
            except (InputError, LimitError) as error:
                self.refuse(position, error)
        # A request's `words` is one list that all its instances share.
        lists = {id(one.words): one.words for one in self._instances.values() if one.words}
        self._limits.check_words(sum(sum(map(len, words)) + len(words) for words in lists.values()))

    @property
    def errors(self) -> list[Problem]:
        return [self._errors[position] for position in sorted(self._errors)]

    def refuse(self, position: int, error: PolysemeError) -> None:
        """Raise an instance's error or, if the request says to skip, record it."""
        if not self._skips:
            raise error.at(position) from None
        self._errors[position] = error.at(position).problem()

    def batches(
        self,
        *,
        unnamed: Matcher | EveryWord = content_words,
        single: bool = False,
        reach: int = 0,
        row_size: RowSize | None = None,
        at_once: int = TARGETS_AT_ONCE,
    ) -> Iterator[Batch]:
        """Of up to `at_once` targets. `row_size` counts towards the limit on an answer; see `TargetFinder` too."""
        if row_size and not isinstance(unnamed, Matcher):
            self._check_estimated_size(row_size.flat)
        find_targets = TargetFinder(
            self._reader.parser, unnamed=unnamed, single=single, reach=reach, given_parse=self._reader.given_parse
        )
        groups = list(self._groups())
        for done, positions in enumerate(cancellable(groups), 1):
            instances = [self._instances[position] for position in positions]
            parse, targets, errors = find_targets(instances)
            for at in sorted(errors):
                self.refuse(positions[at], errors[at])
            if row_size:
                self.count(row_size.total(parse, targets, instances))
                # The answer is on course to pass the limit, so the rest is counted before any more rows are built.
                if self._values * len(groups) > self._limits.max_answer_values * done:
                    self._count_ahead(groups[done:], find_targets, row_size)
                    row_size = None
            parsed = ParsedTexts(parse, self._reader.space)
            for first in cancellable(range(0, len(targets), at_once)):
                yield Batch(Contexts(parsed, targets[first : first + at_once]), instances, positions)

    def count(self, values: int) -> None:
        """Add to the size of the answer, and refuse the request if that is now past the limit."""
        self._values += values
        self._limits.check("max_answer_values", self._values)

    def with_clues_counted(self, rows: Records[Explained]) -> Records[Explained]:
        """Clues cannot be counted until their rows are made."""
        self.count(clue_values(rows))
        return rows

    def _count_ahead(self, groups: list[list[int]], find_targets: TargetFinder, row_size: RowSize) -> None:
        """Count the values of the remaining groups, without making their rows."""
        for positions in cancellable(groups):
            instances = [self._instances[position] for position in positions]
            parse, targets, _ = find_targets(instances)
            self.count(row_size.total(parse, targets, instances))

    def _check_estimated_size(self, values_per_target: int) -> None:
        """Refuse at once if a low estimate of the targets is past the limit. An exact count could take a minute."""
        texts = [one.content for one in self._instances.values() if not one.names_one_word and one.words is None]
        most = max(self._limits.max_answer_values // values_per_target, _TARGETS_COUNTED_EXACTLY)
        if sum(map(len, texts)) <= 2 * most:
            return
        stop_words, words = self._reader.parser.morphology.stop_words, 0
        for text in texts:
            words += sum(word.isalpha() and word not in stop_words for word in text.lower().split())
            if (targets := int(words * _MIN_TARGETS_PER_WORD)) > most:
                self._limits.check("max_answer_values", targets * values_per_target)

    def _checked(self, fields: Any, shared: dict[str, Any], label: Any, training: bool) -> Instance:
        """Validate an instance, and apply the request's `word`, `words` and label for it."""
        instance = checked(Instance, fields)
        if instance.word is None and instance.words is None:
            serves = shared["word"] is not None or (shared["words"] is not None and instance.span is None)
            instance = instance.model_copy(update=shared) if serves else instance
        if not instance.names_one_word and instance.words is None:
            # lemma and pos describe one target, and must not be applied to every word of the text.
            if instance.lemma is not None:
                instance = instance.model_copy(update={"word": instance.lemma})
            elif instance.pos is not None:
                raise InputError("invalid_field", "pos describes a target. Give word as well, or start and end.")
        if label:
            instance = instance.model_copy(update={"label": label, "labels": None})
        if instance.occurrence is not None and instance.word is None:
            raise InputError("invalid_field", "occurrence counts the uses of a word. Give word as well.")
        self._limits.check("max_text_characters", len(instance.content))
        if training and not instance.senses:
            raise InputError("missing_label", "There is no label. Give one to train on, or leave this out.")
        return instance

    def _groups(self) -> Iterator[list[int]]:
        """The positions of the instances to parse together."""
        group: list[int] = []
        size, previous = 0, None
        for position, instance in self._instances.items():
            # Instances that point into one text stay together, and it is parsed once.
            if (content := instance.content) != previous:
                if size >= _CHARACTERS_AT_ONCE:
                    yield group
                    group, size = [], 0
                size, previous = size + len(content), content
            group.append(position)
        if group:
            yield group
