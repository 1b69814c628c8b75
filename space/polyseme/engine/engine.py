"""The engine, with a method for each operation."""

import copy
from collections.abc import Sized
from dataclasses import fields, replace
from importlib.metadata import version
from typing import Any

from polyseme.core.garbage import collecting_seldom
from polyseme.core.terms import joined
from polyseme.encoders.extending import check_additions
from polyseme.engine import commonest_senses, files, idioms, lookups, model_review
from polyseme.engine.answer_size import RowSize, entry_values
from polyseme.engine.batches import InstanceReader
from polyseme.engine.clusters import clusters
from polyseme.engine.disambiguation import Disambiguator
from polyseme.engine.fingerprints import compact_fingerprint, fingerprints
from polyseme.engine.pairs import similarities
from polyseme.engine.resources import Resources
from polyseme.engine.row_writers import collected
from polyseme.engine.substitution import Substituter
from polyseme.engine.token_vectors import token_vector_rows
from polyseme.errors import ForbiddenError, InputError, quoted
from polyseme.meaning import compact
from polyseme.schema import requests, results
from polyseme.schema.limits import UNLIMITED
from polyseme.schema.operations import OPERATIONS
from polyseme.schema.options import ClueOptions
from polyseme.schema.validation import checked, without_surplus_keys
from polyseme.store import hdf5
from polyseme.store.named_files import NamedFiles
from polyseme.text.concordance import SIDE_CHARACTERS, concordance
from polyseme.text.path_wording import path_steps
from polyseme.vectors.explanations import strongest_clues

_DIMENSIONS_IN_A_ROW = 10
_VALUES_IN_A_LINE = 2 * SIDE_CHARACTERS // 4


