"""Training the all-words model on SemCor and WordNet."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from polyseme.building.encoder import tagged_texts
from polyseme.building.encoder.dataset import PRIOR_KINDS, Lessons
from polyseme.building.encoder.sense_network import Learner, SenseFeatures, Shape
from polyseme.building.encoder.tagged_texts import TaggedText
from polyseme.core.arrays import Ints, Mask, best_within, softmax_within
from polyseme.core.progress import progress_bars
from polyseme.encoders.fast.priors import SITUATIONS
from polyseme.encoders.fast.stored import Trained, quantised
from polyseme.store.folders import BUNDLED
from polyseme.store.space import Space
from polyseme.text.contexts import Contexts, ParsedTexts
from polyseme.text.finding import covered
from polyseme.text.parse import Parse
from polyseme.text.parser import Parser
from polyseme.text.targets import target_at
from polyseme.wordnet.database import TAG_OF_LETTER, WordNet
from polyseme.wordnet.entries import Entries
from polyseme.wordnet.glosses import gloss_table
from polyseme.wordnet.multiwords import Multiwords

_BATCH = 256
_WARM_UP_STEPS = 100
_CHARACTERS_AT_ONCE = 40_000
_SYNSETS_AT_ONCE = 10_000
# WordNet's order of senses comes from SemCor, so its weight cannot be learned there.
_RANK_WEIGHT = 0.3


@dataclass(frozen=True, kw_only=True)
class TrainingOptions:
    """Every `hold_out`-th document is kept from training, and scored."""

    epochs: int
    hold_out: int | None = None
    shape: Shape = Shape()  # noqa: RUF009 (frozen)


class Course:
    """SemCor and WordNet's examples, parsed and ready to learn from."""

    def __init__(self, documents: list[Path], sentences: bool, left_out: Collection[str], cache: Path) -> None:
        self.wordnet, self.parser, self.space = WordNet(cache), Parser(None, cache), Space(BUNDLED, cache)
        self.glosses = gloss_table(self.wordnet, self.parser, self.space, cache)
        self._entries = Entries(self.wordnet, self.parser.morphology)
        self.lessons = Lessons(self.wordnet, self._entries)
        self._multiwords = Multiwords(self.wordnet, {})
        self.tagged: Counter[int] = Counter()
        self.matched: Counter[int] = Counter()
        texts = list(enumerate(tagged_texts.semcor(documents, self.wordnet)))
        if sentences:
            texts += [(-1, text) for text in tagged_texts.examples(self.wordnet, self.parser.morphology, left_out)]
        with progress_bars() as bars:
            for group in bars.track(list(_groups(texts)), description="Parsing"):
                self.read(group)

    def read(self, group: Sequence[tuple[int, TaggedText]]) -> None:
        parse = self.parser.parse(self.parser.tokenize([text.text for _, text in group]))
        tags = [(at, tag) for at, (_, text) in enumerate(group) for tag in text.tags]
        spans = [covered(parse.tokens, at, tag.start, tag.end) for at, tag in tags]
        contexts = Contexts(
            ParsedTexts(parse, self.space), [target_at(parse, 0, span.start, span.stop) for span in spans]
        )
        self.lessons.add(contexts, [tag for _, tag in tags], np.array([group[at][0] for at, _ in tags]))
        entry_at = {
            span.start: self.wordnet.entry_of_sense[tag.senses[0]] for span, (_, tag) in zip(spans, tags, strict=True)
        }
        self._count_multiwords(parse, entry_at, [text.is_complete for _, text in group])

    def contested_senses(self) -> Ints:
        """Those that can have a rival, and so need a vector."""
        base, entries = self.parser.morphology.base, self.wordnet.headwords()
        choices = (
            self._entries.of_word(lemma, base(lemma), TAG_OF_LETTER[letter], role)
            for letter, lemma in entries
            for role in ("a", "n", "r")
        )
        return np.concatenate([choice.senses for choice in choices if len(choice.senses) > 1])

    def _count_multiwords(self, parse: Parse, entry_at: dict[int, int], is_complete: list[bool]) -> None:
        """How often words that match an entry are tagged as that entry."""
        counts = np.repeat(is_complete, np.diff(parse.tokens.text_bounds))
        headword = self.wordnet.headword
        for match in self._multiwords.matches(parse):
            # SemCor tags names by their kind, whether or not WordNet has them.
            if counts[match.first] and parse.pos[match.end - 1] != "PROPN":
                self.matched[match.entry] += 1
                tagged = entry_at.get(match.first)
                self.tagged[match.entry] += tagged is not None and headword(tagged).lemma == headword(match.entry).lemma


