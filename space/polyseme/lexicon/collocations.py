"""Word sketches: a word's partners in each grammatical relation, ranked by logDice (Rychlý 2008)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Floats, Ints
from polyseme.lexicon.relation_wording import heading_order, relation_in_words
from polyseme.lexicon.relations import WORD_LETTER_OF_TAG
from polyseme.lexicon.statistics import Statistics
from polyseme.lexicon.thesaurus import Fillers, nearest
from polyseme.schema.results import Collocate, Collocations
from polyseme.text.contexts import Contexts

TAG_OF_WORD_LETTER = {letter: tag for tag, letter in WORD_LETTER_OF_TAG.items()}

# A relation that has less of a word's triples than this is mostly the parser's mistakes: the "objects" of a noun.
_LEAST_SHARE = 0.005


class Partner(NamedTuple):
    """A content word that is one step from a target. `relation` is in plain words."""

    target: int
    relation: str
    lemma: str
    pos: str


def log_dice(together: Ints, in_relation: Ints | int, of_partner: Ints) -> Floats:
    """14 + log2(2 n(w,r,x) / (n(w,r,*) + n(*,*,x))). It is 14 for words that never part, whatever the corpus's size.

    >>> log_dice(np.array([8, 2]), 8, np.array([8, 24])).tolist()
    [14.0, 11.0]
    """
    scores: Floats = 14 + np.log2(2 * together / (in_relation + of_partner))
    return scores


def word_sketch(corpus: Statistics, word: int, top: int) -> list[Collocations]:
    """From a corpus's triples. Partners that were met only a few times are left out, if there are others."""
    words, own = corpus.relations.words, corpus.thesaurus.margins(np.array([word]))[0]
    sides_under: defaultdict[str, list[int]] = defaultdict(list)
    for side in np.flatnonzero(own).tolist():
        sides_under[relation_in_words(corpus.relations.names[side // 2], side % 2 == 0, words[word].letter)].append(
            side
        )
    listed, least = [], _LEAST_SHARE * own.sum()
    # logDice puts a rare name high on two meetings. The commoner the word, the more can be asked for.
    least_count = np.clip(np.log10(own.sum() + 1).round(), 2, 5)
    for heading, sides in sides_under.items():
        if (total := int(own[sides].sum())) < least:
            continue
        others, counts = _summed([corpus.thesaurus.fillers(word, side) for side in sides])
        kept = (counts >= min(least_count, counts.max(initial=0))) & (others != word)
        others, counts = others[kept], counts[kept]
        scores = log_dice(counts, total, corpus.thesaurus.triples_of_word[others])
        collocates: dict[str, Collocate] = {}
        # With spares, since a lemma is listed once: "river", and not also the name "River".
        for at in nearest((scores - scores.min(initial=0) + 1).astype(np.float32), 2 * top).numbers.tolist():
            letter, lemma = words[others.item(at)]
            if lemma not in collocates and len(collocates) < top:
                score = round(scores.item(at), 2)
                collocates[lemma] = Collocate(lemma, TAG_OF_WORD_LETTER[letter], counts.item(at), score)
        listed.append(Collocations(heading, list(collocates.values()), total))
    return _in_order(listed)


def _summed(fillers: Sequence[Fillers]) -> tuple[Ints, Ints]:
    """The words of several relations, each once, and their counts."""
    if len(fillers) == 1:
        return fillers[0].words, fillers[0].counts
    words, place = np.unique(np.concatenate([one.words for one in fillers]), return_inverse=True)
    return words, np.bincount(place, np.concatenate([one.counts for one in fillers])).astype(np.int64)


def partners(contexts: Contexts) -> list[Partner]:
    """Of every target, from the parse alone."""
    parse, labels, paths = contexts.parsed.parse, contexts.parsed.tree.labels, contexts.paths
    steps = (column[paths.length == 1].tolist() for column in (paths.target, paths.token, paths.edge, paths.climbs))
    letters = [WORD_LETTER_OF_TAG.get(parse.pos[head]) for head in contexts.head.tolist()]
    return [
        Partner(
            target,
            relation_in_words(relation, not climbs, letters[target]),
            parse.lemmas[token].lower(),
            parse.pos[token],
        )
        for target, token, edge, climbs in zip(*steps, strict=True)
        if (relation := parse.scheme[labels[edge]].relation) and parse.pos[token] in WORD_LETTER_OF_TAG
    ]


def sketches_of_partners(found: Sequence[Partner], groups: Ints, count: int, top: int) -> list[list[Collocations]]:
    """A sketch for each of `count` groups of targets. `groups` has each target's, or -1.

    A partner's total is over all the targets, so one that every group shares ranks below a group's own.
    """
    group_of, everywhere = groups.tolist(), Counter((one.lemma, one.pos) for one in found)
    together: defaultdict[tuple[int, str], Counter[tuple[str, str]]] = defaultdict(Counter)
    for one in found:
        together[group_of[one.target], one.relation][one.lemma, one.pos] += 1
    sketches: defaultdict[int, list[Collocations]] = defaultdict(list)
    for (group, relation), own in together.items():
        scores = log_dice(np.array(list(own.values())), own.total(), np.array([everywhere[word] for word in own]))
        ranked = sorted(zip(scores.round(2).tolist(), own, strict=True), key=lambda pair: (-pair[0], pair[1]))
        collocates = [Collocate(*word, own[word], score) for score, word in ranked[:top]]
        sketches[group].append(Collocations(relation, collocates, own.total()))
    return [_in_order(sketches[group]) for group in range(count)]


def _in_order(relations: Iterable[Collocations]) -> list[Collocations]:
    filled = (one for one in relations if one.collocates)
    return sorted(filled, key=lambda one: (heading_order(one.relation), -one.count, one.relation))
