"""The weights by which names and added senses compete with WordNet's, and by which a lone sense is doubted.

The supplement's examples are scored by cross-validation, so that no sense is tried on an example that placed it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from polyseme.building.encoder.tagged_texts import EVERYDAY
from polyseme.building.fit.search import rounded_weights
from polyseme.core.arrays import Floats, Ints, Mask, softmax_within
from polyseme.encoders.extending import Additions, extended, read_supplement, sorted_out
from polyseme.encoders.inventory import SenseInventory
from polyseme.encoders.lone_senses import lone_sense_features
from polyseme.encoders.placing import place, vague_examples
from polyseme.engine.resources import Resources
from polyseme.features.sense_blocks import sense_candidates
from polyseme.files import marked_sentences
from polyseme.files.marked_sentences import read_marked_sentences
from polyseme.files.records import Fields
from polyseme.schema.dictionaries import DictionarySense
from polyseme.store.fitted import Weights
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.entries import A_NAME
from polyseme.wordnet.extension import AddedSense, unmarked

SENTENCES = Path(__file__).with_name("names-and-senses.tsv")

# Each fold scores every fourth example, and places a sense by at most so many others. Users give few, or none.
_FOLDS = ((0, None), (1, None), (2, 2), (3, 0))
# A sentence for each fold. They differ from those that place a sense.
_VAGUE = {
    "n": (
        "Nobody mentioned the [{}].",
        "This is his [{}].",
        "What did you think of the [{}]?",
        "She had another [{}].",
    ),
    "v": ("He began to [{}] it.", "Why would they [{}] her?", "I cannot [{}] that.", "Some people [{}] things."),
    "a": ("He was not very [{}].", "It looks [{}] to me.", "She found a [{}] thing.", "How [{}] they were!"),
}
_PENALTY = 0.05
# Running text has fewer unlisted senses than these sentences do. This share is set by hand.
_UNLISTED_SHARE = 0.02


@dataclass
class Choices:
    """Each option's target, its fixed score, its features, and whether it is right."""

    target: Ints
    offset: Floats
    features: dict[str, Floats]
    is_right: Mask


def fit_rivals(resources: Resources) -> dict[str, Weights]:
    supplement, encoder = read_supplement(), resources.encoder("fast", resources.inventory(supplement=False))
    parser, words = resources.bundled_reader.parser, {sense.headword for sense in supplement}
    everyday = [s for s in read_marked_sentences(EVERYDAY) if s["labels"][0].partition("%")[0] in words]
    found = list(_choices(resources, resources.inventory(), list(read_marked_sentences(SENTENCES))))
    for fold, most in _FOLDS:
        kept = [_with_examples(sense, fold, most) for sense in supplement]
        added, contrasts = sorted_out(kept, resources.wordnet)
        contrasts = contrasts if most is None else []
        additions = Additions(added, contrasts, place(added, contrasts, encoder, parser, is_users=False))
        held_out = [_sentence(sense, text) for sense in supplement for text in sense.examples[fold :: len(_FOLDS)]]
        frames = {letter: own[fold : fold + 1] for letter, own in _VAGUE.items()}
        held_out += [s for sense in added for s in _vague_sentences(sense, resources.wordnet, frames)]
        found += _choices(
            resources, extended(encoder.inventory, additions, parser), held_out + everyday[fold :: len(_FOLDS)]
        )
    return {"rivals": conditional_logit(found), "lone_sense": _fit_lone_sense(resources, supplement)}


def conditional_logit(parts: Sequence[Choices]) -> Weights:
    """The weights that make the right options likeliest, with a small L2 penalty."""
    names = sorted({name for part in parts for name in part.features})
    features = np.vstack([np.column_stack([p.features.get(name, 0 * p.offset) for name in names]) for p in parts])
    target = np.cumsum(np.concatenate([np.diff(part.target, prepend=-1) != 0 for part in parts])) - 1
    offset, is_right = (np.concatenate(column) for column in zip(*((p.offset, p.is_right) for p in parts), strict=True))
    kept = np.isin(target, target[is_right])
    target, offset, features, is_right = (
        np.unique(target[kept], return_inverse=True)[1],
        offset[kept],
        features[kept],
        is_right[kept],
    )
    scales = np.sqrt((features**2).sum(axis=0) / np.maximum((features != 0).sum(axis=0), 1)) + 1e-9
    features, starts = features / scales, np.flatnonzero(np.diff(target, prepend=-1))

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = offset + features @ weights
        right = np.where(is_right, scores, -1e9)
        value = (np.logaddexp.reduceat(scores, starts) - np.logaddexp.reduceat(right, starts)).sum()
        slopes = (softmax_within(scores, target) - softmax_within(right, target)) @ features
        return float(value + _PENALTY * weights @ weights), slopes + 2 * _PENALTY * weights

    return rounded_weights(names, minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / scales)


