"""Loading a spaCy pipeline, and running it on just the sentences that need it."""

import hashlib
from collections.abc import Callable
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, cast

import numpy as np
import spacy
from spacy import attrs
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.util import registry

from polyseme.core.arrays import Ints, ranges
from polyseme.errors import UnavailableError
from polyseme.store import default_parser
from polyseme.text.chunks import ChunkTokenizer
from polyseme.text.homographs import correct_homographs
from polyseme.text.morphology import Morphology
from polyseme.text.parse import Parse
from polyseme.text.pipelines import FastPipeline, StockPipeline
from polyseme.text.schemes import scheme_of
from polyseme.text.tokens import Tokens, tokenize

_SENTENCES_AT_ONCE = 48
# The sentence splitter is switched off, and the strings are only the words that the pipeline met in training.
_UNUSED_BY_DEFAULT = ("senter", "strings")
_PRODUCTS = "int8-v1"
_BARE = {"nlp.tokenizer": {"@tokenizers": "polyseme.BareTokenizer.v1"}}


class Parser:
    """A spaCy pipeline, by name or folder. It serves one thread at a time.

    With no name it is the default one for English, and only a tokeniser for any other language.
    """

    def __init__(self, name: str | None, cache: Path, language: str = "en") -> None:
        self.is_default = name == default_parser.NAME or (name is None and language == "en")
        if self.is_default:
            self._nlp = _load(default_parser.default_parser(cache), *_UNUSED_BY_DEFAULT, config=_BARE)
        else:
            self._nlp = _load(name or f"blank:{language}")
        self._cache, meta = cache, self._nlp.meta
        self.language: str = meta["lang"]
        self.name = f"{meta['lang']}_{meta['name']}-{meta['version']}"
        self.morphology = Morphology(self._nlp)
        self.split_chunks = ChunkTokenizer(self._nlp, self.is_default)
        parsers = [part for name, part in self._nlp.pipeline if "token.head" in self._nlp.get_pipe_meta(name).assigns]
        self.has_dependencies = bool(parsers)
        self.scheme = scheme_of({label for part in parsers for label in getattr(part, "labels", ())})
        if not self.is_default:
            self._pipeline = StockPipeline(self._nlp)

    @cached_property
    def _pipeline(self) -> FastPipeline | StockPipeline:
        """The default one is prepared on first use, since looking a word up needs no parse."""
        return FastPipeline(self._nlp, self._cache / f"{self.name}-{_PRODUCTS}")

    @cached_property
    def fingerprint(self) -> str:
        """Tells pipelines apart. Users' own often share a name, so their weights are hashed."""
        if self.is_default:
            return self.name
        return f"{self.name}-{hashlib.sha256(self._nlp.to_bytes(exclude=['vocab'])).hexdigest()[:16]}"

    def tokenize(self, texts: list[str]) -> Tokens:
        return tokenize(texts, self.split_chunks)

    def parse(self, tokens: Tokens, sentences: Ints | None = None) -> Parse:
        """Parse the sentences with these numbers, which are in order, or all of them."""
        bounds = tokens.sentence_bounds
        if sentences is None:
            sentences = np.arange(len(bounds) - 1)
        starts, ends = bounds[sentences], bounds[sentences + 1]
        parsed = ranges(starts, ends)[1]
        texts, norms = (map(column.__getitem__, parsed.tolist()) for column in (tokens.words, tokens.norms))
        words = list(zip(texts, norms, tokens.spaced[parsed].tolist(), strict=True))
        batches, done, sizes = [], 0, ends - starts
        for first in range(0, len(sentences), _SENTENCES_AT_ONCE):
            some = sizes[first : first + _SENTENCES_AT_ONCE]
            batches.append(self._pipeline(words[done : (done := done + sum(some.tolist()))], some))

        def spread(field: str) -> list[str]:
            values = list(chain.from_iterable(getattr(batch, field) for batch in batches))
            if len(values) == len(tokens):
                return values
            column = np.full(len(tokens), "", object)
            column[parsed] = values
            return cast(list[str], column.tolist())

        heads = np.arange(len(tokens))
        if batches:
            heads[parsed] += np.concatenate([batch.head_offsets for batch in batches])
        tags, pos, lemmas, deps = map(spread, ("tags", "pos", "lemmas", "deps"))
        if not self.has_dependencies:
            heads[parsed] = _chained(tokens)[parsed]
        parse = Parse(
            tokens, self.morphology, parsed, tags, pos, lemmas, deps, heads, self.has_dependencies, self.scheme
        )
        correct_homographs(parse)
        return parse


def _chained(tokens: Tokens) -> Ints:
    """Hang each token on the word before it, so that the length of a path is a distance in words."""
    every = np.arange(len(tokens))
    latest = np.maximum.accumulate(np.where(tokens.is_word, every, -1))
    before = np.concatenate([[-1], latest[:-1]])[: len(every)]
    return np.where(before >= tokens.sentence_bounds[tokens.sentence_of], before, every)


@registry.tokenizers("polyseme.BareTokenizer.v1")  # type: ignore[untyped-decorator]
def _bare_tokenizer() -> Callable[[Language], Tokenizer]:
    """Without the language's rules, which are slow to compile, and which the stored ones would replace."""

    def bare(nlp: Language) -> Tokenizer:
        # A word's other attributes, a dozen Python calls, would never be read.
        vocab: Any = nlp.vocab
        vocab.lex_attr_getters = {name: vocab.lex_attr_getters[name] for name in (attrs.LANG, attrs.NORM)}
        return Tokenizer(vocab)

    return bare


def _load(source: str | Path, *unused: str, **options: Any) -> Language:
    try:
        return spacy.load(source, exclude=["ner", *unused], **options)
    except (OSError, ValueError, ImportError) as error:
        remedy = (
            "Delete that folder or reinstall it."
            if isinstance(source, Path)
            else "Give the name of an installed spaCy pipeline, or its folder."
        )
        reason = str(error).strip().splitlines()[0]
        detail = f"The parser {source} cannot be loaded ({reason}). {remedy}"
        raise UnavailableError("missing_parser", detail) from error
