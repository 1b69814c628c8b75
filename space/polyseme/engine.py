"""The engine: one space, one parser and the users' models, with a method for each operation."""

import copy
from dataclasses import replace
from functools import lru_cache, partial
from importlib.metadata import version
from typing import Any

from polyseme import requests, results
from polyseme.limits import UNLIMITED, Limits
from polyseme.operations import OPERATIONS
from polyseme.resources import Resources
from polyseme.senses.allwords import stored
from polyseme.senses.allwords.model import Judgement
from polyseme.senses.recipes import FEATURE_SETS
from polyseme.senses.shelf import Shelf
from polyseme.senses.tagging import tag
from polyseme.senses.user_models import UserModels
from polyseme.store import hdf5
from polyseme.store.folders import BUNDLED
from polyseme.text.matching import Matcher
from polyseme.vectors.answers import token_vector_rows
from polyseme.vectors.reasons import reasons

# About what a row holds besides its vector or senses: its own fields and its clues.
_VALUES_IN_A_ROW = 45


class Engine:
    """Serves one thread at a time."""

    def __init__(self, resources: Resources) -> None:
        self._resources, self._reader = resources, resources.reader
        all_words = stored.fingerprint(BUNDLED / stored.FILE, resources.cache)
        self._models = UserModels(Shelf(resources.home, resources.cache), self._reader, resources.describe, all_words)
        self._matcher = lru_cache(16)(lambda model: Matcher(model.words, self._reader.parser))

    def call(self, operation: str, body: Any = None, name: str | None = None) -> Any:
        """Check a request and answer it. `name` is that of the model or word that it is about."""
        request_type = OPERATIONS[operation].request
        arguments: list[Any] = [] if name is None else [name]
        if request_type:
            arguments.append(requests.checked(request_type, body))
        return getattr(self, operation)(*arguments)

    def warm_up(self) -> None:
        """Compile or load every kernel, so that no request waits for one."""
        words = " ".join(self._reader.space.forms[:8])
        request = requests.TokenVectorRequest(text=words, start=0, end=1, clues=requests.ClueOptions(filter="maxzero"))
        for batch in replace(self._reader, limits=UNLIMITED).reading(request).batches():
            token_vector_rows(batch, request)
            description = self._resources.describe(batch, FEATURE_SETS["blend"].recipe, request.clues)
            reasons(batch.contexts, description.credit(description.features.dense, description.features.values))
        if self._reader.space.language == "en":
            self._wordnet_senses(requests.DisambiguateRequest(text="The bank shut."), UNLIMITED)

    def token_vector(self, request: requests.TokenVectorRequest) -> results.Answer[results.TokenVector]:
        reading = self._reader.reading(request)
        batches = reading.batches(values_per_target=len(self._reader.space.columns))
        return results.Answer([row for batch in batches for row in token_vector_rows(batch, request)], reading.errors)

    def cluster(self, request: requests.ClusterRequest) -> results.Clustering:
        # scikit-learn takes half a second to import, which other calls should not wait for.
        from polyseme.senses.clustering import cluster

        return cluster(self._reader.reading(request), self._resources.describe, request)

    def disambiguate(self, request: requests.DisambiguateRequest) -> results.Answer[results.Disambiguation]:
        if request.model == "wordnet":
            return self._wordnet_senses(request, self._reader.limits)
        model, reading = self._models.usable(request.model), self._reader.reading(request)
        batches = reading.batches(unnamed=self._matcher(model), values_per_target=_VALUES_IN_A_ROW)
        return results.Answer(
            [row for batch in batches for row in tag(batch, model, self._resources.describe, request)],
            reading.errors,
        )

    def _wordnet_senses(
        self, request: requests.DisambiguateRequest, limits: Limits
    ) -> results.Answer[results.Disambiguation]:
        resources = self._resources
        reading = replace(resources.bundled_reader, limits=limits).reading(request)
        model, tagger = resources.all_words, resources.wordnet_tagger
        batches = reading.batches(unnamed=model.lookup.every_word, values_per_target=_VALUES_IN_A_ROW)
        rows = [row for batch in batches for row in tagger.tag(batch, partial(Judgement, model), request)]
        return results.Answer(rows, reading.errors)

    def train(self, name: str, request: requests.TrainRequest) -> results.ModelCard:
        return self._models.train(name, request)

    def add_instances(self, name: str, request: requests.InstancesRequest) -> results.ModelCard:
        return self._models.add(name, request)

    def instances(self, name: str) -> results.LabelledInstances:
        return results.LabelledInstances(self._models.shelf.instances(name))

    def model(self, name: str) -> results.ModelCard:
        return copy.deepcopy(self._models.shelf.model(name).card)

    def models(self) -> results.Models:
        return copy.deepcopy(self._models.cards())

    def delete_model(self, name: str) -> None:
        self._models.shelf.delete(name)

    def info(self) -> results.Info:
        space = self._reader.space
        return results.Info(
            version=version("polyseme"),
            format_version=hdf5.FORMAT_VERSION,
            parser=self._reader.parser.name,
            space=results.SpaceInfo(
                space.language, len(space.forms), len(space.columns), space.fingerprint, dict(space.build)
            ),
            dimensions=list(space.columns),
            limits=self._reader.limits,
        )