def _with_examples(sense: DictionarySense, fold: int, most: int | None) -> DictionarySense:
    examples = [text for at, text in enumerate(sense.examples) if at % len(_FOLDS) != fold]
    return sense.model_copy(update={"examples": examples[:most]})


def _sentence(sense: DictionarySense, example: str) -> Fields:
    text, span = unmarked(example)
    place = {"start": span[0], "end": span[1]} if span else {"word": sense.lemma, "occurrence": 1}
    return {"text": text, **place, "labels": [sense.label]}


def _vague_sentences(sense: AddedSense, wordnet: WordNet, frames: Mapping[str, Sequence[str]]) -> Iterator[Fields]:
    """Any of WordNet's senses is right in these."""
    for word, example in vague_examples(sense, wordnet, frames):
        labels = [wordnet.keys[own] for own in wordnet.senses(wordnet.entry(word, sense.letter) or 0)]
        yield _sentence(sense.given, example) | {"labels": labels}


def _choices(resources: Resources, inventory: SenseInventory, sentences: list[Fields]) -> Iterator[Choices]:
    encoder, calibration = resources.encoder("fast", inventory), resources.constants.encoders["fast"].tagging
    wordnet = inventory.wordnet
    for batch in resources.bundled_reader.batches_of(sentences):
        scorer, contexts, listed, names = sense_candidates(encoder, batch, calibration, compounds=False, explain=False)
        if not (rivalry := scorer.rivalry(contexts, scorer.logits(contexts, listed), names)[0]):
            continue
        labels = [batch.instances[at].senses for at in rivalry.contexts.instance[rivalry.target].tolist()]
        called = (
            {marked_sentences.NAME_LABEL}
            if sense == A_NAME
            else {wordnet.names[wordnet.synsets[sense]], wordnet.keys[sense]}
            for sense in rivalry.senses.tolist()
        )
        is_right = np.array([not own.isdisjoint(right) for own, right in zip(called, labels, strict=True)])
        options = rivalry.options()
        candidate = np.concatenate([own.candidate for own in options])
        order = np.argsort(candidate, kind="stable")
        features = {
            name: np.concatenate([own.features.get(name, 0 * own.offset) for own in options])[order]
            for name in {name for own in options for name in own.features}
        }
        offset = np.concatenate([own.offset for own in options])[order]
        yield Choices(rivalry.target[candidate[order]], offset, features, is_right[candidate[order]])


def _fit_lone_sense(resources: Resources, supplement: Sequence[DictionarySense]) -> Weights:
    """Where WordNet has one sense for a word, the supplement's examples of it stand against those of a new one."""
    inventory, columns = resources.inventory(supplement=False), []
    encoder, calibration = resources.encoder("fast", inventory), resources.constants.encoders["fast"].tagging
    sentences = [
        _sentence(sense, text) | {"pos": sense.pos}
        for sense in supplement
        if sense.pos != "PROPN"
        for text in sense.examples
    ]
    for batch in resources.bundled_reader.batches_of(sentences):
        _, contexts, listed, _ = sense_candidates(encoder, batch, calibration, compounds=False, explain=False)
        if lone := [at for at, own in enumerate(listed) if len(own.senses) == 1]:
            contexts, senses = contexts.subset(lone), np.array([listed[at].senses[0] for at in lone])
            features = lone_sense_features(inventory, contexts, senses)
            labels = (batch.instances[at].senses[0] for at in contexts.instance.tolist())
            columns.append(
                (
                    np.column_stack(list(features.values())),
                    [resources.wordnet.synset(label) is None for label in labels],
                )
            )
    values, is_unlisted = map(np.concatenate, zip(*columns, strict=True))
    model = LogisticRegression(class_weight="balanced").fit(values, is_unlisted)
    return rounded_weights([*features, "constant"], [*model.coef_[0], model.intercept_[0] + logit(_UNLISTED_SHARE)])
