"""The contexts of each phrase, against those of its words (Reddy, McCarthy and Manandhar 2011).

A context vector here is the counts of the space's columns around a word, followed by the sum of the
topical vectors there. The counts are the paper's; the sum holds up better for a phrase seen a few times.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from polyseme.building.relations.syntax import NumberedShard
from polyseme.building.space.vocabulary import TokenIndex
from polyseme.building.tasks import Tasks, load, save
from polyseme.core.arrays import Array, Floats, Ints, find_keys, unit
from polyseme.core.kernels import kernel
from polyseme.core.tables import Table
from polyseme.lexicon.relations import CONTEXT_MEASURES, MEASURE_STEP, unpack

_BAND = 12_000
_ROWS_AT_ONCE = 128


def measure_phrases(
    tasks: Tasks,
    shards: Sequence[tuple[Path, Path]],
    vocabulary: Path,
    keys: Ints,
    index: TokenIndex,
    topical: Table,
    weights: Floats,
    column_totals: Ints,
    window: int,
) -> Array:
    """A code for each phrase and each of CONTEXT_MEASURES. `shards` pair each shard with its numbered tokens."""
    if not len(keys):
        return np.zeros((0, len(CONTEXT_MEASURES)), np.int8)
    firsts, _, seconds = unpack(keys)
    words = np.union1d(firsts, seconds)
    vectors = topical[np.arange(len(weights))] * weights[:, None]
    shared = tasks.share(
        keys=keys,
        words=words,
        row=index.row,
        column=np.where(index.lemma < len(column_totals), index.lemma, -1),
        is_word=index.is_word,
        vectors=vectors,
        column_shares=((column_totals + 1) / (column_totals + 1).sum()).astype(np.float32),
        window=np.array([window]),
    )
    uses = tasks.files("Finding phrases", _find_uses, shards, vocabulary, shared)
    corpus = [(found, tokens) for found, (_, tokens) in zip(uses, shards, strict=True)]
    of_words = tasks.files("Words' contexts", _word_contexts, range(0, len(words), _BAND), corpus, shared)
    return np.concatenate(
        list(tasks.each("Phrases' contexts", _measure_band, range(0, len(keys), _BAND), corpus, shared, of_words))
    )


def compare(phrase: Floats, first: Floats, second: Floats, column_shares: Floats) -> dict[str, Floats]:
    """Cosines of phrases' context vectors with their words', and with what those words compose."""
    columns = len(column_shares)

    def associations(vectors: Floats) -> Floats:
        counts = np.maximum(vectors[:, :columns], 0)
        ratios = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1) / column_shares
        return unit(np.log(np.maximum(ratios, 1)))

    def cosine(ours: Floats, theirs: Floats) -> Floats:
        cosines: Floats = np.einsum("ij,ij->i", ours, unit(theirs))
        return cosines

    whole, one, other = map(associations, (phrase, first, second))
    topic, one_topic, other_topic = (unit(vectors[:, columns:]) for vectors in (phrase, first, second))
    return {
        "first": cosine(whole, one),
        "second": cosine(whole, other),
        "additive": cosine(whole, 0.6 * one + 0.4 * other),
        "multiplicative": cosine(whole, one * other),
        "refined": cosine(whole, unit(one * (other > 0)) + unit(other * (one > 0))),
        "topical_first": cosine(topic, one_topic),
        "topical_second": cosine(topic, other_topic),
    }


def _find_uses(shard: tuple[Path, Path], destination: Path, vocabulary: Path, shared: Path) -> Path:
    """Where each phrase and each of their words occurs, sorted so that a band is one slice."""
    syntax = NumberedShard(shard[0], vocabulary)
    arrays: dict[str, Ints] = {}
    uses = syntax.phrases()
    # A modifier counts as the word that it is in its compound.
    words, every = syntax.simple.copy(), np.arange(len(syntax.simple))
    words[uses.first] = unpack(uses.keys)[0]
    for name, keys, first, second in (("keys", *uses), ("words", words, every, every)):
        places, found = find_keys(load(shared)[name], keys)
        order = np.flatnonzero(found)[np.argsort(places[found], kind="stable")]
        arrays |= {name: places[order], f"{name}_first": first[order], f"{name}_second": second[order]}
    return save(destination, **{name: values.astype(np.int32) for name, values in arrays.items()})


def _contexts(name: str, start: int, corpus: Sequence[tuple[Path, Path]], shared: Path) -> Floats:
    known = load(shared)
    size = min(_BAND, len(known[name]) - start)
    sums = np.zeros((size, len(known["column_shares"]) + known["vectors"].shape[1]), np.float32)
    index = (known["row"], known["column"], known["is_word"], known["vectors"])
    for uses_file, tokens_file in corpus:
        uses, tokens = load(uses_file), load(tokens_file)
        own = slice(*uses[name].searchsorted([start, start + size]))
        places = (uses[name][own] - start, uses[f"{name}_first"][own], uses[f"{name}_second"][own])
        _add_contexts(sums, *places, *(tokens["tokens"], tokens["opens"]), *index, int(known["window"][0]))
    return sums


def _word_contexts(start: int, destination: Path, corpus: Sequence[tuple[Path, Path]], shared: Path) -> Path:
    return save(destination, sums=_contexts("words", start, corpus, shared))


def _measure_band(start: int, corpus: Sequence[tuple[Path, Path]], shared: Path, of_words: Sequence[Path]) -> Array:
    known, phrases = load(shared), _contexts("keys", start, corpus, shared)
    bands = [load(path)["sums"] for path in of_words]
    firsts, _, seconds = unpack(known["keys"][start : start + len(phrases)])
    codes = np.empty((len(phrases), len(CONTEXT_MEASURES)), np.int8)
    for at in range(0, len(phrases), _ROWS_AT_ONCE):
        rows = slice(at, at + _ROWS_AT_ONCE)
        # A word's own contexts leave out those where it is part of the phrase.
        first, second = (
            np.stack([bands[place // _BAND][place % _BAND] for place in known["words"].searchsorted(words[rows])])
            - phrases[rows]
            for words in (firsts, seconds)
        )
        measures = compare(phrases[rows], first, second, known["column_shares"])
        codes[rows] = np.rint(np.stack([measures[name] for name in CONTEXT_MEASURES], axis=1) / MEASURE_STEP)
    return codes


@kernel
def _add_contexts(
    sums: Floats,
    owners: Ints,
    firsts: Ints,
    seconds: Ints,
    tokens: Ints,
    opens: Ints,
    row: Ints,
    column: Ints,
    is_word: Ints,
    vectors: Floats,
    window: int,
) -> None:
    """Add the window around each occurrence to its owner's row of `sums`, leaving out the phrase's own words."""
    for use in range(len(owners)):
        counts = sums[owners[use]]
        topic = counts[len(counts) - vectors.shape[1] :]
        for direction in (-1, 1):
            at, left = firsts[use] + direction, window
            while left and 0 <= at < len(tokens) and not opens[at + (direction < 0)]:
                token = tokens[at]
                if is_word[token] and at != seconds[use]:
                    left -= 1
                    if column[token] >= 0:
                        counts[column[token]] += 1
                    if row[token] >= 0:
                        vector = vectors[row[token]]
                        for dimension in range(len(topic)):
                            topic[dimension] += vector[dimension]
                at += direction
