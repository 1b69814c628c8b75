"""The words that stand in a grammatical relation with each target, by their numbers in a corpus."""

from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Ints
from polyseme.lexicon.relations import WORD_LETTER_OF_TAG, Relations
from polyseme.text.contexts import Contexts


class RelatedWords(NamedTuple):
    """An entry for each, sorted by target. A row of `groups` is the word's number and its side of the relation."""

    target: Ints
    token: Ints
    groups: Ints


def related_words(contexts: Contexts, relations: Relations) -> RelatedWords:
    """Each known word that is one step from a target, in a known relation."""
    parse, labels, paths = contexts.parsed.parse, contexts.parsed.tree.labels, contexts.paths
    steps = (column[paths.length == 1].tolist() for column in (paths.target, paths.token, paths.edge, paths.climbs))
    number, found = relations.words.number, []
    for target, token, edge, climbs in zip(*steps, strict=True):
        relation = relations.numbers.get(parse.scheme[labels[edge]].relation)
        if relation is None or not (letter := WORD_LETTER_OF_TAG.get(parse.pos[token])):
            continue
        if (word := number(parse.lemmas[token].lower(), letter)) < 0:
            # A build counts some words under their form, where the lemmatiser's "specie" is no word.
            word = number(parse.tokens.forms[token], letter)
        if word >= 0:
            found.append((target, token, word, 2 * relation + (not climbs)))
    table = np.array(found, np.int64).reshape(-1, 4)
    return RelatedWords(table[:, 0].copy(), table[:, 1].copy(), table[:, 2:].copy())
