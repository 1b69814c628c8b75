"""The all-words model, loaded: the probability of each sense, and the words behind it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from polyseme.core.arrays import Floats, Ints, softmax_within
from polyseme.core.terms import Terms
from polyseme.encoders.fast.inputs import Surroundings
from polyseme.encoders.fast.network import Candidates, Gradients, Pass
from polyseme.encoders.fast.priors import situations, with_rival_verbs
from polyseme.encoders.fast.stored import read_trained, word_table
from polyseme.errors import StorageError
from polyseme.store.space import Space
from polyseme.text.contexts import Contexts
from polyseme.text.parser import Parser
from polyseme.wordnet.candidates import Lookup
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.entries import WordSenses
from polyseme.wordnet.glosses import gloss_table

# Text from elsewhere is harder than SemCor. This was fitted on SemEval-2007 and Senseval-2's training data.
_SHARPNESS = 0.65


class AllWords:
    """It runs on the space and the parser that it was trained with."""

    def __init__(self, path: Path, wordnet: WordNet, space: Space, parser: Parser, cache: Path) -> None:
        self.wordnet, self.space = wordnet, space
        self.trained = trained = read_trained(path, cache)
        if (trained.header["space"], trained.header["parser"]) != (space.fingerprint, parser.fingerprint):
            raise StorageError("damaged_file", f"{path} was trained with another space or parser. Reinstall Polyseme.")
        self.glosses = gloss_table(wordnet, parser, space, cache)
        self.words = word_table(trained, space, cache)
        self.lookup = Lookup(wordnet, parser.morphology, trained.evidence)
        self.situation_prior = with_rival_verbs(trained.situation_prior)
        self.sense_rows = np.full(len(wordnet.names), -1)
        self.sense_rows[trained.synsets] = np.arange(len(trained.synsets))


class Judgement:
    """The model's run over some contexts. `senses`, `target` and `scores` have an entry for each candidate."""

    def __init__(self, model: AllWords, contexts: Contexts, choices: Sequence[WordSenses]) -> None:
        self._model, wordnet = model, model.wordnet
        self.senses: Ints = np.concatenate([choice.senses for choice in choices])
        self.target = np.repeat(np.arange(len(choices)), [len(choice.senses) for choice in choices])
        synsets = wordnet.synsets[self.senses]
        self.candidates = Candidates(self.target, model.sense_rows[synsets], synsets)
        self.sharpness = _SHARPNESS
        self._surroundings = Surroundings(contexts)
        self.run = Pass(model.trained.weights, model.words, self._surroundings.inputs)
        letters = wordnet.letters[wordnet.entry_of_sense[self.senses]]
        by_writing = model.situation_prior[letters, situations(wordnet, contexts, choices)]
        self.prior = model.trained.prior[self.senses] + by_writing
        self.evidence = self.run.scores(self.candidates, model.trained.sense_vectors, model.glosses)

    def probabilities(self) -> Floats:
        return softmax_within(self.sharpness * (self.prior + self.evidence), self.target)

    def credit(self, by_score: Floats) -> list[Terms]:
        """What each token adds to Σ `by_score` × the scores that go into the softmax."""
        model, slopes = self._model, (self.sharpness * by_score).astype(np.float32)
        return self.credit_of(self.run.backward(self.candidates, model.trained.sense_vectors, model.glosses, slopes))

    def credit_of(self, gradients: Gradients) -> list[Terms]:
        return self._surroundings.credit(*self.run.credit(gradients), gradients.topics)
