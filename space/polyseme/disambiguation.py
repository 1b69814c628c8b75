"""Choosing the model that a request names, and running the request through it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from polyseme.batches import Batch, Reader
from polyseme.errors import InputError
from polyseme.lexicon.domains import AUTO
from polyseme.limits import Limits
from polyseme.requests import DisambiguateRequest
from polyseme.resources import Resources
from polyseme.results import Answer, DefinedSense, Disambiguation
from polyseme.senses import definitions
from polyseme.senses.allwords.domain_prior import judge_in_domain
from polyseme.senses.allwords.lookup import Lookup
from polyseme.senses.allwords.model import Judgement
from polyseme.senses.inventory import Inventory, Judge, wordnet_inventory
from polyseme.senses.pagerank import PageRank, wordnet_pagerank
from polyseme.senses.tagging import tag
from polyseme.senses.untagged import RankingVerdict
from polyseme.text.finding import EveryWord
from polyseme.text.matching import Matcher

# About what a row holds: its own fields, its clues and its senses.
_VALUES_IN_A_ROW = 60
_MATCHERS_KEPT = 16


class _Tagger(NamedTuple):
    reader: Reader
    unnamed: Matcher | EveryWord
    tag: Callable[[Batch], list[Disambiguation]]


class Disambiguator:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._matcher = lru_cache(_MATCHERS_KEPT)(lambda model: Matcher(model.words, resources.reader.parser))
        self._inventory = lru_cache(None)(lambda lookup: wordnet_inventory(resources.wordnet, lookup))

    def __call__(self, request: DisambiguateRequest, limits: Limits) -> Answer[Disambiguation]:
        if request.domain and request.domain.lower() != AUTO:
            self._resources.lexicon.domains[request.domain]
        built_in = {"wordnet": self._all_words, "ranking": self._ranking}.get(request.model.lower())
        own = self._dictionary if not built_in and request.model in self._resources.dictionaries else self._trained
        tagger = (built_in or own)(request)
        reading = replace(tagger.reader, limits=limits).reading(request)
        batches = reading.batches(unnamed=tagger.unnamed, values_per_target=_VALUES_IN_A_ROW)
        return Answer([row for batch in batches for row in tagger.tag(batch)], reading.errors)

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
        run = partial(self._inventory(lookup).tag, judge=judge, request=request)
        return _Tagger(self._resources.bundled_reader, lookup.every_word, run)

    def _dictionary(self, request: DisambiguateRequest) -> _Tagger:
        dictionary = self._resources.dictionaries[request.model]
        senses = dictionary.senses
        inventory = Inventory(
            partial(definitions.choose, dictionary), lambda at: (senses[at].label, senses[at].definition), DefinedSense
        )
        judge = partial(definitions.DefinitionVerdict, dictionary, self._resources.rankings, request.domain)
        return _Tagger(self._resources.reader, dictionary.matcher, partial(inventory.tag, judge=judge, request=request))

    def _trained(self, request: DisambiguateRequest) -> _Tagger:
        model = self._resources.models.usable(request.model)
        if request.domain:
            detail = "A trained model's labels have no ranking by domain. Leave out domain, or use another model."
            raise InputError("invalid_field", detail)
        run = partial(tag, model=model, describe=self._resources.describe, request=request)
        return _Tagger(self._resources.reader, self._matcher(model), run)

    @cached_property
    def _pagerank(self) -> PageRank:
        resources = self._resources
        return wordnet_pagerank(resources.wordnet, resources.lexicon.relatedness, resources.cache)

    @cached_property
    def _untagged_lookup(self) -> Lookup:
        """Without what SemCor says of multiwords."""
        return Lookup(self._resources.wordnet, self._resources.bundled_reader.parser.morphology, {})
