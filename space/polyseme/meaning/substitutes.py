"""Lexical substitution: what could replace a word in its sentence.

Candidates are ranked by a softmax regression, fitted on the trial part of SemEval-2007's task.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np
from scipy import sparse
from scipy.special import softmax

from polyseme.core.arrays import Floats, Ints, find_keys, unit
from polyseme.features.dense_blocks import near, paths
from polyseme.features.sense_blocks import SenseDistributions
from polyseme.lexicon.lexicon import Lexicon
from polyseme.lexicon.neighbours import Corpora
from polyseme.lexicon.relations import WORD_LETTER_OF_TAG
from polyseme.lexicon.statistics import relations_at
from polyseme.schema.results import Substitute, Substitutes
from polyseme.store.fitted import Weights
from polyseme.text.batch import Batch
from polyseme.text.contexts import Contexts
from polyseme.wordnet.database import LETTER_OF_TAG
from polyseme.wordnet.glosses import related
from polyseme.wordnet.relatedness import best_by_neighbour

# The weights were fitted to candidates that people proposed. WordNet and the thesaurus also offer obscure and
# unrelated words, so for their candidates these weights replace the fitted ones.
_FOR_OWN_CANDIDATES = {"frequency": 0.15, "unknown": -0.6, "topical": 0.8, "positional": 0.5}
_SHOWN = 10
_NEIGHBOURS = 40
_LEAST_PROBABILITY = 0.05
_MOST_FROM_WORDNET = 80
_FILLERS = 100
_CACHED = 20_000


class SubstituteRanker:
    """Scores a target's candidates, given or found, by a weighted sum of their features."""

    def __init__(self, lexicon: Lexicon, weights: Weights) -> None:
        self._weights = weights
        self._lexicon, self._space, self._corpus = lexicon, lexicon.space, lexicon.general
        self._typical_filler = lru_cache(_CACHED)(self._filler_centre)
        self._neighbours = lru_cache(_CACHED // 10)(self._nearest)
        self._is_slur = lru_cache(_CACHED)(self._can_be_slur)

    def rows(self, batch: Batch, senses: SenseDistributions | None, top: int | None) -> list[Substitutes]:
        ranked = []
        for target, (words, table) in zip(batch.contexts.targets, self.features(batch, senses), strict=True):
            given = batch.instances[target.instance].candidates
            count = top or len(given or ()) or _SHOWN
            weights = self._weights if given is not None else self._weights | _FOR_OWN_CANDIDATES
            scores = table @ np.array(list(weights.values()))
            shares = softmax(scores) if len(words) else scores
            ranked.append(
                [
                    Substitute(words[at], round(float(shares[at]), 6))
                    for at in np.argsort(-scores, kind="stable")[:count]
                ]
            )
        return list(map(Substitutes, *batch.row_fields(), ranked, batch.contexts.fallbacks()))

    def features(self, batch: Batch, senses: SenseDistributions | None) -> Iterator[tuple[list[str], Floats]]:
        """For each target, its candidates, and a row of features for each, in the order of the weights."""
        contexts, space = batch.contexts, self._space
        nearby, on_paths = near(contexts)[0].vectors, paths(contexts)[0].vectors
        distributions = senses.by_synset() if senses else [{}] * len(contexts)
        for at, target in enumerate(contexts.targets):
            lemma, letter = target.lemma.lower(), WORD_LETTER_OF_TAG.get(target.pos)
            if space.rows([lemma])[0] < 0:
                lemma = self._lexicon.morphology.plain(lemma)
            given = batch.instances[target.instance].candidates
            words = self._candidates(lemma, letter, distributions[at]) if given is None else list(dict.fromkeys(given))
            lowered = [word.lower() for word in words]
            topical, positional, rows = self._vectors([*lowered, lemma])
            own_topical, own_positional = topical[-1], positional[-1]
            topical, positional, rows = topical[:-1], positional[:-1], rows[:-1]
            neighbours = self._neighbours(lemma, letter)
            columns = {
                "topical": topical @ own_topical,
                "positional": positional @ own_positional,
                "lin": np.sqrt([neighbours.get(word, 0) for word in lowered]),
                "frequency": np.where(rows >= 0, np.log10(space.shares[rows]) + 6, 0),
                "unknown": rows < 0,
                "near": topical @ nearby[at],
                "paths": topical @ on_paths[at],
                **self._by_relation(contexts, at, lowered, letter, np.hstack([topical, positional])),
                **(
                    self._by_sense(distributions[at], lowered, LETTER_OF_TAG.get(target.pos, "n"))
                    if distributions[at] and words
                    else {}
                ),
            }
            yield words, np.stack([columns.get(name, np.zeros(len(words))) for name in self._weights], axis=1)

    def _nearest(self, lemma: str, letter: str | None) -> dict[str, float]:
        return self._corpus.neighbours(lemma, letter, Corpora(self._corpus).best_contexts(lemma, letter), 500)

    def _candidates(self, lemma: str, letter: str | None, distribution: dict[int, float]) -> list[str]:
        """The synonyms of the likely senses and of those just above or beside them, and the word's neighbours."""
        words: list[str] = []
        if likely := [
            synset
            for synset in sorted(distribution, key=lambda s: -distribution[s])
            if distribution[synset] >= _LEAST_PROBABILITY
        ]:
            wordnet = self._lexicon.wordnet
            words = [
                word
                for synset in [*likely, *self._broader[likely].indices.tolist()]
                if not self._lexicon.slurs.has_synset(synset)
                for word in wordnet.synonyms(synset)
            ]
        found = dict.fromkeys([*words[:_MOST_FROM_WORDNET], *islice(self._neighbours(lemma, letter), _NEIGHBOURS)])
        morphology = self._lexicon.morphology
        plain = morphology.plain(lemma)
        return [
            word
            for word in found
            if plain not in (*word.lower().split(), *morphology.spellings(word.lower())) and not self._is_slur(word)
        ]

    def _can_be_slur(self, word: str) -> bool:
        forms = {word, self._lexicon.morphology.base(word.lower())}
        return self._space.language == "en" and any(map(self._lexicon.slurs.has_word, forms))

    def _vectors(self, words: Sequence[str]) -> tuple[Floats, Floats, Ints]:
        """Each word's topical vector, positional vector and row. A phrase takes the vectors of its rarest word."""
        space = self._space
        rows = space.rows(words)
        parts = np.array(
            [row if row >= 0 else space.rows(word.split() or [""]).max() for word, row in zip(words, rows, strict=True)]
        )
        topical, positional = (view[parts] * (parts >= 0)[:, None] for view in (space.topical, space.positional))
        return topical, positional, rows

    def _by_relation(
        self, contexts: Contexts, target: int, lemmas: list[str], letter: str | None, vectors: Floats
    ) -> dict[str, Floats]:
        """Whether the corpus has each candidate in the target's grammatical relations, or has words like it."""
        if not self._corpus.relations.is_parsed:
            return {}
        numbers = self._corpus.relations.words.numbers(lemmas, letter)
        seen, alike = np.zeros((2, len(lemmas)))
        found = list(relations_at(contexts, target, self._corpus.relations))
        for _, word, side in found:
            fillers = self._corpus.thesaurus.fillers(word, side)
            places, known = find_keys(fillers.words, numbers)
            seen[known] += np.sqrt(fillers.weights[places[known]] * np.log1p(fillers.counts[places[known]]))
            alike += vectors @ self._typical_filler(word, side)
        scale = max(len(found), 1) ** -0.5
        return {"seen_in_relations": seen * scale, "like_fillers": alike * scale}

    def _filler_centre(self, word: int, side: int) -> Floats:
        """The unit centroid of the words that most typically fill a relation with this word."""
        fillers = self._corpus.thesaurus.fillers(word, side)
        strength = fillers.weights * np.log1p(fillers.counts)
        best = np.argsort(-strength, kind="stable")[:_FILLERS]
        lemmas = self._corpus.relations.words.lemmas(fillers.words[best].tolist())
        # The blank keeps the arrays' shapes and types where there are no fillers.
        topical, positional, _ = self._vectors(["", *lemmas])
        vectors = np.hstack([topical, positional])[1:]
        centre: Floats = unit((strength[best] @ vectors)[None])[0].astype(np.float32)
        return centre

    def _by_sense(self, distribution: dict[int, float], words: list[str], letter: str) -> dict[str, Floats]:
        """How near each candidate is in WordNet to the target's senses, weighted by their probabilities."""
        relatedness = self._lexicon.relatedness
        ours, chances = np.array(list(distribution)), np.array(list(distribution.values()))
        theirs = relatedness.hierarchy.synsets_of(words, letter)
        glosses = unit(relatedness.extended(ours))
        alike = best_by_neighbour(glosses @ unit(relatedness.extended(theirs.indices)).T, theirs.indptr)
        definitions = [
            set(re.findall(r"[\w-]+", relatedness.hierarchy.wordnet.definitions[synset])) for synset in distribution
        ]
        rows = relatedness.space.rows(words)
        return {
            "shared_sense": np.sqrt(chances @ best_by_neighbour(ours[:, None] == theirs.indices, theirs.indptr)),
            "linked_sense": np.sqrt(
                chances @ best_by_neighbour(self._links[ours][:, theirs.indices].toarray(), theirs.indptr)
            ),
            "like_senses": chances @ alike,
            "like_gloss": relatedness.space.topical[rows] @ (chances @ glosses) * (rows >= 0),
            "in_definition": np.sqrt(
                chances @ np.array([[word in definition for word in words] for definition in definitions])
            ),
        }

    @cached_property
    def _links(self) -> sparse.csr_array:
        return related(self._lexicon.wordnet)

    @cached_property
    def _broader(self) -> sparse.csr_array:
        return self._lexicon.wordnet.links("@&$")
