"""Choosing the model that a request names, and running the request through it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from polyseme.encoders.fast.encoder import Judgement
from polyseme.engine.answer_size import RowSize, clue_values, list_values, text_values
from polyseme.engine.batches import Batch, InstanceReader
from polyseme.engine.resources import Resources
from polyseme.errors import InputError
from polyseme.lexicon.dictionaries import Dictionary
from polyseme.lexicon.domains import AUTO
from polyseme.schema.instances import Instance
from polyseme.schema.limits import Limits
from polyseme.schema.requests import DisambiguateRequest
from polyseme.schema.results import Answer, DefinedSense, Disambiguation
from polyseme.tagging import dictionary as definitions
from polyseme.tagging.domain_prior import judge_in_domain
from polyseme.tagging.ranking import RankingVerdict
from polyseme.tagging.rows import Inventory, Judge, wordnet_inventory
from polyseme.tagging.supervised.model import Model
from polyseme.tagging.supervised.tagger import tag
from polyseme.text.finding import EveryWord
from polyseme.text.matching import Matcher
from polyseme.text.parse import Parse
from polyseme.text.targets import Target, spelling
from polyseme.wordnet.candidates import Lookup
from polyseme.wordnet.pagerank import PageRank, wordnet_pagerank

# About what a row holds: its own fields, its clues and its senses.
_VALUES_IN_A_ROW = 60
_SENSES_IN_A_ROW = 5
_MATCHERS_KEPT = 16


class _Tagger(NamedTuple):
    reader: InstanceReader
    unnamed: Matcher | EveryWord
    tag: Callable[[Batch], list[Disambiguation]]
    row_size: RowSize


class Disambiguator:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._matcher = lru_cache(_MATCHERS_KEPT)(lambda model: Matcher(model.words, resources.reader.parser))
        self._label_values = lru_cache(_MATCHERS_KEPT)(_label_values)
        self._sense_values = lru_cache(_MATCHERS_KEPT)(_sense_values)
        self._inventory = lru_cache(None)(lambda lookup: wordnet_inventory(resources.wordnet, lookup))

    def __call__(self, request: DisambiguateRequest, limits: Limits) -> Answer[Disambiguation]:
        if request.domain and request.domain.lower() != AUTO:
            self._resources.lexicon.domains[request.domain]
        built_in = {"wordnet": self._all_words, "ranking": self._ranking}.get(request.model.lower())
        own = self._dictionary if not built_in and request.model in self._resources.dictionaries else self._trained
        tagger = (built_in or own)(request)
        reading = replace(tagger.reader, limits=limits).reading(request)
        rows: list[Disambiguation] = []
        for batch in reading.batches(unnamed=tagger.unnamed, row_size=tagger.row_size):
            rows += (tagged := tagger.tag(batch))
            reading.count(clue_values(tagged))
        return Answer(rows, reading.errors)

    def _all_words(self, request: DisambiguateRequest) -> _Tagger:
        model, rankings = self._resources.all_words, self._resources.rankings
        judge = (
            partial(judge_in_domain, model, rankings, request.domain) if request.domain else partial(Judgement, model)
        )
        return self._with_wordnet(model.lookup, judge, request)

    def _ranking(self, request: DisambiguateRequest) -> _Tagger:
        judge = partial(RankingVerdict, self._resources.rankings, self._pagerank, request.domain)
        return self._with_wordnet(self._untagged_lookup, judge, request)

    def _with_wordnet(self, lookup: Lookup, judge: Judge, request: DisambiguateRequest) -> _Tagger:
        inventory = self._inventory(lookup)
        run = partial(inventory.tag, judge=judge, request=request)
        return _Tagger(self._resources.bundled_reader, lookup.every_word, run, _row_size(inventory, request.top, {}))

    def _dictionary(self, request: DisambiguateRequest) -> _Tagger:
        dictionary = self._resources.dictionaries[request.model]
        senses = dictionary.senses
        inventory = Inventory(
            partial(definitions.choose, dictionary), lambda at: (senses[at].label, senses[at].definition), DefinedSense
        )
        judge = partial(definitions.DefinitionVerdict, dictionary, self._resources.rankings, request.domain)
        run = partial(inventory.tag, judge=judge, request=request)
        row_size = _row_size(inventory, request.top, self._sense_values(dictionary))
        return _Tagger(self._resources.reader, dictionary.matcher, run, row_size)

    def _trained(self, request: DisambiguateRequest) -> _Tagger:
        model = self._resources.models.usable(request.model)
        if request.domain:
            detail = "A trained model's labels have no ranking by domain. Leave out domain, or use another model."
            raise InputError("invalid_field", detail)
        run = partial(tag, model=model, describe=self._resources.describe, request=request)
        row_size = RowSize(_VALUES_IN_A_ROW + self._label_values(model, request.top))
        return _Tagger(self._resources.reader, self._matcher(model), run, row_size)

    @cached_property
    def _pagerank(self) -> PageRank:
        resources = self._resources
        return wordnet_pagerank(resources.wordnet, resources.lexicon.relatedness, resources.cache)

    @cached_property
    def _untagged_lookup(self) -> Lookup:
        """Without what SemCor says of multiwords."""
        return Lookup(self._resources.wordnet, self._resources.bundled_reader.parser.morphology, {})


def _row_size(inventory: Inventory, top: int, long_senses: dict[int, int]) -> RowSize:
    """Counts the senses that each word has, so that a large `top` costs only where there are many to list."""
    if top <= _SENSES_IN_A_ROW and not long_senses:
        return RowSize(_VALUES_IN_A_ROW)
    known: dict[tuple[str | None, ...], int] = {}

    def by_target(parse: Parse, target: Target, given: Instance) -> int:
        word = (spelling(parse.tokens, target), target.lemma, target.pos, target.word, given.lemma)
        if word not in known:
            senses = inventory.choose(parse, target, given)[1].senses.tolist()
            known[word] = list_values([long_senses.get(sense, 0) for sense in senses], top, _SENSES_IN_A_ROW)
        return known[word]

    return RowSize(_VALUES_IN_A_ROW, by_target=by_target)


def _sense_values(dictionary: Dictionary) -> dict[int, int]:
    """The values in the text of each sense that is long."""
    sizes = (text_values(sense.label + sense.definition) for sense in dictionary.senses)
    return {sense: values for sense, values in enumerate(sizes) if values}


def _label_values(model: Model, top: int) -> int:
    """What the senses of a model's largest word add to a row."""
    labels = (list(map(text_values, classifier.labels)) for classifier in model.classifiers.values())
    return max(list_values(texts, top, _SENSES_IN_A_ROW) for texts in labels)
