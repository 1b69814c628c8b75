"""`polyseme build-wordnet`: the stages that train both encoders. Each keeps its result in the work folder."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import orjson
import torch

from polyseme.building.encoder import tagged_texts
from polyseme.building.encoder.augmentation import passages
from polyseme.building.encoder.dataset import Dataset, DatasetBuilder
from polyseme.building.encoder.priors import Priors
from polyseme.building.encoder.scoring import floats
from polyseme.building.encoder.states import StateStore
from polyseme.building.encoder.student import Student, Supervision, sentence_batches, train_student
from polyseme.building.encoder.tagged_texts import Genre, TaggedText
from polyseme.building.encoder.teacher import SenseVectors, Teacher, train_teacher
from polyseme.building.encoder.usage_counts import UsageCounts, count_usage
from polyseme.core.arrays import Array, Floats, Ints, Mask, best_within, owners, softmax_within
from polyseme.core.progress import progress_bars
from polyseme.encoders.candidates import CandidateLister
from polyseme.encoders.fast.stored import both_views
from polyseme.encoders.precise.loading import ROBERTA
from polyseme.encoders.precise.pretrained import load_transformer
from polyseme.store import hdf5
from polyseme.store.atomic import made_once
from polyseme.store.folders import BUNDLED
from polyseme.store.space import Space
from polyseme.text.parser import Parser
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.entries import Entries
from polyseme.wordnet.glosses import gloss_table
from polyseme.wordnet.hierarchy import Hierarchy

GLOSS_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

_GLOSS_PIECES = 48
_TARGETS_AT_ONCE = 4_096
_RARITY_EXPONENT = -0.3
_EVERYDAY_WEIGHT = 2.0


@dataclass(frozen=True, kw_only=True)
class TrainingOptions:
    """Every `hold_out`-th document of SemCor is kept from training, and scored."""

    teacher_epochs: int = 4
    epochs: int = 6
    hold_out: int = 25


@dataclass
class EncoderTraining:
    """`tagged` texts train both networks, and `paragraphs`, which the teacher labels, train the student."""

    tagged: Sequence[TaggedText]
    paragraphs: Sequence[str]
    options: TrainingOptions
    work: Path
    cache: Path
    roberta_source: str = ROBERTA
    scores: dict[str, float] = field(default_factory=dict)

    @cached_property
    def wordnet(self) -> WordNet:
        return WordNet(self.cache)

    @cached_property
    def parser(self) -> Parser:
        return Parser(None, self.cache)

    @cached_property
    def space(self) -> Space:
        return Space(BUNDLED, self.cache)

    @cached_property
    def usage(self) -> UsageCounts:
        documents = [text for text in self.tagged if text.document % self.options.hold_out]
        return count_usage(documents, self.wordnet, self.parser)

    @cached_property
    def lister(self) -> CandidateLister:
        entries = Entries(self.wordnet, self.parser.morphology)
        return CandidateLister(self.wordnet, entries, self.usage.multiword_counts(), self.usage.function_forms)

    @cached_property
    def states(self) -> StateStore:
        store = StateStore(self.work / "states")
        store.add([*(text.text for text in self.tagged), *self.paragraphs], self.parser, self.roberta_source)
        return store

    @cached_property
    def data(self) -> Dataset:
        glosses = gloss_table(self.wordnet, self.parser, self.space, self.cache)
        builder = DatasetBuilder(self.lister, self.usage, self.parser, self.space, glosses, self.states)
        return builder.build(list(passages([*self.tagged, *tagged_texts.untagged(self.paragraphs)])))

    @cached_property
    def is_held_out(self) -> Mask:
        return np.asarray((self.data.documents > 0) & (self.data.documents % self.options.hold_out == 0))

    @cached_property
    def priors(self) -> Priors:
        return Priors(self.wordnet, self.data, ~self.is_held_out)

    @cached_property
    def teacher(self) -> Teacher:
        data, synsets = self.data, self.lister.synsets
        torch.manual_seed(0)
        is_used = data.is_tagged & ~self.is_held_out & (data.target_candidates > 1)
        seen = np.unique(synsets[data.senses[data.is_gold & is_used[owners(data.candidate_bounds)]]])
        teacher = Teacher(SenseVectors(Hierarchy(self.wordnet, self.cache), self._gloss_vectors(), seen), synsets)

        def train(draft: Path) -> None:
            train_teacher(teacher, data, self.priors, self.states, np.flatnonzero(is_used), self.options.teacher_epochs)
            torch.save(teacher.state_dict(), draft)

        stored = made_once(self._path("teacher", self.options.teacher_epochs, self.options.hold_out), train)
        teacher.load_state_dict(torch.load(stored, weights_only=True))
        teacher.eval().requires_grad_(False)
        return teacher

    @cached_property
    def supervision(self) -> Supervision:
        data, teacher, synsets = self.data, self.teacher, self.lister.synsets
        table = teacher.senses(torch.arange(synsets.max() + 1)).numpy()
        columns: list[tuple[Floats, Floats, Floats]] = []
        batches = np.array_split(np.arange(len(data.places)), len(data.places) // _TARGETS_AT_ONCE + 1)
        with progress_bars() as bars:
            for targets in bars.track(batches, description="Labelling"):
                place, candidates = data.candidates_of(targets)
                own = teacher.head(floats(self.states[data.state_rows[targets]])).numpy()
                prior = teacher.prior(*self.priors.of_candidates(targets)).numpy()
                evidence = np.einsum("ij,ij->i", own[place], table[synsets[data.senses[candidates]]])
                scores = evidence + prior + teacher.situations(data, candidates).numpy()
                columns.append((own.astype(np.float16), prior, softmax_within(scores, place)))
        vectors, priors, probabilities = map(np.concatenate, zip(*columns, strict=True))
        self.scores["teacher"] = self._accuracy(np.arange(len(data.places)), probabilities)
        # Rare senses count for more, and so do the sentences that are most like a user's.
        likeliest = data.senses[self._best(probabilities + data.is_gold, owners(data.candidate_bounds))]
        weights = (np.bincount(likeliest)[likeliest] + 5.0) ** _RARITY_EXPONENT
        weights *= np.where(data.is_tagged & (data.genres == Genre.EVERYDAY), _EVERYDAY_WEIGHT, 1)
        return Supervision(table, synsets, vectors, priors, probabilities, weights / weights.mean())

    @cached_property
    def student(self) -> Student:
        data, supervision = self.data, self.supervision
        torch.manual_seed(0)
        student = Student(floats(both_views(self.space)), self.space.topical.width)
        student.situations.load_state_dict(self.teacher.situations.state_dict())
        sentences = np.flatnonzero(data.sentence_targets)
        is_held_out = self.is_held_out[data.target_bounds[sentences]]
        checkpoint = self._path("student", asdict(self.options), self.paragraphs)
        train_student(student, data, supervision, sentences[~is_held_out], self.options.epochs, checkpoint)
        student.requires_grad_(False)
        if is_held_out.any():
            batches = sentence_batches(data, sentences[is_held_out], np.random.default_rng(0))
            targets, _, predicted = zip(*(student(data, supervision, batch) for batch in batches), strict=True)
            self.scores["student"] = self._accuracy(np.concatenate(targets), torch.cat(predicted).numpy())
        return student

    def _accuracy(self, targets: Ints, scores: Floats) -> float:
        """The percentage of held-out ambiguous words whose best candidate, of any reading, is right."""
        data = self.data
        place, candidates = data.candidates_of(targets)
        scored = (self.is_held_out & data.is_tagged & ~data.is_copy & (data.target_candidates > 1))[targets]
        return round(
            100 * float(data.is_gold[candidates[self._best(scores, place)]][scored].sum() / max(scored.sum(), 1)), 1
        )

    @staticmethod
    def _best(scores: Floats, target: Ints) -> Ints:
        return best_within(scores, target)[np.flatnonzero(np.diff(target, prepend=-1))]

    def _gloss_vectors(self) -> Floats:
        def embed() -> dict[str, Array]:
            model, wordnet = load_transformer(GLOSS_ENCODER), self.wordnet
            texts = [f"{', '.join(wordnet.synonyms(at))}: {text}" for at, text in enumerate(wordnet.definitions.all())]
            pieces = model.tokenizer(texts, truncation=True, max_length=_GLOSS_PIECES).input_ids
            with progress_bars() as bars:
                found = bars.track(model.states(pieces, last_layers=1), len(texts), description="Reading glosses")
                means = {at: states.mean(axis=0) for at, states in found}
            return {"vectors": np.array([means[at] for at in range(len(texts))], np.float16)}

        return hdf5.derived(self.work / "glosses.h5", embed)["vectors"].astype(np.float32)

    def _path(self, stage: str, *settings: object) -> Path:
        """Named by what the stage was trained on, so that other texts or options start it again."""
        basis = [
            self.space.fingerprint,
            self.roberta_source,
            [(text.text, list(map(tuple, text.tags))) for text in self.tagged],
        ]
        return self.work / f"{stage}-{hashlib.sha256(orjson.dumps([basis, settings])).hexdigest()[:16]}.pt"


def training_texts(documents: list[Path], left_out: Collection[str], cache: Path) -> list[TaggedText]:
    """SemCor's `documents`, WordNet's examples and the everyday sentences, less any that are scored."""
    wordnet = WordNet(cache)
    barred = [*left_out, *(text.text for text in tagged_texts.everyday(tagged_texts.EVERYDAY_TEST, wordnet))]
    return [
        *tagged_texts.semcor(documents, wordnet),
        *tagged_texts.examples(wordnet, Parser(None, cache).morphology, barred),
        *tagged_texts.everyday(tagged_texts.EVERYDAY, wordnet, barred),
    ]
