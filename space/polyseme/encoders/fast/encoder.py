"""The fast encoder: the student, a transformer of a million weights that was distilled from RoBERTa.

A candidate's evidence is the product of the context vector with its synset's vector, plus the cosines of
the words around with its glosses, plus a bias for how it fits the word's tag and capitals.
"""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from polyseme.core.arrays import Floats, Ints, distinct, ranges
from polyseme.core.graphs import Graph
from polyseme.core.kernels import kernel
from polyseme.core.tables import Table
from polyseme.core.terms import Terms, plain_terms, pool, project, removal
from polyseme.encoders.candidates import CandidateLister, Candidates
from polyseme.encoders.fast.inputs import Topics, near_words, suffixes, topics_around
from polyseme.encoders.fast.sentences import SentenceStates, read_sentences
from polyseme.encoders.fast.stored import TrainedEncoder, read_trained, word_vectors
from polyseme.encoders.inventory import SenseInventory
from polyseme.encoders.protocol import Encode
from polyseme.errors import StorageError
from polyseme.store.fitted import Weights
from polyseme.store.folders import BUNDLED
from polyseme.store.space import Space
from polyseme.text import names
from polyseme.text.contexts import Contexts
from polyseme.text.names import load_name_recogniser
from polyseme.text.parser import Parser
from polyseme.vectors.neighbourhoods import by_rarity, window
from polyseme.wordnet.candidates import CandidateFinder
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.glosses import RINGS, gloss_table

# Words of other sentences that are further off or commoner than this weigh too little, one by one, to be clues.
_TOPIC_REACH = 30
_LEAST_RARITY = 0.3
# Most training sentences are clear by themselves, so the student learns to ignore how like the topic a gloss is.
# This much more weight lets the topic decide a vague sentence. It was chosen on SemEval-2007 and Senseval's training.
_ADDED_GLOSS_WEIGHTS = np.array([[0], [1.5]], np.float32)


@dataclass(frozen=True, eq=False)
class FastEncoder:
    inventory: SenseInventory
    trained: TrainedEncoder
    words: Table
    graphs: dict[str, Graph]

    def read(self, contexts: Contexts, *, explain: bool) -> Encode:
        parsed, tables, bounds = contexts.parsed, self.trained.tables, contexts.parsed.tokens.sentence_bounds
        sentences = np.unique(parsed.tokens.sentence_of[contexts.head])
        tokens = ranges(bounds[sentences], bounds[sentences + 1])[1]
        vectors = self.words[parsed.rows[tokens]]
        vectors += tables["suffixes"][suffixes(parsed, tokens)]
        vectors += tables["shapes"][parsed.shapes[tokens]]
        return partial(
            FastEncoding, self, read_sentences(self.graphs["body"], parsed.tokens, sentences, vectors, explain)
        )


def load_fast_encoder(
    path: Path, wordnet: WordNet, space: Space, parser: Parser, cache: Path, rival_weights: Weights
) -> FastEncoder:
    """It runs on the space and the parser that it was trained with."""
    trained = read_trained(path, cache)
    if (trained.header["space"], trained.header["parser"]) != (space.fingerprint, parser.fingerprint):
        raise StorageError("damaged_file", f"{path} was trained with another space or parser. Reinstall Polyseme.")
    finder = CandidateFinder(wordnet, parser.morphology, load_name_recogniser(BUNDLED / names.FILE, space, cache))
    lister = CandidateLister(
        wordnet, finder.entries, trained.multiword_counts, frozenset(trained.header["function_forms"])
    )
    glosses = gloss_table(wordnet, parser, space, cache)
    inventory = SenseInventory(
        wordnet, space, finder, lister, trained.senses, glosses, trained.tables["prior"], rival_weights
    )
    graphs = {name: Graph(trained.graphs[name]) for name in ("body", "head", "head_gradient")}
    return FastEncoder(inventory, trained, word_vectors(trained, space, cache), graphs)


