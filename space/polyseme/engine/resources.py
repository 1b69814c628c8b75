"""What an engine works with. Each is loaded when it is first needed, and then kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from polyseme.encoders.fast import stored
from polyseme.encoders.fast.encoder import FastEncoder, load_fast_encoder
from polyseme.encoders.precise.loading import load_precise_encoder
from polyseme.encoders.protocol import Encoder
from polyseme.engine.batches import InstanceReader
from polyseme.engine.user_models import UserModels
from polyseme.features.extractor import FeatureExtractor
from polyseme.lexicon.dictionaries import Dictionaries
from polyseme.lexicon.lexicon import Lexicon
from polyseme.lexicon.sense_rankings import Rankings
from polyseme.schema.limits import Limits
from polyseme.schema.options import EncoderName
from polyseme.store import hdf5
from polyseme.store.fitted import Constants, read_constants
from polyseme.store.folders import BUNDLED, cache_folder, home_folder
from polyseme.store.space import Space
from polyseme.tagging.supervised.model_store import ModelStore
from polyseme.text.parser import Parser
from polyseme.text.spacy_docs import parse_of_doc
from polyseme.vectors.discsubs import Discsubs
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.glosses import gloss_table
from polyseme.wordnet.hierarchy import Hierarchy
from polyseme.wordnet.relatedness import WordNetRelatedness

Location = str | Path | None


class Resources:
    def __init__(
        self,
        *,
        space: Location,
        parser: Location,
        cache: Location,
        home: Location,
        limits: Limits,
        constants: Constants | None = None,
    ) -> None:
        self.cache, home = cache_folder(cache), home_folder(home)
        self._limits = limits
        self._folder = Path(space).expanduser() if space else BUNDLED
        served = Space(self._folder, self.cache)
        pipeline = Parser(str(parser) if parser else None, self.cache, served.language)
        self.lexicon = Lexicon(served, pipeline.morphology, self._folder, home, self.cache, self._relatedness)
        self.reader = InstanceReader(served, pipeline, limits)
        self.constants = constants or read_constants()
        self.discsubs = Discsubs(self.lexicon)
        self.extractors = {
            name: FeatureExtractor(
                self.lexicon,
                self.discsubs,
                own,
                partial(self.encoder, name) if served.language == "en" else None,
                None if pipeline.is_default else lambda: self.bundled_reader.parser,
            )
            for name, own in self.constants.encoders.items()
        }
        self.encoder_fingerprint = hdf5.fingerprint_of(BUNDLED / stored.FILE, "Reinstall Polyseme.")
        self.models = UserModels(ModelStore(home, self.cache), self.reader, self.extractors, self.encoder_fingerprint)
        self.dictionaries = Dictionaries(home, served, pipeline)
        self.rankings = Rankings(self.lexicon)

    @cached_property
    def bundled_reader(self) -> InstanceReader:
        """The bundled space and the default parser, which WordNet's models run on whatever else is served."""
        self.lexicon.require_english()
        own = self.reader
        return InstanceReader(
            own.space if self._folder == BUNDLED else Space(BUNDLED, self.cache),
            own.parser if own.parser.is_default else Parser(None, self.cache),
            self._limits,
        )

    @contextmanager
    def using_parse_of(self, doc: Any) -> Iterator[None]:
        """For a while, take a spaCy document's own parse for its text."""
        own, bundled = self.reader, self.bundled_reader
        parse = parse_of_doc(bundled.parser, doc)
        self.reader, self.bundled_reader = replace(own, given_parse=parse), replace(bundled, given_parse=parse)
        try:
            yield
        finally:
            self.reader, self.bundled_reader = own, bundled

    @contextmanager
    def limited(self, limits: Limits) -> Iterator[None]:
        """For a while, hold calls to other limits."""
        own = self.reader
        self.reader = replace(own, limits=limits)
        try:
            yield
        finally:
            self.reader = own

    @property
    def wordnet(self) -> WordNet:
        return self.lexicon.wordnet

    def encoder(self, name: EncoderName) -> Encoder:
        return self._fast_encoder if name == "fast" else self._precise_encoder

    @cached_property
    def _fast_encoder(self) -> FastEncoder:
        reader = self.bundled_reader
        return load_fast_encoder(BUNDLED / stored.FILE, self.wordnet, reader.space, reader.parser, self.cache)

    @cached_property
    def _precise_encoder(self) -> Encoder:
        return load_precise_encoder(self._fast_encoder)

    def _relatedness(self) -> WordNetRelatedness:
        space, parser = self.bundled_reader.space, self.bundled_reader.parser
        glosses = gloss_table(self.wordnet, parser, space, self.cache)
        return WordNetRelatedness(Hierarchy(self.wordnet, self.cache), glosses, space, parser, self.cache)
