"""The all-words model, loaded: the probability of each sense, and the words behind it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from polyseme.core.arrays import Floats, Ints
from polyseme.core.terms import Terms
from polyseme.encoders.fast.inputs import Surroundings
from polyseme.encoders.fast.network import GATES, Candidates, Gradients, Pass
from polyseme.encoders.fast.priors import situations, with_rival_verbs
from polyseme.encoders.fast.stored import read_trained, word_table
from polyseme.errors import StorageError
from polyseme.store.space import Space
from polyseme.text.contexts import Contexts
from polyseme.text.parser import Parser
from polyseme.wordnet.candidates import CandidateFinder
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.entries import WordSenses
from polyseme.wordnet.glosses import gloss_table


class FastEncoder:
    """It runs on the space and the parser that it was trained with."""

    def __init__(self, path: Path, wordnet: WordNet, space: Space, parser: Parser, cache: Path) -> None:
        self.wordnet, self.space = wordnet, space
        self.trained = trained = read_trained(path, cache)
        if (trained.header["space"], trained.header["parser"]) != (space.fingerprint, parser.fingerprint):
            raise StorageError("damaged_file", f"{path} was trained with another space or parser. Reinstall Polyseme.")
        self.glosses = gloss_table(wordnet, parser, space, cache)
        self.words = word_table(trained, space, cache)
        self.candidates = CandidateFinder(wordnet, parser.morphology, trained.evidence)
        self.situation_prior = with_rival_verbs(trained.situation_prior)
        self.sense_rows = np.full(len(wordnet.names), -1)
        self.sense_rows[trained.synsets] = np.arange(len(trained.synsets))

    def encode(self, contexts: Contexts, candidates: Sequence[WordSenses]) -> "FastEncoding":
        return FastEncoding(self, contexts, candidates)


class FastEncoding:
    """The model's run over some contexts. `senses`, `target` and `scores` have an entry for each candidate."""

    def __init__(self, model: FastEncoder, contexts: Contexts, choices: Sequence[WordSenses]) -> None:
        self._model, wordnet = model, model.wordnet
        self.senses: Ints = np.concatenate([choice.senses for choice in choices])
        self.target = np.repeat(np.arange(len(choices)), [len(choice.senses) for choice in choices])
        synsets = wordnet.synsets[self.senses]
        self._candidates = Candidates(self.target, model.sense_rows[synsets], synsets)
        self._surroundings = Surroundings(contexts)
        self._run = Pass(model.trained.weights, model.words, self._surroundings.inputs)
        self.vectors = self._run.context
        letters = wordnet.letters[wordnet.entry_of_sense[self.senses]]
        by_writing = model.situation_prior[letters, situations(wordnet, contexts, choices)]
        self.prior = model.trained.prior[self.senses] + by_writing
        self.evidence = self._run.scores(self._candidates, model.trained.sense_vectors, model.glosses)

    def attribute_evidence(self, weights: Floats) -> list[Terms]:
        model, slopes = self._model, weights.astype(np.float32)
        return self._attribute(self._run.backward(self._candidates, model.trained.sense_vectors, model.glosses, slopes))

    def attribute_vectors(self, directions: Floats) -> list[Terms]:
        by_output = np.pad(directions, ((0, 0), (0, GATES)))
        return self._attribute(self._run.backward_from(by_output, np.zeros_like(self._run.inputs.topics)))

    def _attribute(self, gradients: Gradients) -> list[Terms]:
        return self._surroundings.credit(*self._run.credit(gradients), gradients.topics)