class Engine:
    """Serves one thread at a time. One that `is_public` shows no stored sentence, and nothing of a dictionary."""

    def __init__(self, resources: Resources, *, is_public: bool = False) -> None:
        self._is_public = is_public
        self.resources, self._lexicon, self._extractors = resources, resources.lexicon, resources.extractors
        self._models, self._dictionaries = resources.models, resources.dictionaries
        self._substitute = Substituter(resources)
        self._disambiguate = Disambiguator(resources)

    @property
    def _reader(self) -> InstanceReader:
        return self.resources.reader

    def call(self, operation: str, body: Any = None, name: str | None = None) -> Any:
        """Check a request and answer it. `name` is that of the model or word that it is about."""
        request_type = OPERATIONS[operation].request
        arguments: list[Any] = [] if name is None else [name]
        if request_type:
            self._check_lengths(body)
            arguments.append(checked(request_type, without_surplus_keys(body)))
        with collecting_seldom():
            return getattr(self, operation)(*arguments)

    def warm_up(self) -> None:
        """Fetch, derive and compile what the commonest calls need, so that no request waits for it."""
        words = " ".join(self._reader.space.forms[:8])
        request = requests.TokenVectorRequest(text=words, start=0, end=1, clues=ClueOptions(filter="maxzero"))
        for batch in replace(self._reader, limits=UNLIMITED).stream(request).batches():
            token_vector_rows(batch, request, extractor := self._extractors["fast"])
            blocks = extractor.extract(batch, extractor.constants.classifier_blend, request.clues, explain=True)
            strongest_clues(batch.contexts, joined(blocks.attribute(blocks.features.dense, blocks.features.values)))
        if self._reader.space.language == "en":
            self._disambiguate(requests.DisambiguateRequest(text="The bank shut."), UNLIMITED)
            self.resources.inventory().finder.multiwords.load()

    def token_vector(self, request: requests.TokenVectorRequest) -> results.Answer[results.TokenVector]:
        stream = self._reader.stream(request)
        is_compact = request.representation == "compact"
        columns = len(self._reader.space.columns)
        named = entry_values(min(request.dimensions, columns) * request.explain, _DIMENSIONS_IN_A_ROW)
        batches = stream.batches(row_size=RowSize((compact.WIDTH if is_compact else columns) + named))
        rows = (token_vector_rows(batch, request, self._extractors[request.encoder]) for batch in batches)
        return results.Answer(collected(map(stream.with_clues_counted, rows)), stream.errors)

    def similarity(self, request: requests.SimilarityRequest) -> results.Answer[results.Similarity]:
        return similarities(self.resources, request)

    def substitutes(self, request: requests.SubstitutesRequest) -> results.Answer[results.Substitutes]:
        return self._substitute(request)

    def find(self, request: requests.InstancesRequest) -> results.Answer[results.Row]:
        stream = self._reader.stream(request)
        batches = stream.batches(row_size=RowSize(len(fields(results.Row))))
        return results.Answer(collected(map(results.Row, *batch.row_fields()) for batch in batches), stream.errors)

    def concordance(self, request: requests.InstancesRequest) -> results.Answer[results.Use]:
        stream = self._reader.stream(request)
        batches = stream.batches(row_size=RowSize(len(fields(results.Row)) + _VALUES_IN_A_LINE))
        rows = (map(results.Use, *batch.row_fields(), concordance(batch.contexts)) for batch in batches)
        return results.Answer(collected(rows), stream.errors)

    def read_file(self, request: requests.ReadFileRequest) -> results.FileRecords:
        return files.read_file(request, self._reader.limits, self._reader.parser.morphology)

    def write_file(self, request: requests.WriteFileRequest) -> results.WrittenFile:
        return files.write_file(request, self._reader.limits)

    def cluster(self, request: requests.ClusterRequest) -> results.Clustering:
        return clusters(self.resources, request)

    def disambiguate(self, request: requests.DisambiguateRequest) -> results.Answer[results.Disambiguation]:
        self._check_is_open(request.model)
        return self._disambiguate(request, self._reader.limits)

    def train(self, name: str, request: requests.TrainRequest) -> results.ModelCard:
        self._models.store.check_name(name)
        _check_unused(name, self._dictionaries, "dictionary")
        return self._models.train(name, request)

    def add_instances(self, name: str, request: requests.LabelledRequest) -> results.Addition:
        return self._models.add(name, request)

    def evaluate(self, name: str, request: requests.EvaluateRequest) -> results.Evaluation:
        self._check_is_open(name)
        return model_review.evaluate(self.resources, self._disambiguate, name, request)

    def suggest(self, name: str, request: requests.SuggestRequest) -> results.Answer[results.Suggestion]:
        return model_review.suggest(self.resources, name, request)

    def instances(self, name: str) -> results.LabelledInstances:
        if self._is_public:
            raise _private("a model's sentences")
        return results.LabelledInstances(self._models.store.instances(name))

    def model(self, name: str) -> results.ModelCard:
        return copy.deepcopy(self._models.store.model(name).card)

    def models(self) -> results.Models:
        return copy.deepcopy(self._models.cards())

    def delete_model(self, name: str) -> None:
        self._models.store.delete(name)

    def collocations(self, lemma: str, request: requests.CollocationsRequest) -> results.WordSketch:
        return lookups.collocations(self._lexicon, lemma, request)

    def thesaurus(self, lemma: str, request: requests.ThesaurusRequest) -> results.Thesaurus:
        return lookups.thesaurus(self._lexicon, lemma, request)

    def senses(self, lemma: str, request: requests.SensesRequest) -> results.SenseRanking:
        is_wordnet = request.dictionary.lower() == "wordnet"
        if self._is_public and not is_wordnet:
            raise _private("a dictionary's senses")
        dictionary = None if is_wordnet else self._dictionaries[request.dictionary]
        return commonest_senses.senses(self.resources, lemma, request, dictionary)

    def domain(self, request: requests.DomainRequest) -> results.Domains:
        self._reader.limits.check("max_text_characters", len(request.text))
        return lookups.domain(self._lexicon, self._reader.parser, request.text)

    def preferences(self, verb: str, request: requests.PreferencesRequest) -> results.Preferences:
        return lookups.preferences(self._lexicon, verb, request)

    def compositionality(self, request: requests.CompositionalityRequest) -> results.Answer[results.Phrase]:
        self._reader.limits.check("max_instances", len(request.phrases) * (1 + request.peers))
        return idioms.compositionality(self._lexicon, self.resources.constants, request)

    def put_dictionary(self, name: str, request: requests.DictionaryRequest) -> results.DictionaryCard:
        self._dictionaries.check_name(name)
        _check_unused(name, self._models.store, "model")
        if request.extends:
            check_additions(request.senses, self.resources.wordnet, self.resources.bundled_reader.parser)
        self._dictionaries.save(results.Dictionary(name, request.senses, request.extends))
        words = {sense.headword for sense in request.senses}
        return results.DictionaryCard(name, len(words), len(request.senses), request.extends)

    def dictionary(self, name: str) -> results.Dictionary:
        if self._is_public:
            raise _private("a dictionary's senses")
        return self._dictionaries.read(name)

    def dictionaries(self) -> results.Dictionaries:
        return results.Dictionaries(self._dictionaries.names())

    def delete_dictionary(self, name: str) -> None:
        self._dictionaries.delete(name)

    def info(self) -> results.Info:
        space, parser = self._reader.space, self._reader.parser
        return results.Info(
            version=version("polyseme"),
            format_version=hdf5.FORMAT_VERSION,
            parser=parser.name if parser.has_dependencies else None,
            clues_by="dependency" if parser.has_dependencies else "distance",
            label_scheme=parser.scheme.name if parser.has_dependencies else None,
            space=results.SpaceInfo(
                space.language, len(space.forms), len(space.columns), space.fingerprint, dict(space.build)
            ),
            domains=self._lexicon.domains.names(),
            dimensions=list(space.columns),
            compact_fingerprint=compact_fingerprint(self.resources),
            limits=self._reader.limits,
            path_steps=path_steps(),
            fingerprints=fingerprints(self.resources),
        )

    def _check_lengths(self, body: Any) -> None:
        """Before the lists are validated, which makes an object of each item."""
        for field, limit in (("pairs", "max_instances"), ("senses", "max_training_instances")):
            if isinstance(body, dict) and isinstance(items := body.get(field), Sized):
                self._reader.limits.check(limit, len(items))

    def _check_is_open(self, model: str) -> None:
        if self._is_public and model in self._dictionaries:
            raise _private("a dictionary's senses")


def _private(what: str) -> ForbiddenError:
    detail = f"The service is open to the network with no API key, so it does not show {what}. Set POLYSEME_API_KEY."
    return ForbiddenError("private_data", detail)


def _check_unused(name: str, others: NamedFiles, noun: str) -> None:
    """Models and dictionaries are both given as `model`, so they cannot share a name."""
    if name in others:
        raise InputError("name_in_use", f"There is a {noun} named {quoted(name)}. Choose another name, or delete it.")
