"""The index of triples, against the plain table of counts that it was made from."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme.core.headwords import Headword, HeadwordList
from polyseme.lexicon.relations import RELATIONS, Triples, pack
from polyseme.lexicon.thesaurus import Thesaurus
from polyseme.lexicon.triple_index import SIDES, index_triples

WORDS, SIMPLE = 7, 5


def indexed(counts, size=WORDS):
    """`counts` are by head, relation and dependent."""
    margins = np.zeros((size, len(RELATIONS), 2), np.int64)
    margins[:WORDS] = np.stack([counts.sum(axis=2), counts.sum(axis=0).T], axis=2)
    words = HeadwordList.of(Headword("n", str(number)) for number in range(size))
    triples = Triples(words, np.full(size, 99), SIMPLE, pack(*counts.nonzero()), counts[counts > 0], margins)
    return Thesaurus(index_triples(triples))


def random_counts(seed):
    random = np.random.default_rng(seed)
    counts = random.poisson(3, (WORDS, len(RELATIONS), WORDS)) * (random.random((WORDS, len(RELATIONS), 1)) < 0.5)
    counts[0, :, 0] += 1
    return counts


@given(st.integers(0, 10_000), st.integers(0, WORDS - 1), st.integers(0, SIDES - 1))
def test_a_group_has_its_simple_fillers_from_either_end(seed, word, side):
    thesaurus = indexed(counts := random_counts(seed))
    every = counts[:, side // 2, word] if side % 2 else counts[word, side // 2]
    fillers, groups = thesaurus.fillers(word, side), np.array([[word, side]])
    assert fillers.words.tolist() == np.flatnonzero(every[:SIMPLE]).tolist()
    assert fillers.counts.tolist() == every[fillers.words].tolist()
    assert thesaurus.margins(np.array([word, -1]))[:, side].tolist() == [every.sum(), 0]
    assert thesaurus.margins_on(side)[word] == every.sum()
    assert thesaurus.triples_of_word[word] == counts[word].sum() + counts[:, :, word].sum()

    wanted = np.array([2, -1, 0, 2, SIMPLE])
    assert thesaurus.as_fillers(groups, np.array([0, 5]), wanted)[1].tolist() == [every[2], 0, every[0], every[2], 0]
    best = thesaurus.strongest_fillers(groups, 2)[1]
    strengths = np.sort(fillers.weights * np.log1p(fillers.counts))[::-1]
    np.testing.assert_allclose(best.weights * np.log1p(best.counts), strengths[:2], atol=2e-3)


def test_a_corpus_too_large_for_the_narrow_types_gives_the_same():
    counts = random_counts(0)
    small, large = indexed(counts), indexed(counts * 100_000, size=(1 << 18) + 1)
    assert large.fillers(0, 0).counts.tolist() == (small.fillers(0, 0).counts * 100_000).tolist()
    assert large.similarities(1)[:WORDS] == pytest.approx(small.similarities(1), abs=1e-4)


def test_the_listed_neighbours_are_those_that_a_search_finds(polyseme):
    general = polyseme._engine.resources.lexicon.general
    for word in (general.relations.words.number(lemma, "n") for lemma in ("bank", "oboist")):
        np.testing.assert_equal(general.nearest(word, 20), general.thesaurus.neighbours(word, 20))
