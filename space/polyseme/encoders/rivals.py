"""The rivals of the senses that the encoders were trained on: "a name", and senses that were added later.

A target has several *options*: each of WordNet's senses as an ordinary word; each that can be a name, as that name;
a name that WordNet lacks; and each added sense. A conditional logit chooses among them. An option's score is what the
encoder and the name recogniser say of it, plus a weighted sum of features, with weights from `polyseme fit`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Floats, Ints, Mask, best_within, lengths, softmax_within, unit
from polyseme.core.tables import Table
from polyseme.core.terms import Terms, plain_terms, pool, project, removal
from polyseme.encoders.fast.inputs import near_words, topics_around
from polyseme.encoders.inventory import SenseInventory
from polyseme.store.fitted import Weights
from polyseme.store.space import Space
from polyseme.text.contexts import Contexts
from polyseme.text.names import NAME_TYPES, Name
from polyseme.text.word_shapes import ALL_CAPITALS, CAPITAL, LOWER
from polyseme.wordnet.candidates import name_of, name_probability
from polyseme.wordnet.compilation import LETTERS
from polyseme.wordnet.database import LETTER_OF_TAG, PERSON_LEXFILE, WordNet
from polyseme.wordnet.entries import A_NAME

_TYPE_OF_LEXFILE = np.full(45, NAME_TYPES.index("other"))
_TYPE_OF_LEXFILE[[PERSON_LEXFILE, 14, 15, 17]] = [
    NAME_TYPES.index(t) for t in ("person", "organisation", "place", "place")
]
_SUREST_NAME = 0.995
# With this many examples, they count as much as the definition does.
_EXAMPLES_WORTH_A_DEFINITION = 2
# How much the sentences around count, beside the words near the target.
_TOPIC_WEIGHT = 0.5
# In log odds. Whoever defines a sense expects it in their own text.
_USERS_BONUS = 1.0
# A name of several words that WordNet lists is seldom another of that name.
_MULTIWORD_BONUS = 5.0
# The commoner a word was in 1961, the smaller the share of its uses that a new sense takes. Chosen on SemCor.
_AGAINST_COMMON_WORDS = 0.25
_TELLING_LENGTH = 1.4
# Paris is the city some ten times as often as it is anything else, and so with other places and bodies.
# By as much, a name that looks like a person's is none of those.
_LISTED_BONUS = 2.3
_GIVEN_NAMES = ("john", "mary", "peter", "anne", "david", "susan")
_BY_EXAMPLES, _BY_DEFINITION = "by_examples", "by_definition"


class Options(NamedTuple):
    """Some options: each one's candidate, the part of its score that is not fitted, and its features by name."""

    candidate: Ints
    offset: Floats
    features: Mapping[str, Floats]
    prior: Floats | float = 0
    """Added in use and not in fitting, where real text is known to differ from the sentences that were fitted to."""

    def scores(self, weights: Weights) -> Floats:
        return sum((weights.get(name, 0) * values for name, values in self.features.items()), self.offset + self.prior)


