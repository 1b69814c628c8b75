"""The logic above the encoder, with a stand-in for it whose evidence each test sets. No retraining can break these."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pytest

from polyseme import Polyseme
from polyseme.core.terms import Terms
from polyseme.engine.resources import Resources
from polyseme.store.fitted import Calibration, read_constants

NO_SENSE, NAME = "no sense", "a name"


@dataclass
class SetEvidence:
    """A sense has the evidence of the first prefix of its key in `by_key`, or else -30."""

    inventory: object
    by_key: dict

    def read(self, contexts, *, explain):
        self.vectors = np.zeros((len(contexts), self.inventory.vectors.width), np.float32)
        return lambda _: self

    def evidence(self, candidates):
        lister, keys = self.inventory.lister, self.inventory.wordnet.keys
        special = {lister.no_sense: NO_SENSE, lister.name_sense: NAME}
        names = [special.get(sense) or keys[sense] for sense in candidates.senses.tolist()]
        found = [next((value for key, value in self.by_key.items() if name.startswith(key)), -30) for name in names]
        return np.array(found, np.float32)

    def attribute_evidence(self, candidates, weights, directions):
        """Each target's evidence comes from the text's second token."""
        return [Terms(candidates.target, np.ones_like(candidates.target), weights * self.evidence(candidates))]


@pytest.fixture(scope="module")
def tag(home):
    constants = read_constants()
    constants.encoders["fast"].tagging = Calibration(temperature=2, prior_weight=0)
    stand_in = SetEvidence(None, {})

    def encoder(resources, name, inventory):
        real = inventory
        even = np.append(-np.log(np.diff(real.wordnet.entry_bounds))[real.wordnet.entry_of_sense], [0, 0])
        stand_in.inventory = replace(real, learned_prior=even, _priors={})
        return stand_in

    def tag(text, evidence, **options):
        stand_in.by_key = evidence
        return library.disambiguate(text, supplement=False, **options).results

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Resources, "encoder", encoder)
        patch.setattr("polyseme.engine.resources.read_constants", lambda: constants)
        library = Polyseme(home=home)
        tag("A bank.", {})
    return tag


def shown(rows):
    return [(row.word, row.lemma, row.pos, row.fallback) for row in rows]


def test_probabilities_the_threshold_and_a_clue_worked_by_hand(tag):
    evidence = {"bank%1:17:01": 2 * math.log(3), "bank%1:14:00": 0}
    (row,) = tag("The river bank.", evidence, word="bank", top=2)
    assert [sense.probability for sense in row.senses] == pytest.approx([0.75, 0.25], abs=1e-4)
    assert (row.sense, [clue.word for clue in row.clues]) == ("bank.n.01", ["river"])
    assert tag("The river bank.", evidence, word="bank", min_probability=0.8)[0].sense is None


@pytest.mark.parametrize(("key", "lemma", "pos"), [("leave%2", "leave", "VERB"), ("leaf%1", "leaf", "NOUN")])
def test_any_reading_can_win(tag, key, lemma, pos):
    assert shown(tag("My flight leaves.", {key: 9}, word="leaves")) == [("leaves", lemma, pos, None)]


def test_a_given_tag_is_final(tag):
    (row,) = tag("My flight leaves.", {"leaf%1": 9}, word="leaves", pos="VERB")
    assert "%2" in row.senses[0].key


def test_a_multiword_competes_with_its_parts(tag):
    assert [row.word for row in tag("The hot dog fell.", {"hot_dog": 9})] == ["hot dog", "fell"]
    assert [row.word for row in tag("The hot dog fell.", {"dog%": 9})] == ["hot", "dog", "fell"]
    assert shown(tag("The hot dog fell.", {"hot_dog": 9}, word="hot")) == [("hot", "hot dog", "NOUN", None)]
    assert [row.lemma for row in tag("She gave it up.", {"give_up": 9})] == ["give up"]


def test_a_function_word_has_no_row_unless_it_is_asked_for(tag):
    text, evidence = "We have dogs.", {NO_SENSE: 9}
    assert [row.word for row in tag(text, evidence)] == ["dogs"]
    (row,) = tag(text, evidence, word="have")
    assert (row.senses, row.fallback) == ([], "function_word")
    assert [row.word for row in tag(text, {"have%2": 9})] == ["have", "dogs"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("We are going to swim.", "swim"),
        ("We used to swim.", "swim"),
        ("We had to swim.", "swim"),
        ("We are going to Paris.", "going Paris"),
        ("It was used to cut bread.", "used cut bread"),
    ],
)
def test_semi_auxiliaries_have_no_sense(tag, text, words):
    assert [row.word for row in tag(text, {"go%2": 9, "use%2": 9, "have%2": 9})] == words.split()


@pytest.mark.parametrize("evidence", [{NAME: 9}, {"tom%1:18": 9}])
def test_a_name_is_no_slur_whatever_the_evidence(tag, evidence):
    (row,) = tag("Tom Walks Home", evidence, word="Tom")
    assert "tom.n.01" not in [sense.label for sense in row.senses]
