"""Two ways to annotate sentences: any pipeline as spaCy runs it, and the default one, faster."""

from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from polyseme.core.arrays import Ints, bounds_of
from polyseme.text.fast.attributes import Attributes
from polyseme.text.fast.embedding import Word
from polyseme.text.fast.tok2vec import Tok2Vec
from polyseme.text.fast.transitions import Transitions


class Annotations(NamedTuple):
    """One entry a token. `head_offsets` lead from a token to its head."""

    tags: list[str]
    pos: list[str]
    lemmas: list[str]
    deps: list[str]
    head_offsets: Ints


class StockPipeline:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        # The first run fills tables that must outlive every memory zone.
        nlp("A test.")

    def __call__(self, words: Sequence[Word], sizes: Ints) -> Annotations:
        with self._nlp.memory_zone():
            bare = (self._doc(words[start:end]) for start, end in pairwise(bounds_of(sizes)))
            tokens = [token for doc in self._nlp.pipe(bare) for token in doc]
            annotations = Annotations(
                tags=[token.tag_ for token in tokens],
                pos=[token.pos_ or "X" for token in tokens],
                lemmas=[token.lemma_ or token.text for token in tokens],
                deps=[token.dep_ for token in tokens],
                head_offsets=np.array([token.head.i - token.i for token in tokens]),
            )
        for _, component in self._nlp.pipeline:
            # The rule lemmatizer remembers every word that it has seen.
            getattr(component, "cache", {}).clear()
        return annotations

    def _doc(self, words: Sequence[Word]) -> Doc:
        texts, norms, spaces = zip(*words, strict=True)
        doc = Doc(self._nlp.vocab, words=list(texts), spaces=list(spaces))
        for token, norm in zip(doc, norms, strict=True):
            token.norm_ = norm
        return doc


class FastPipeline:
    """`en_core_web_sm`, with its layers in 8 bits and its transitions compiled.

    The quantised layers are kept in files whose paths begin with `stem`.
    """

    def __init__(self, nlp: Language, stem: Path) -> None:
        parts: dict[str, Any] = dict(nlp.pipeline)
        self._encode = Tok2Vec(parts["tok2vec"].model, stem)
        softmax = parts["tagger"].model.get_ref("softmax")
        self._tag_weights, self._tag_bias = softmax.get_param("W").T.copy(), softmax.get_param("b")
        self._tags = np.array(parts["tagger"].labels, object)
        self._transitions = Transitions(nlp, self._encode.variance, stem)
        self._attributes = Attributes(nlp)

    def __call__(self, words: Sequence[Word], sizes: Ints) -> Annotations:
        states = self._encode(words, sizes)
        tags = self._tags[(states @ self._tag_weights + self._tag_bias).argmax(axis=1)].tolist()
        bounds = bounds_of(sizes)
        head_offsets, deps = self._transitions(states, bounds)
        pos, lemmas = self._attributes(list(map(itemgetter(0), words)), tags, deps, bounds.tolist())
        return Annotations(tags, pos, lemmas, deps, head_offsets)
