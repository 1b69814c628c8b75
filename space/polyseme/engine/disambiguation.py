"""Choosing the tagger that a request names, and running the request through it."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Literal

from polyseme.encoders.coarse import SenseGroups
from polyseme.engine.answer_size import RowSize, list_values, text_values
from polyseme.engine.batches import TARGETS_AT_ONCE, InstanceReader
from polyseme.engine.resources import Resources
from polyseme.engine.row_writers import collected
from polyseme.errors import InputError, quoted
from polyseme.lexicon.dictionaries import Dictionary
from polyseme.lexicon.domains import AUTO
from polyseme.schema.instances import Instance
from polyseme.schema.limits import Limits
from polyseme.schema.options import EncoderName
from polyseme.schema.requests import DisambiguateRequest
from polyseme.schema.results import Answer, Disambiguation
from polyseme.tagging.dictionary import DictionaryTagger
from polyseme.tagging.encoded import CalibratedEncoder, EncoderTagger
from polyseme.tagging.protocol import Tagger
from polyseme.tagging.ranking import RankingTagger
from polyseme.tagging.rows import build_rows
from polyseme.tagging.supervised.tagger import SupervisedTagger
from polyseme.tagging.wordnet_senses import WordNetTagger
from polyseme.text.parse import Parse
from polyseme.text.targets import Target, spelling
from polyseme.wordnet.extension import ExtendedWordNet
from polyseme.wordnet.pagerank import wordnet_pagerank

# About what a row holds: its own fields, its clues and its senses.
_VALUES_IN_A_ROW = 60
_SENSES_IN_A_ROW = 5
# A target takes far less memory there than under a user's model or dictionary.
_WORDNET_TARGETS_AT_ONCE = 4_096
_TAGGERS_KEPT = 16
# Each takes some 30 MB.
_INVENTORIES_KEPT = 4


class Disambiguator:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        kept = lru_cache(_TAGGERS_KEPT)
        self._of_dictionary = kept(
            lambda dictionary, name: DictionaryTagger(dictionary, resources.rankings, resources.extractors[name])
        )
        self._of_model = kept(
            lambda model: SupervisedTagger(model, resources.extractors[model.options.encoder], resources.reader.parser)
        )
        self._of_encoder = lru_cache(2 * _INVENTORIES_KEPT)(self._encoder_tagger)
        self._users_inventory = lru_cache(_INVENTORIES_KEPT)(
            lambda dictionary, supplement: resources.users_inventory(dictionary.senses, supplement=supplement)
        )
        self._coarse = lru_cache(_INVENTORIES_KEPT)(lambda tagger: tagger.coarse(self._groups))
        self._long_senses = kept(_long_senses)

    def __call__(self, request: DisambiguateRequest, limits: Limits) -> Answer[Disambiguation]:
        if request.domain and request.domain.lower() != AUTO:
            self._resources.lexicon.domains.require(request.domain)
        tagger, reader = self.tagger(request)
        if request.granularity == "coarse":
            if not isinstance(tagger, WordNetTagger):
                detail = f"Only WordNet's senses have groups, and {quoted(request.model)} has its own senses alone."
                raise InputError("invalid_field", f"{detail} Leave out granularity.")
            tagger = self._coarse(tagger)
        stream = replace(reader, limits=limits).stream(request)
        row_size = _row_size(tagger, request.top, self._long_senses(tagger))
        at_once = _WORDNET_TARGETS_AT_ONCE if request.model.lower() == "wordnet" else TARGETS_AT_ONCE
        batches = stream.batches(unnamed=tagger.default_targets, row_size=row_size, at_once=at_once)
        rows = (
            build_rows(
                tagger,
                tagger.predict(batch, request.domain, request.explain),
                top=request.top,
                min_probability=request.min_probability,
                max_novelty=request.max_novelty,
                explain=request.explain,
            )
            for batch in batches
        )
        return Answer(collected(map(stream.with_clues_counted, rows)), stream.errors)

    def tagger(self, request: DisambiguateRequest) -> tuple[Tagger, InstanceReader]:
        resources = self._resources
        if request.model.lower() == "wordnet":
            return self._of_encoder(request.encoder or "fast", None, request.supplement), resources.bundled_reader
        if request.model.lower() == "ranking":
            _check_encoder(request, "fast", "The model ranking uses no encoder")
            return self._ranking, resources.bundled_reader
        if request.model in resources.dictionaries:
            if (dictionary := resources.dictionaries[request.model]).extends:
                return self._of_encoder(
                    request.encoder or "fast", dictionary, request.supplement
                ), resources.bundled_reader
            if request.encoder == "auto":
                raise InputError("invalid_field", "Only the model wordnet takes the encoder auto. Use fast or precise.")
            return self._of_dictionary(dictionary, request.encoder or "fast"), resources.reader
        model = resources.models.usable(request.model)
        _check_encoder(
            request, model.options.encoder, f"This model was trained with the {model.options.encoder} encoder"
        )
        if request.domain:
            detail = "A trained model's labels have no ranking by domain. Leave out domain, or use another model."
            raise InputError("invalid_field", detail)
        return self._of_model(model), resources.reader

    def _encoder_tagger(
        self, name: EncoderName | Literal["auto"], dictionary: Dictionary | None, supplement: bool
    ) -> Tagger:
        resources = self._resources
        inventory = (
            self._users_inventory(dictionary, supplement) if dictionary else resources.inventory(supplement=supplement)
        )

        def calibrated(own: EncoderName) -> CalibratedEncoder:
            return CalibratedEncoder(resources.encoder(own, inventory), resources.constants.encoders[own].tagging)

        first, second = (calibrated("fast"), calibrated("precise")) if name == "auto" else (calibrated(name), None)
        tagger = EncoderTagger(first, resources.rankings, resources.constants.lone_sense, second)
        if dictionary and isinstance(wordnet := inventory.wordnet, ExtendedWordNet):
            tagger.user_texts = [own.given.label + own.given.definition + own.given.lemma for own in wordnet.added]
        return tagger

    @cached_property
    def _groups(self) -> SenseGroups:
        return SenseGroups(self._resources.inventory(supplement=False))

    @cached_property
    def _ranking(self) -> Tagger:
        resources, wordnet = self._resources, self._resources.lexicon.wordnet
        candidates = resources.inventory(supplement=False).finder
        pagerank = wordnet_pagerank(wordnet, resources.lexicon.relatedness, resources.cache)
        return RankingTagger(candidates, resources.rankings, pagerank)


def _check_encoder(request: DisambiguateRequest, own: EncoderName, reason: str) -> None:
    if request.encoder not in (None, own):
        raise InputError("invalid_field", f"{reason}, so it cannot use {request.encoder}. Leave out encoder.")


def _row_size(tagger: Tagger, top: int, long_senses: dict[int, int]) -> RowSize:
    """Counts the senses that each word has, so that a large `top` costs only where there are many to list."""
    if top <= _SENSES_IN_A_ROW and not long_senses:
        return RowSize(_VALUES_IN_A_ROW)
    known: dict[tuple[str | None, ...], int] = {}

    def by_target(parse: Parse, target: Target, given: Instance) -> int:
        word = (spelling(parse.tokens, target), target.lemma, target.pos, target.word, given.lemma)
        if word not in known:
            senses = tagger.possible_senses(parse, target, given)
            known[word] = list_values([long_senses.get(sense, 0) for sense in senses], top, _SENSES_IN_A_ROW)
        return known[word]

    return RowSize(_VALUES_IN_A_ROW, by_target=by_target)


def _long_senses(tagger: Tagger) -> dict[int, int]:
    """The values in the text of each sense that is long."""
    first = tagger.first_added if isinstance(tagger, WordNetTagger) else 0
    return {sense: values for sense, text in enumerate(tagger.user_texts, first) if (values := text_values(text))}
