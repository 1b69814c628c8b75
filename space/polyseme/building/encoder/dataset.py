"""Training texts as arrays: sentences of tokens, the targets in them, and each target's candidates."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from polyseme.building.encoder.augmentation import Passage
from polyseme.building.encoder.states import StateStore, in_groups
from polyseme.building.encoder.tagged_texts import Annotation
from polyseme.building.encoder.usage_counts import UsageCounts
from polyseme.core.arrays import Array, Floats, Ints, Mask, bounds_of, ranges
from polyseme.core.progress import progress_bars
from polyseme.core.tables import Table
from polyseme.core.terms import plain_terms, project
from polyseme.encoders.candidates import CandidateLister, Candidates
from polyseme.encoders.fast.inputs import near_words, suffixes, topics_around
from polyseme.store.space import Space
from polyseme.text.contexts import Contexts, ParsedTexts
from polyseme.text.finding import covered
from polyseme.text.parse import Parse
from polyseme.text.parser import Parser
from polyseme.text.targets import Target, head_of, target_at
from polyseme.wordnet.entries import WordSenses, word_senses
from polyseme.wordnet.glosses import RINGS
from polyseme.wordnet.multiwords import Multiword, Multiwords

_CHARACTERS_AT_ONCE = 40_000


@dataclass
class Dataset:
    """Sentences hold runs of tokens and of targets, and targets hold runs of candidates."""

    sentence_tokens: Ints
    sentence_targets: Ints
    topics: Floats
    # For each token.
    rows: Ints
    suffixes: Ints
    shapes: Ints
    # For each target. `places` count from the start of its sentence.
    places: Ints
    state_rows: Ints
    genres: Ints
    documents: Ints
    is_copy: Mask
    is_tagged: Mask
    target_candidates: Ints
    # For each candidate. `likeness` is that of the near words, and then of the topic, to each ring of glosses.
    senses: Ints
    by_tag: Ints
    by_case: Ints
    likeness: Floats
    is_gold: Mask

    def __post_init__(self) -> None:
        self.token_bounds, self.target_bounds = bounds_of(self.sentence_tokens), bounds_of(self.sentence_targets)
        self.candidate_bounds = bounds_of(self.target_candidates)

    def candidates_of(self, targets: Ints) -> tuple[Ints, Ints]:
        """Each candidate's place in `targets`, and its number."""
        return ranges(self.candidate_bounds[targets], self.candidate_bounds[targets + 1])


