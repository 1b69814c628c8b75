"""What can be said for a sense before its context is read, as features that the teacher weighs."""

import numpy as np

from polyseme.building.encoder.dataset import Dataset
from polyseme.building.encoder.tagged_texts import Genre
from polyseme.core.arrays import Floats, Ints, Mask
from polyseme.encoders.candidates import SPECIAL_SENSES
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.glosses import related

PRIOR_FEATURES = 5
PRIOR_KINDS = len(Genre) * 4
"""Weights are learned for each part of speech in each genre, since example sentences favour no sense."""


class Priors:
    def __init__(self, wordnet: WordNet, data: Dataset, is_trained_on: Mask) -> None:
        self._data, self._size = data, len(wordnet.synsets) + SPECIAL_SENSES
        right = np.flatnonzero(data.is_gold & (data.senses < len(wordnet.synsets)))
        target = data.candidate_bounds.searchsorted(right, "right") - 1
        counted, senses = (is_trained_on & ~data.is_copy)[target], data.senses[right]
        running = counted & (data.genres[target] == Genre.RUNNING)
        pairs, uses = np.unique(self._pairs(target[running], senses[running]), return_counts=True)
        # A sense tends to repeat within a document, so repeats count for less than new documents do.
        self._in_document = dict(zip(pairs.tolist(), np.sqrt(uses).tolist(), strict=True))
        self._counts = np.bincount(pairs % self._size, np.sqrt(uses), self._size)
        self._is_everyday = (
            np.bincount(senses[counted & (data.genres[target] == Genre.EVERYDAY)], minlength=self._size) > 0
        )
        own = self._counts[:-SPECIAL_SENSES]
        by_synonyms = np.maximum(np.bincount(wordnet.synsets, own)[wordnet.synsets] - own, 0)
        links = related(wordnet).sum(axis=1)[wordnet.synsets]
        self._fixed = np.pad(np.log1p([by_synonyms, links]).T / 3, ((0, SPECIAL_SENSES), (0, 0)))
        self._letters = np.pad(wordnet.letters[wordnet.entry_of_sense], (0, SPECIAL_SENSES))

    def of_candidates(self, targets: Ints) -> tuple[Floats, Ints]:
        """The features, and the row of weights for each. Counts leave out the target's own document."""
        place, candidates = self._data.candidates_of(targets)
        senses, genres = self._data.senses[candidates], self._data.genres[targets][place]
        own = [self._in_document.get(pair, 0) for pair in self._pairs(targets[place], senses).tolist()]
        return self._features(senses, np.array(own), genres)

    def of_senses(self) -> tuple[Floats, Ints]:
        """For running text."""
        return self._features(np.arange(self._size), np.zeros(self._size), np.zeros(self._size, np.int64))

    def _features(self, senses: Ints, own_counts: Floats, genres: Ints) -> tuple[Floats, Ints]:
        counts = np.maximum(self._counts[senses] - own_counts, 0)
        is_everyday = self._is_everyday[senses] & (genres != Genre.EVERYDAY)
        features = np.column_stack([np.log(counts + 0.5), counts < 0.5, is_everyday, self._fixed[senses]])
        features[senses >= self._size - SPECIAL_SENSES] = 0
        return features.astype(np.float32), genres.astype(np.int64) * 4 + self._letters[senses]

    def _pairs(self, targets: Ints, senses: Ints) -> Ints:
        pairs: Ints = self._data.documents[targets].astype(np.int64) * self._size + senses
        return pairs
