"""Training a user's model from labelled instances."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from polyseme.core.cancellation import cancellable
from polyseme.errors import InputError, quoted
from polyseme.features.extractor import FeatureExtractor
from polyseme.features.matrix import Features
from polyseme.schema.limits import Limits
from polyseme.schema.results import LabelledInstance
from polyseme.store.space import Space
from polyseme.tagging.supervised.classifier import train_classifier
from polyseme.tagging.supervised.label_prior import label_topics
from polyseme.tagging.supervised.labelled_uses import merge_repeats
from polyseme.tagging.supervised.model import POOL, Model, TrainingOptions, known_lemma, model_card
from polyseme.text.batch import Batch
from polyseme.text.matching import whole_forms
from polyseme.text.parser import Parser
from polyseme.text.targets import spelling

MOST_SENSES = 200
BYTES_IN_A_SCORE = 48
"""What fitting holds for each instance of a word and each of its senses."""


@dataclass
class TrainingSet:
    """Labelled instances, with the form and the features of each one's target."""

    options: TrainingOptions
    extractor: FeatureExtractor
    parser: Parser
    space: Space
    limits: Limits
    instances: list[LabelledInstance] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    parts: list[Features] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def read(self, batches: Iterable[Batch], known_words: Mapping[str, str], expected: int) -> None:
        """Add instances. A form goes under one lemma, whatever the parser makes of it here and there.

        If the features of the `expected` number would pass the limit, they are refused at the first batch.
        """
        votes: dict[str, Counter[str]] = {}
        undecided: list[tuple[LabelledInstance, str]] = []
        recipe = self.options.recipe(self.extractor.constants)
        for batch in batches:
            contexts, (_, ids, _, starts, ends, lemmas, _) = batch.contexts, batch.row_fields()
            self.parts.append(self.extractor.extract(batch, recipe, self.options.clues).features.quantised())
            self.limits.check("max_training_bytes", expected * self.parts[-1].dense[:1].nbytes)
            for target, identifier, start, end, lemma in zip(contexts.targets, ids, starts, ends, lemmas, strict=True):
                given, form = batch.instances[target.instance], spelling(contexts.parsed.tokens, target)
                kept = LabelledInstance(given.content, start, end, identifier, lemma.lower(), given.pos, given.senses)
                self.instances.append(kept)
                self.forms.append(form)
                if given.lemma is None:
                    name = target.word.lower() if target.word else form
                    if name == form:
                        # A use that was marked only by its place joins the word that would have tagged it.
                        name = known_lemma(known_words, contexts.parsed.parse, target, given) or name
                    votes.setdefault(name, Counter())[kept.lemma] += 1
                    undecided.append((kept, name))
        for kept, name in undecided:
            commonest = votes[name].most_common(1)[0][0]
            kept.lemma = known_words.get(name) or known_words.get(commonest, commonest)

    def extend(self, more: "TrainingSet") -> None:
        self.instances += more.instances
        self.forms += more.forms
        self.parts += more.parts
        self.notes += more.notes


def train_model(name: str, dataset: TrainingSet, basis: Mapping[str, str | int]) -> Model:
    """Duplicates are dropped from `dataset`, since they would leak into the leave-one-out accuracy."""
    if not dataset.instances:
        raise InputError("no_instances", "There is no instance to train on. Give at least one with a label.")
    distinct, notes = merge_repeats(dataset.instances)
    dataset.instances = instances = [dataset.instances[at] for at in distinct]
    dataset.forms = [dataset.forms[at] for at in distinct]
    rows_of: dict[str, list[int]] = {}
    for row, instance in enumerate(instances):
        rows_of.setdefault(POOL if dataset.options.pooled else instance.lemma, []).append(row)
    features = Features.drain(dataset.parts, np.array(distinct)[np.concatenate(list(rows_of.values()))])
    classifiers, results, done, size = {}, np.empty(len(instances)), 0, features.dense.nbytes
    is_blend = dataset.options.features == "blend"
    for word, rows in cancellable(rows_of.items()):
        senses = [instances[row].labels for row in rows]
        scores = len(rows) * _counted_senses(word, senses)
        dataset.limits.check("max_training_bytes", size + scores * BYTES_IN_A_SCORE)
        own = features.take(np.arange(done, done := done + len(rows)))
        topics = partial(label_topics, lemma=word, parser=dataset.parser, space=dataset.space)
        classifiers[word], results[rows] = train_classifier(own, senses, topics if is_blend else None)
        dataset.limits.check("max_training_bytes", size := size + classifiers[word].weights.nbytes)
    lemmas = [instance.lemma for instance in instances]
    # Commonest last, so that it wins; and a lemma always leads to itself.
    by_form = dict(pair for pair, _ in reversed(Counter(zip(dataset.forms, lemmas, strict=True)).most_common()))
    words = whole_forms(by_form) | {lemma: lemma for lemma in lemmas}
    card = model_card(name, dataset.options, instances, results)
    card.notes += dataset.notes + notes
    return Model(card, words, classifiers, basis)


def _counted_senses(word: str, senses: Sequence[Sequence[str]]) -> int:
    if (count := len({label for given in senses for label in given})) > MOST_SENSES:
        raise InputError(
            "too_many_senses",
            f"{quoted(word) if word else 'The model'} has {count} labels, and the limit is {MOST_SENSES}. "
            "Check that label holds the sense, and not something that differs for every instance.",
        )
    return count