@dataclass(frozen=True)
class DatasetBuilder:
    lister: CandidateLister
    usage: UsageCounts
    parser: Parser
    space: Space
    glosses: Table
    states: StateStore

    def build(self, passages: Sequence[Passage]) -> Dataset:
        groups: list[list[Passage]] = []
        for _, run in groupby(passages, lambda passage: passage.parts[0].document):
            own = list(run)
            groups += (own[some] for some in in_groups([passage.text for passage in own], _CHARACTERS_AT_ONCE))
        columns: dict[str, list[Array]] = defaultdict(list)
        with progress_bars() as bars:
            for group in bars.track(groups, description="Parsing"):
                for name, values in self._arrays(group).items():
                    columns[name].append(values)
        return Dataset(**{name: np.concatenate(columns.pop(name)) for name in list(columns)})

    def _arrays(self, group: Sequence[Passage]) -> dict[str, Array]:
        document = group[0].parts[0].document
        lister = (
            replace(self.lister, multiword_counts=self.usage.multiword_counts(document)) if document else self.lister
        )
        parse = self.parser.parse(self.parser.tokenize([passage.text for passage in group]))
        if not (found := list(_targets(lister, parse, group))):
            return {}
        targets, listed, right = zip(*found, strict=True)
        contexts = Contexts(parsed := ParsedTexts(parse, self.space), targets)
        candidates, tokens = lister.flatten(contexts, listed), parse.tokens
        sentence_of, sentences = tokens.sentence_of[contexts.head], np.arange(len(tokens.sentence_bounds) - 1)
        topics, own = topics_around(parsed, sentences).vectors, [group[text] for text in contexts.text.tolist()]
        return {
            "sentence_tokens": np.diff(tokens.sentence_bounds),
            "sentence_targets": np.bincount(sentence_of, minlength=len(sentences)),
            "topics": topics.astype(np.float16),
            "rows": parsed.rows.astype(np.int32),
            "suffixes": suffixes(parsed, np.arange(len(tokens))).astype(np.int16),
            "shapes": parsed.shapes.astype(np.int8),
            "places": contexts.head - tokens.sentence_bounds[sentence_of],
            "state_rows": np.concatenate(
                [self._state_rows(p, tokens.starts[contexts.head[contexts.text == at]]) for at, p in enumerate(group)]
            ),
            "genres": np.array([passage.parts[0].genre for passage in own], np.int8),
            "documents": np.full(len(own), document, np.int16),
            "is_copy": np.array([passage.is_copy for passage in own]),
            "is_tagged": np.array([mask.any() for mask in right]),
            "target_candidates": np.bincount(candidates.target),
            "senses": candidates.senses.astype(np.int32),
            "by_tag": candidates.by_tag.astype(np.int16),
            "by_case": candidates.by_case.astype(np.int8),
            "likeness": self._likeness(candidates, near_words(contexts)[1], topics[sentence_of]),
            "is_gold": np.concatenate(right),
        }

    def _state_rows(self, passage: Passage, starts: Ints) -> Ints:
        rows = np.zeros(len(starts), np.int64)
        for part, offset in zip(passage.parts, passage.offsets, strict=True):
            first, stored = self.states.row(part.text)
            within = np.maximum(stored.searchsorted(starts - offset, "right") - 1, 0)
            rows = np.where(starts >= offset, first + within, rows)
        return rows

    def _likeness(self, candidates: Candidates, *queries: Floats) -> Floats:
        synsets = np.where(candidates.synsets < len(self.glosses.codes), candidates.synsets, -1)
        terms, rings = plain_terms(candidates.target, synsets), np.split(self.glosses.codes, RINGS, axis=1)
        columns = [project(terms, None, Table(ring, self.glosses.step), query) for query in queries for ring in rings]
        return np.stack(columns, axis=1).astype(np.float16)


def _targets(
    lister: CandidateLister, parse: Parse, group: Sequence[Passage]
) -> Iterator[tuple[Target, WordSenses, Mask]]:
    """Each content word, head of a multiword and word with a sense, with its candidates and which are right."""
    headed: defaultdict[int, list[Multiword]] = defaultdict(list)
    for match in Multiwords(lister.wordnet).matches(parse):
        headed[match.head].append(match)
    tag_at: dict[int, Annotation] = {}
    for text, passage in enumerate(group):
        for tag in passage.tags:
            span = covered(parse.tokens, text, tag.start, tag.end)
            tag_at |= dict.fromkeys([_tagged_head(lister, parse, tag, span, headed)] if tag.senses else span, tag)
    for at in np.flatnonzero(parse.tokens.is_word).tolist():
        found = tag_at.get(at)
        if parse.is_content[at] or at in headed or (found and found.senses):
            listed = lister.every_candidate(parse, target := target_at(parse, 0, at, at + 1), headed.get(at, ()))
            if found and found.senses and found.senses[0] not in listed.senses:
                listed = lister.entries.of_entry(int(lister.wordnet.entry_of_sense[found.senses[0]]))
            elif not len(listed.senses):
                listed = word_senses(np.array([lister.no_sense]))
            yield target, listed, _right(lister, listed.senses, found)


def _tagged_head(
    lister: CandidateLister, parse: Parse, tag: Annotation, span: range, headed: dict[int, list[Multiword]]
) -> int:
    entry = lister.wordnet.entry_of_sense[tag.senses[0]]
    heads = (at for at in span if any(match.entry == entry for match in headed.get(at, ())))
    return next(heads, head_of(parse, span.start, span.stop))


def _right(lister: CandidateLister, senses: Ints, tag: Annotation | None) -> Mask:
    if tag and tag.is_name:
        return lister.is_name[senses].astype(np.bool_)
    wanted = () if tag is None else tag.senses or (lister.no_sense,)
    return np.array([sense in wanted for sense in senses.tolist()], np.bool_)
