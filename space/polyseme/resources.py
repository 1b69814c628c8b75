"""What an engine works with. Each is loaded when it is first needed, and then kept."""

from functools import cached_property
from pathlib import Path

from polyseme.batches import Reader
from polyseme.lexicon.wordnet import WordNet
from polyseme.limits import Limits
from polyseme.senses.allwords import stored
from polyseme.senses.allwords.model import AllWords
from polyseme.senses.allwords.tagging import WordNetTagger
from polyseme.senses.describing import Describing
from polyseme.store.folders import BUNDLED, cache_folder, home_folder
from polyseme.store.space import Space
from polyseme.text.parser import Parser

Location = str | Path | None


class Resources:
    def __init__(self, *, space: Location, parser: Location, cache: Location, home: Location, limits: Limits) -> None:
        self.cache, self.home = cache_folder(cache), home_folder(home)
        self.folder = Path(space).expanduser() if space else BUNDLED
        self.reader = Reader(
            Space(self.folder, self.cache), Parser(str(parser) if parser else None, self.cache), limits
        )
        self.describe = Describing((lambda: self.all_words) if self.reader.parser.is_default else None)

    @cached_property
    def bundled_reader(self) -> Reader:
        """The bundled space and the default parser, which the all-words model runs on whatever else is served."""
        own = self.reader
        return Reader(
            own.space if self.folder == BUNDLED else Space(BUNDLED, self.cache),
            own.parser if own.parser.is_default else Parser(None, self.cache),
            own.limits,
        )

    @cached_property
    def wordnet(self) -> WordNet:
        return WordNet(self.cache)

    @cached_property
    def all_words(self) -> AllWords:
        reader = self.bundled_reader
        return AllWords(BUNDLED / stored.FILE, self.wordnet, reader.space, reader.parser, self.cache)

    @cached_property
    def wordnet_tagger(self) -> WordNetTagger:
        return WordNetTagger(self.wordnet, self.all_words.lookup)
