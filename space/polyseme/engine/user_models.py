"""The life of users' models: training, adding instances, and retraining when their basis has changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from polyseme.engine.batches import InstanceReader
from polyseme.errors import PolysemeError
from polyseme.features.extractor import FeatureExtractor
from polyseme.features.matrix import Features
from polyseme.features.recipes import classifier_method
from polyseme.schema.limits import UNLIMITED, Limits
from polyseme.schema.options import EncoderName
from polyseme.schema.requests import InstancesRequest, TrainRequest
from polyseme.schema.results import Addition, LabelledInstance, ModelCard, Models
from polyseme.tagging.supervised.labelled_uses import instance_key, new_label_notes, unify_labels
from polyseme.tagging.supervised.model import Model, TrainingOptions
from polyseme.tagging.supervised.model_store import ModelStore
from polyseme.tagging.supervised.training import TrainingSet, train_model
from polyseme.text.batch import Batch
from polyseme.text.matching import Matcher, whole_forms
from polyseme.text.spelling import with_spaces


class UserModels:
    def __init__(
        self,
        store: ModelStore,
        reader: InstanceReader,
        extractors: Mapping[EncoderName, FeatureExtractor],
        encoders: str,
    ) -> None:
        """`encoders` is the fingerprint of the encoders' file."""
        self.store, self._reader, self._extractors, self._encoders = store, reader, extractors, encoders
        self._basis = cache(self._basis_of)
        self._last_examples: tuple[object, list[Features]] = (None, [])

    def train(self, name: str, request: TrainRequest) -> ModelCard:
        stream = self._reader.stream(request, training=True)
        clues = request.clues or classifier_method(request.features, self._extractors[request.encoder].constants).clues
        dataset = self._empty(
            TrainingOptions(request.features, clues, request.pooled, request.encoder), self._reader.limits
        )
        dataset.read(stream.batches(single=True), {}, stream.size - len(stream.errors))
        dataset.notes = unify_labels(dataset.instances, [], request.pooled)
        model = train_model(name, dataset, self._basis(dataset.options.encoder))
        with self.store.lock(name):
            self.store.save(model, dataset.instances)
        return replace(model.card, errors=stream.errors)

    def add(self, name: str, request: InstancesRequest) -> Addition:
        """Retrain with more instances. A new instance of a stored use replaces the old one."""
        self.store.require(name)
        stream = self._reader.stream(request, training=True)
        with self.store.lock(name):
            old = self.store.model(name)
            added = self._empty(old.options, self._reader.limits)
            known = {form: with_spaces(lemma) for form, lemma in whole_forms(old.words).items()}
            added.read(
                stream.batches(unnamed=Matcher(old.words, self._reader.parser), single=True),
                known,
                stream.size - len(stream.errors),
            )
            stored, uses = self.store.instances(name), set(map(instance_key, added.instances))
            kept = [instance for instance in stored if instance_key(instance) not in uses]
            replaced = len(uses.intersection(map(instance_key, stored)))
            self._reader.limits.check("max_training_instances", len(kept) + len(uses))
            added.notes = unify_labels(added.instances, kept, old.options.pooled)
            added.notes += new_label_notes(added.instances, stored, old.options.pooled)
            dataset = self._dataset(old.options, kept, self._reader.limits)
            dataset.extend(added)
            model = train_model(name, dataset, self._basis(dataset.options.encoder))
            self.store.save(model, dataset.instances)
        return Addition(
            **vars(replace(model.card, errors=stream.errors)), added=len(uses) - replaced, replaced=replaced
        )

    def usable(self, name: str) -> Model:
        """The model, retrained first if it was made with another space, parser or release."""
        model = self.store.model(name)
        if model.basis == (basis := self._basis(model.options.encoder)):
            return model
        # The stored file stays as it is: the home may be read-only, or serve another space as well.
        return self.store.derived(name, basis, self._retrained)

    def cards(self) -> Models:
        listing = Models([], [])
        for name in self.store.names():
            try:
                listing.models.append(self.store.model(name).card)
            except PolysemeError as error:
                listing.errors.append(error.problem())
        return listing

    def features(self, options: TrainingOptions, uses: Sequence[Mapping[str, object]]) -> list[Features]:
        """The features of some checked instances, a batch at a time, as a model with these options reads them."""
        extractor = self._extractors[options.encoder]
        recipe = options.recipe(extractor.constants)
        return [extractor.extract(batch, recipe, options.clues).features for batch in self._batches(uses)]

    def example_features(self, model: Model, examples: Sequence[LabelledInstance]) -> list[Features]:
        """Of some of a model's own instances. The last are kept, since suggestions are asked for round after round."""
        if (key := (model, list(examples))) != self._last_examples[0]:
            self._last_examples = key, self.features(model.options, list(map(vars, examples)))
        return self._last_examples[1]

    def _basis_of(self, encoder: EncoderName) -> dict[str, str | int]:
        """All that a model's weights depend on, besides its instances."""
        return {
            "space": self._reader.space.fingerprint,
            "parser": self._reader.parser.fingerprint,
            "encoder": self._encoders,
            "features": self._extractors[encoder].fingerprint,
        }

    def _retrained(self, old: Model, instances: Sequence[LabelledInstance]) -> Model:
        # What was stored must open, whatever the limits are now.
        dataset = self._dataset(old.options, instances, UNLIMITED)
        return train_model(old.card.name, dataset, self._basis(old.options.encoder))

    def _dataset(self, options: TrainingOptions, instances: Sequence[LabelledInstance], limits: Limits) -> TrainingSet:
        dataset = self._empty(options, limits)
        dataset.read(self._batches(list(map(vars, instances))), {}, len(instances))
        return dataset

    def _empty(self, options: TrainingOptions, limits: Limits) -> TrainingSet:
        return TrainingSet(options, self._extractors[options.encoder], self._reader.parser, self._reader.space, limits)

    def _batches(self, uses: Sequence[Mapping[str, object]]) -> Iterator[Batch]:
        return replace(self._reader, limits=UNLIMITED).batches_of(uses)