@dataclass
class FastEncoding:
    encoder: FastEncoder
    sentences: SentenceStates
    contexts: Contexts

    @property
    def vectors(self) -> Floats:
        return self._head[1]

    def evidence(self, candidates: Candidates) -> Floats:
        inventory, tables = self.encoder.inventory, self.encoder.trained.tables
        by_context = project(plain_terms(candidates.target, candidates.synsets), None, inventory.vectors, self.vectors)
        queries = _by_ring(self._near[1], self._topics.vectors, self._gloss_weights)
        by_glosses = project(self._gloss_terms(candidates), None, inventory.glosses, queries)
        by_situation = tables["student_by_tag"][candidates.by_tag] + tables["student_by_case"][candidates.by_case]
        evidence: Floats = by_context + by_glosses + by_situation
        return evidence

    def attribute_evidence(self, candidates: Candidates, weights: Floats, directions: Floats | None) -> list[Terms]:
        inventory, size, weights = self.encoder.inventory, len(self.contexts), weights.astype(np.float32)
        along = pool(Terms(candidates.target, candidates.synsets, weights), None, inventory.vectors, size)
        rings = pool(self._gloss_terms(candidates).times(weights), None, inventory.glosses, size)
        near_gradient, topic_gradient = (self._gloss_weights @ rings.reshape(size, RINGS, -1)).transpose(1, 0, 2)
        (terms, units, lengths), parsed = self._near, self.contexts.parsed
        near = terms._replace(weight=removal(terms, parsed.rows, parsed.space.topical, units, lengths, near_gradient))
        return [near, *self._attribute(along if directions is None else along + directions, topic_gradient)]

    def attribute_vectors(self, directions: Floats) -> list[Terms]:
        return self._attribute(directions, None)

    def _attribute(self, directions: Floats, topic_gradient: Floats | None) -> list[Terms]:
        (states, _, hidden), contexts, parsed = self._head, self.contexts, self.contexts.parsed
        state_gradient, input_gradient = self.encoder.graphs["head_gradient"](
            ["by_state", "by_topic"], states=states, hidden=hidden, directions=directions.astype(np.float32)
        )
        attributions = [self.sentences.attribute(contexts.head, state_gradient)]
        if len(chosen := self._with_topics):
            some, sentence_of = contexts.subset(chosen.tolist()), parsed.tokens.sentence_of
            terms = by_rarity(some, window(some, _TOPIC_REACH, _TOPIC_REACH))
            is_outside = sentence_of[terms.token] != sentence_of[some.head][terms.target]
            terms = terms.where(is_outside & (terms.weight > _LEAST_RARITY))
            gradient = input_gradient[chosen] @ self.encoder.trained.tables["topic"].T
            gradient += 0 if topic_gradient is None else topic_gradient[chosen]
            # The topic is scaled to a fixed length, which undoes a change along itself.
            topics, scales = (column[chosen] for column in self._topics)
            gradient -= topics * np.einsum("ij,ij->i", gradient, topics)[:, None]
            weights = project(terms, parsed.rows, parsed.space.topical, gradient * scales[:, None])
            attributions.append(Terms(chosen[terms.target], terms.token, weights))
        return attributions

    @cached_property
    def _head(self) -> tuple[Floats, Floats, Floats]:
        """The targets' final states, their context vectors, and the hidden layer between."""
        rows = self.sentences.rows_of(self.contexts.head)
        states, own = self.sentences.states[rows], self.sentences.embedded[rows]
        if len(chosen := self._with_topics):
            firsts, inverse = distinct(self._sentence_of[chosen])
            # A product for each sentence, which then rounds alike in any batch.
            products = self._topics.vectors[chosen[firsts], None] @ self.encoder.trained.tables["topic"]
            own[chosen] += products[inverse, 0]
        outputs = ["final", "vectors", "hidden"]
        final, vectors, hidden = self.encoder.graphs["head"](outputs, states=states, word_and_topic=own)
        return final, vectors, hidden

    @property
    def _sentence_of(self) -> Ints:
        return self.contexts.parsed.tokens.sentence_of[self.contexts.head]

    @cached_property
    def _topics(self) -> Topics:
        return topics_around(self.contexts.parsed, self._sentence_of)

    @cached_property
    def _with_topics(self) -> Ints:
        """The targets whose texts have other sentences."""
        return np.flatnonzero(self._topics.vectors.any(axis=1))

    @cached_property
    def _near(self) -> tuple[Terms, Floats, Floats]:
        return near_words(self.contexts)

    @property
    def _gloss_weights(self) -> Floats:
        """The weights of the gloss vectors at 0, 1 and 2 hops in WordNet, for the near words and for the topic."""
        return self.encoder.trained.tables["likeness"].reshape(2, RINGS) + _ADDED_GLOSS_WEIGHTS

    def _gloss_terms(self, candidates: Candidates) -> Terms:
        has_gloss = candidates.synsets < len(self.encoder.inventory.glosses.codes)
        return plain_terms(candidates.target, np.where(has_gloss, candidates.synsets, -1))


@kernel
def _by_ring(near: Floats, topics: Floats, weights: Floats) -> Floats:
    """For each target, its near words' vector and its topic, mixed once for each ring of glosses."""
    width = near.shape[1]
    mixes = np.empty((len(near), RINGS * width), np.float32)
    for target in range(len(near)):
        for ring in range(RINGS):
            mix, of_near, of_topic = mixes[target, ring * width :], weights[0, ring], weights[1, ring]
            for at in range(width):
                mix[at] = of_near * near[target, at] + of_topic * topics[target, at]
    return mixes