def train_all_words(course: Course, options: TrainingOptions) -> tuple[Trained, dict[str, float]]:
    """The model and, if documents were held out, how it does on their ambiguous words."""
    lessons, wordnet = course.lessons, course.wordnet

    def is_held_out(documents: Ints) -> Mask:
        return np.asarray((documents >= 0) & (documents % (options.hold_out or 1) == 0) & bool(options.hold_out))

    lessons.close(lambda documents: (documents >= 0) & ~is_held_out(documents))
    senses = SenseFeatures(wordnet, course.glosses, course.parser, course.space)
    first = lessons[np.arange(1)]
    priors = np.zeros((PRIOR_KINDS, first.prior_features.shape[1]), np.float32)
    priors[: PRIOR_KINDS // 2, 0] = 0.8
    learner = Learner(course.space, senses, first.inputs.states.shape[1], priors, options.shape)
    teach(learner, lessons, np.flatnonzero(~is_held_out(lessons.documents)), options.epochs)

    every_sense = np.arange(len(wordnet.synsets))
    by_kind, static = learner.weights["priors"], first.prior_features.shape[1] - (SITUATIONS - 1)
    prior = (by_kind[lessons.prior_kinds(every_sense), :static] * lessons.prior_features(every_sense)).sum(axis=1)
    synsets = np.unique(wordnet.synsets[course.contested_senses()])
    vectors = [
        learner.sense_vectors(synsets[at : at + _SYNSETS_AT_ONCE]) for at in range(0, len(synsets), _SYNSETS_AT_ONCE)
    ]
    trained = Trained(
        header={
            "space": course.space.fingerprint,
            "parser": course.parser.fingerprint,
            "build": asdict(options),
        },
        weights={name: learner.weights[name] for name in Trained.WEIGHTS},
        synsets=synsets,
        sense_vectors=quantised(np.concatenate(vectors)),
        prior=prior - _RANK_WEIGHT * np.log(wordnet.ranks),
        situation_prior=np.pad(by_kind[: PRIOR_KINDS // 2, static:], ((0, 0), (1, 0))),
        evidence={entry: (course.tagged[entry], count) for entry, count in sorted(course.matched.items())},
    )
    return trained, examine(learner, lessons, wordnet, np.flatnonzero(is_held_out(lessons.documents)))


def teach(learner: Learner, lessons: Lessons, targets: Ints, epochs: int) -> None:
    random = np.random.default_rng(0)
    order = np.concatenate([random.permutation(targets) for _ in range(epochs)])
    batches = np.array_split(order, max(len(order) // _BATCH, 1))
    with progress_bars() as bars:
        for step, batch in enumerate(bars.track(batches, description="Training")):
            learner.learn(lessons[np.sort(batch)], min((step + 1) / _WARM_UP_STEPS, 1 - step / len(batches)))


def examine(learner: Learner, lessons: Lessons, wordnet: WordNet, targets: Ints) -> dict[str, float]:
    right, losses = [], []
    for first in range(0, len(targets), _BATCH):
        lesson = lessons[batch := targets[first : first + _BATCH]]
        scores = learner.scores(lesson) - _RANK_WEIGHT * np.log(wordnet.ranks[lessons.senses(batch)])
        shares = softmax_within(scores, lesson.target)
        right += lesson.is_right[np.unique(best_within(shares, lesson.target))].tolist()
        losses += (-np.log(np.bincount(lesson.target, shares * lesson.is_right) + 1e-9)).tolist()
    return (
        {"accuracy": round(100 * float(np.mean(right)), 1), "loss": round(float(np.mean(losses)), 3)} if right else {}
    )


def _groups(texts: Sequence[tuple[int, TaggedText]]) -> Iterator[Sequence[tuple[int, TaggedText]]]:
    numbers = np.cumsum([len(text.text) for _, text in texts]) // _CHARACTERS_AT_ONCE
    firsts = np.flatnonzero(np.diff(numbers, prepend=-1)).tolist()
    return (texts[first:end] for first, end in pairwise([*firsts, len(texts)]))