@dataclass
class Rivalry:
    """`target`, `senses` and `logits` have an entry for each candidate. Only WordNet's senses have a logit."""

    inventory: SenseInventory
    contexts: Contexts
    vectors: Floats
    """Each target's context vector."""
    names: Mapping[int, Name]
    target: Ints
    senses: Ints
    logits: Floats

    def options(self) -> list[Options]:
        return [
            self._ordinary(),
            *([self._listed_names(), self._unlisted_names()] if self._is_name.any() else []),
            *self._added,
        ]

    def probabilities(self) -> Floats:
        options = self.options()
        candidate = np.concatenate([own.candidate for own in options])
        scores = np.concatenate([own.scores(self.inventory.rival_weights) for own in options])
        order = np.argsort(candidate, kind="stable")
        shares = softmax_within(scores[order], self.target[candidate[order]])
        return np.bincount(candidate[order], shares, len(self.senses)).astype(np.float32)

    def logit_weights(self, weights: Floats) -> Floats:
        """From weights on the candidates' scores, those on WordNet's logits, which count only against each other."""
        own = weights * self._is_original
        return (own - self._shares * np.bincount(self.target, own, len(self.contexts))[self.target]).astype(np.float32)

    def attribute(self, weights: Floats) -> tuple[Terms, Floats] | None:
        """Of a weighted sum of the added senses' scores: what each near word adds, and the gradient by `vectors`."""
        if not (self._added and (placements := self.inventory.placements)):
            return None
        inventory, chosen, (terms, units, norms) = self.inventory, self._added[0].candidate, self._near
        own, target = placements.where(self._numbers(chosen)), self.target[chosen]
        reliance = _reliance(own.examples)

        def weight(name: str) -> Floats:
            by_examples, by_definition = (
                inventory.rival_weights.get(f"{name}_{w}", 0) for w in (_BY_EXAMPLES, _BY_DEFINITION)
            )
            return ((reliance * by_examples + (1 - reliance) * by_definition) * weights[chosen])[:, None]

        best = self._best_synsets[target]
        along = weight("context") * own.directions / lengths(self.vectors)[target, None]
        along += (
            weight("hypernym")
            * inventory.vectors[inventory.wordnet.nearest[inventory.wordnet.synsets[self.senses[chosen]]]]
        )
        along += weight("rival_context") * inventory.vectors[best] * (best >= 0)[:, None]
        topical = weight("definition") * own.definitions + weight("topic") * own.topics
        topical += weight("other_topic") * own.other_topics + weight("rival_gloss") * self._glosses(best)
        each = plain_terms(target, np.arange(len(target)))
        directions, gradient = (
            pool(each, None, Table(own.astype(np.float32), 1), len(self.contexts)) for own in (along, topical)
        )
        parsed = self.contexts.parsed
        effects = removal(terms, parsed.rows, parsed.space.topical, units, norms, gradient)
        return terms._replace(weight=effects), directions

    def _ordinary(self) -> Options:
        wordnet, senses = self.inventory.wordnet, self.senses
        is_only_name = wordnet.capitalised[senses] & wordnet.individuals[wordnet.synsets[senses]]
        chosen = np.flatnonzero(self._is_original & ~(is_only_name & self._may_be_name[self.target]))
        not_name = np.log1p(-self._name_chances * self._may_be_name)[self.target[chosen]]
        return Options(chosen, not_name + self._log_shares(chosen), {})

    def _listed_names(self) -> Options:
        wordnet, parsed = self.inventory.wordnet, self.contexts.parsed
        is_noun = wordnet.letters[wordnet.entry_of_sense[self.senses]] == LETTERS.index("n")
        chosen = np.flatnonzero(
            self._is_original & wordnet.can_be_name[self.senses] & is_noun & self._may_be_name[self.target]
        )
        target, senses = self.target[chosen], self.senses[chosen]
        synsets, rows = wordnet.synsets[senses], parsed.rows[self.contexts.head[target]]
        glosses, is_individual = self._glosses(synsets), wordnet.individuals[synsets]
        is_person = wordnet.lexfiles[synsets] == PERSON_LEXFILE
        is_one_word = (self.contexts.end - self.contexts.first)[target] == 1
        # A corpus mostly means one Einstein, and so gives that word a vector like his definition. It means many Marys.
        definitions = np.array([_definition(wordnet.original, parsed.space, synset) for synset in synsets.tolist()])
        definitions = definitions.reshape(glosses.shape)
        is_known, is_lone_person = (rows >= 0) & is_one_word, is_person & is_one_word
        fame = (definitions * parsed.space.topical[rows]).sum(axis=1) * is_known
        given_name = parsed.space.positional[rows] @ _given_name(parsed.space) * is_known
        type_chances = self._name_types[target, _TYPE_OF_LEXFILE[wordnet.lexfiles[synsets]]]
        features = {
            "listed": np.ones(len(chosen)),
            "listed_share": self._log_shares(chosen),
            "listed_type": np.log(type_chances + 0.03),
            "listed_gloss": np.einsum("ij,ij->i", glosses, self._topics[target]) * ~is_lone_person,
            "listed_definition": np.einsum("ij,ij->i", definitions, self._topics[target]),
            "listed_fame": fame,
            "listed_person": is_lone_person,
            "listed_person_given_name": is_person * given_name,
            "listed_person_fame": is_person * fame,
            "listed_person_rarity": is_lone_person * parsed.weights[self.contexts.head[target]],
            "listed_individual": is_individual,
            "listed_tagged": np.log1p(wordnet.tagged[senses]),
        }
        return Options(
            chosen,
            np.log(self._name_chances[target]) + _MULTIWORD_BONUS * ~is_one_word,
            features,
            _LISTED_BONUS * (type_chances - self._name_types[target, NAME_TYPES.index("person")]) * ~is_person,
        )

    def _unlisted_names(self) -> Options:
        chosen = np.flatnonzero(self._is_name)
        # No constant is fitted here: the recogniser learned how common names are from real text.
        return Options(chosen, np.log(self._name_chances[self.target[chosen]]), {})

    @cached_property
    def _added(self) -> list[Options]:
        inventory, wordnet, contexts = self.inventory, self.inventory.wordnet, self.contexts
        if not (len(chosen := np.flatnonzero(~self._is_original & ~self._is_name)) and inventory.placements):
            return []
        own, target, senses = (
            inventory.placements.where(self._numbers(chosen)),
            self.target[chosen],
            self.senses[chosen],
        )
        vectors, topics, best = self.vectors[target], self._topics[target], self._best_synsets[target]
        each, synsets = np.arange(len(chosen)), wordnet.synsets[senses]
        evidence = {
            "added": np.ones(len(chosen)),
            "context": np.einsum("ij,ij->i", vectors, own.directions) / lengths(vectors) - own.midpoints,
            "hypernym": project(plain_terms(each, wordnet.nearest[synsets]), None, inventory.vectors, vectors),
            "definition": np.einsum("ij,ij->i", topics, own.definitions),
            "topic": np.einsum("ij,ij->i", topics, own.topics),
            "other_topic": np.einsum("ij,ij->i", topics, own.other_topics),
            "rival_context": project(plain_terms(each, best), None, inventory.vectors, vectors),
            "rival_gloss": np.einsum("ij,ij->i", topics, self._glosses(best)),
            "rival_share": np.bincount(self.target, self._shares**2, len(contexts))[target],
        }
        reliance, heads = _reliance(own.examples), contexts.head[target]
        tags = [LETTERS.find(LETTER_OF_TAG.get(contexts.parsed.parse.pos[head], " ")) for head in heads.tolist()]
        shapes, chances = contexts.parsed.shapes[heads], self._name_chances[target]
        is_name, is_capitalised = wordnet.individuals[synsets], wordnet.capitalised[senses]
        is_word, is_abbreviation = ~is_capitalised, is_capitalised & ~is_name
        kinds = _TYPE_OF_LEXFILE[wordnet.lexfiles[synsets]]
        attested = np.log1p(np.bincount(self.target, wordnet.tagged[self.senses] * self._is_original))[target] * is_word
        features = {
            **{f"{name}_{_BY_EXAMPLES}": reliance * values for name, values in evidence.items()},
            **{f"{name}_{_BY_DEFINITION}": (1 - reliance) * values for name, values in evidence.items()},
            "added_tag": np.array(tags) == wordnet.letters[wordnet.entry_of_sense[senses]],
            # Where the words around say little, their topical sum is short, and the old sense is the one to expect.
            "added_when_vague": attested * np.clip(_TELLING_LENGTH - self._near[2][target], 0, 1),
            "added_word_not_name": is_word * np.log1p(-chances),
            "added_word_in_capitals": is_word * np.isin(shapes, (CAPITAL, ALL_CAPITALS)),
            "added_name": is_name,
            "added_name_chance": is_name * np.log(chances),
            "added_name_in_lower_case": is_name * (shapes == LOWER),
            "added_name_type": is_name * chances * np.log(self._name_types[target, kinds] + 0.03),
            "added_abbreviation": is_abbreviation * (shapes == ALL_CAPITALS),
            "added_abbreviation_in_lower_case": is_abbreviation * (shapes == LOWER),
        }
        prior = _USERS_BONUS * own.is_users - _AGAINST_COMMON_WORDS * attested
        return [Options(chosen, np.zeros(len(chosen)), features, prior)]

    def _numbers(self, chosen: Ints) -> Ints:
        return self.senses[chosen] - len(self.inventory.wordnet.original.synsets)

    def _log_shares(self, chosen: Ints) -> Floats:
        shares: Floats = np.log(softmax_within(self.logits[chosen], self.target[chosen]) + np.float32(1e-30))
        return shares

    def _glosses(self, synsets: Ints) -> Floats:
        """The topical vector of each one's gloss plus that of its neighbours' glosses, or zeros for -1."""
        width, glosses = self.contexts.parsed.space.topical.width, self.inventory.glosses
        codes = glosses.codes[synsets, : 2 * width].astype(np.float32)
        vectors: Floats = (codes[:, :width] + codes[:, width:]) * (np.float32(glosses.step) * (synsets >= 0))[:, None]
        return vectors

    @cached_property
    def _is_name(self) -> Mask:
        is_name: Mask = self.senses == A_NAME
        return is_name

    @cached_property
    def _is_original(self) -> Mask:
        return ~self._is_name & (self.senses < len(self.inventory.wordnet.original.synsets))

    @cached_property
    def _may_be_name(self) -> Mask:
        return np.bincount(self.target, self._is_name, len(self.contexts)) > 0

    @cached_property
    def _shares(self) -> Floats:
        """Each of WordNet's senses' probability among them alone."""
        return softmax_within(self.logits, self.target) * self._is_original

    @cached_property
    def _best_synsets(self) -> Ints:
        """For each target, that of its likeliest sense in WordNet, or -1."""
        best, synsets = np.unique(best_within(self.logits, self.target)), np.full(len(self.contexts), -1)
        best = best[self._is_original[best]]
        synsets[self.target[best]] = self.inventory.wordnet.synsets[self.senses[best]]
        return synsets

    @cached_property
    def _name_chances(self) -> Floats:
        parse = self.contexts.parsed.parse
        chances = [name_probability(parse, target, self.names) for target in self.contexts.targets]
        return np.clip(chances, 1 - _SUREST_NAME, _SUREST_NAME)

    @cached_property
    def _name_types(self) -> Floats:
        even = [1 / len(NAME_TYPES)] * len(NAME_TYPES)
        return np.array([name.types if (name := name_of(t, self.names)) else even for t in self.contexts.targets])

    @cached_property
    def _near(self) -> tuple[Terms, Floats, Floats]:
        return near_words(self.contexts)

    @cached_property
    def _topics(self) -> Floats:
        parsed = self.contexts.parsed
        around = topics_around(parsed, parsed.tokens.sentence_of[self.contexts.head]).vectors
        topics = self._near[1] + _TOPIC_WEIGHT * around
        return topics / np.maximum(lengths(topics), 1)[:, None]


@lru_cache(5_000)
def _definition(wordnet: WordNet, space: Space, synset: int) -> Floats:
    """Its unit topical vector, which unlike a gloss's owes nothing to the synset's own words."""
    own = " ".join(wordnet.synonyms(synset)).lower().split()
    rows = space.rows(word for word in re.findall("[a-z]+", wordnet.definitions[synset].lower()) if word not in own)
    vector: Floats = unit((space.weights[rows] * (rows >= 0))[None] @ space.topical[rows])[0]
    return vector


@lru_cache(1)
def _given_name(space: Space) -> Floats:
    """The positional vector of a typical given name."""
    vector: Floats = space.positional[space.rows(_GIVEN_NAMES)].mean(axis=0)
    return vector


def _reliance(examples: Floats) -> Floats:
    """How far a sense is known by its examples, from 0 to 1."""
    return examples / (examples + _EXAMPLES_WORTH_A_DEFINITION)
