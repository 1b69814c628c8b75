"""Vectors for what senses mean, from the words of their definitions and of their neighbours' in WordNet."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import sparse

from polyseme.core.arrays import Array, Floats, unit
from polyseme.core.tables import Table
from polyseme.core.terms import Terms, pool
from polyseme.store import hdf5
from polyseme.store.space import Space
from polyseme.text.parser import Parser
from polyseme.wordnet.database import WordNet

RINGS = 3
"""A ring is the synsets at one distance in WordNet: the synset itself, those related to it, and theirs."""

# Tokenising takes about 80 bytes for each. Of a longer text, the rest is not read.
_CHARACTERS_AT_ONCE = 500_000
_STEP = 1 / 127 / 2
_RELATED = "@~&+\\;-#%=^$*><"


def text_vectors(texts: Sequence[str], parser: Parser, space: Space, table: Table) -> Floats:
    """A unit vector for each text: the sum of its words' rows in `table`, rare words weighing most."""
    parts = [np.zeros((0, table.width), np.float32)]
    texts = [text[:_CHARACTERS_AT_ONCE] for text in texts]
    batches = np.cumsum([len(text) + 1 for text in texts]) // _CHARACTERS_AT_ONCE
    for first, end in pairwise([*np.unique(batches, return_index=True)[1].tolist(), len(texts)]):
        tokens = parser.tokenize(list(texts[first:end]))
        rows, text = space.rows(tokens.forms), tokens.text_of
        parts.append(unit(pool(Terms(text, np.arange(len(rows)), space.weights[rows]), rows, table, len(tokens.texts))))
    return np.concatenate(parts)


def synonym_vectors(wordnet: WordNet, parser: Parser, space: Space, table: Table) -> Floats:
    """For each synset, the unit sum of its words. A word counts less where this is a rare sense of it."""
    lemmas, lemma_of_entry = np.unique([word.lemma for word in wordnet.headwords()], return_inverse=True)
    lemma, likelihood = lemma_of_entry[wordnet.entry_of_sense], 1 / wordnet.ranks
    # The parts of a multiword say less about it than a single word does.
    weights = np.sqrt(likelihood / np.bincount(lemma, likelihood)[lemma]) / (
        1 + (np.char.find(lemmas, " ") >= 0)[lemma]
    )
    members = sparse.csr_array((weights.astype(np.float32), (wordnet.synsets, lemma)))
    return unit(members @ text_vectors(lemmas.tolist(), parser, space, table))


def related(wordnet: WordNet) -> sparse.csr_array:
    """A 1 between any two synsets that a pointer joins, antonyms aside."""
    links = wordnet.links(_RELATED)
    return (links + links.T).sign()


def gloss_table(wordnet: WordNet, parser: Parser, space: Space, cache: Path) -> Table:
    """For each synset, RINGS topical vectors side by side. Derived once into the cache.

    The first is of its own definition and synonyms. Each later one sums the one before over related synsets.
    """

    def derive() -> dict[str, Array]:
        links = related(wordnet)
        # A hub such as "person" says little about any one neighbour.
        links = links @ sparse.diags_array(np.maximum(links.sum(axis=1), 1) ** np.float32(-0.25))
        definitions = text_vectors(wordnet.definitions.all(), parser, space, space.topical)
        ring = unit(definitions + 0.8 * synonym_vectors(wordnet, parser, space, space.topical))
        rings = [_codes(ring), *(_codes(ring := unit(links @ ring)) for _ in range(RINGS - 1))]
        return {"vectors": np.hstack(rings)}

    return Table(hdf5.derived(cache / f"glosses-v1-{space.fingerprint}.h5", derive)["vectors"], _STEP)


def _codes(vectors: Floats) -> Array:
    codes: Array = np.clip(np.rint(vectors / _STEP), -127, 127).astype(np.int8)
    return codes
