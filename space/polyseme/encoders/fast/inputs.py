"""What the all-words network sees of a target's context."""

from dataclasses import dataclass

import numpy as np

from polyseme.core.arrays import Floats, Ints, Mask, lengths, unit
from polyseme.core.terms import Terms, joined, plain_terms, pool, removal
from polyseme.text.contexts import Contexts
from polyseme.text.hashing import hashed, hashes, mixed
from polyseme.vectors import neighbourhoods
from polyseme.vectors.neighbourhoods import around, own_tokens, window

PLACES = 7 + neighbourhoods.SLOTS
"""Near, paths, left, right, the word before, the target, the word after, and the slots."""
TOPICS = 4
"""Near, paths, the five sentences around, and the whole text."""
CUE_BUCKETS = 2048

_TELLING_DEPENDENTS = frozenset({"prt", "det", "aux"})
_PASSAGE = (0.4, 0.7, 1.0, 0.7, 0.4)
_CREDITED_REACH = 30
_LEAST_WEIGHT = 0.3


@dataclass(frozen=True)
class Inputs:
    """`words` count towards target × PLACES + place, and `cues` towards a target; their tokens are table rows."""

    words: Terms
    cues: Terms
    topics: Floats
    states: Floats


class Surroundings:
    """Gathers the inputs of some contexts, and remembers which token each came from."""

    def __init__(self, contexts: Contexts) -> None:
        self._contexts = contexts
        parsed, size = contexts.parsed, len(contexts)
        close, targets = around(contexts)[:, 2:5], np.arange(size)
        filled, slot = neighbourhoods.slots(contexts)
        places = [
            neighbourhoods.near(contexts),
            neighbourhoods.along_paths(contexts),
            *neighbourhoods.sides(contexts),
            plain_terms(targets, close[:, 0]).where(close[:, 0] >= 0),
            own_tokens(contexts),
            plain_terms(targets, close[:, 2]).where(close[:, 2] >= 0),
            filled,
        ]
        places = [neighbourhoods.by_rarity(contexts, terms.where(parsed.rows[terms.token] >= 0)) for terms in places]
        numbers = [*range(len(places) - 1), len(places) - 1 + slot[parsed.rows[filled.token] >= 0]]
        self._words = joined([t._replace(target=t.target * PLACES + n) for t, n in zip(places, numbers, strict=True)])
        self._close_topics = places[:2]
        self._cues, buckets = _cues(contexts, close[:, 0] < 0)

        own, *close_topics = (pool(t, parsed.rows, parsed.space.topical, size) for t in (places[5], *places[:2]))
        topics = np.stack([*close_topics, *(wide - own for wide in _wide_topics(contexts))], axis=1)
        self._topic_lengths = np.maximum(lengths(topics.reshape(size * TOPICS, -1)), 0.01).reshape(size, TOPICS, 1)
        neighbours = np.stack(
            [contexts.head, parsed.tree.heads[contexts.head], np.maximum(close[:, 2], contexts.head)], 1
        )
        self.inputs = Inputs(
            words=self._words._replace(token=parsed.rows[self._words.token]),
            cues=self._cues._replace(token=buckets),
            topics=topics / self._topic_lengths,
            states=unit(parsed.parse.states_of(neighbours.ravel())).reshape(size, -1),
        )

    def credit(self, words: Floats, cues: Floats, topics: Floats) -> list[Terms]:
        """Hand to tokens what each word and cue added, and their shares in the gradient by the topics."""
        parsed, size = self._contexts.parsed, len(self._contexts)
        arrays = (self.inputs.topics.reshape(size * TOPICS, -1), self._topic_lengths, topics.reshape(size * TOPICS, -1))
        # Words that are further off or commoner than this weigh too little, one by one, to be named.
        wide = neighbourhoods.by_rarity(self._contexts, window(self._contexts, _CREDITED_REACH, _CREDITED_REACH))
        wide = wide.where(wide.weight > _LEAST_WEIGHT)
        parts = enumerate([*self._close_topics, wide, wide])
        terms = joined([part._replace(target=part.target * TOPICS + topic) for topic, part in parts])
        return [
            Terms(self._words.target // PLACES, self._words.token, words),
            self._cues._replace(weight=cues),
            Terms(terms.target // TOPICS, terms.token, removal(terms, parsed.rows, parsed.space.topical, *arrays)),
        ]


def _cues(contexts: Contexts, opens_sentence: Mask) -> tuple[Terms, Ints]:
    """The target's tag and case and the label of each of its edges, each hashed into a bucket."""
    parsed, paths, targets = contexts.parsed, contexts.paths, np.arange(len(contexts))
    entries = np.flatnonzero((paths.length == 1) & parsed.tokens.is_word[paths.token])
    labels, forms = parsed.tree.labels, parsed.tokens.forms
    edges = hashes(
        label + forms[edge] if (label := labels[edge]) in _TELLING_DEPENDENTS else label
        for edge in paths.edge[entries].tolist()
    )
    keys = [
        hashed(parsed.parse.tags, contexts.head),
        mixed(contexts.capitalised + 1, opens_sentence),
        mixed(edges, paths.climbs[entries]),
    ]
    terms = plain_terms(
        np.concatenate([targets, targets, paths.target[entries]]),
        np.concatenate([contexts.head, contexts.head, paths.token[entries]]),
    )
    return terms, np.concatenate(keys) % CUE_BUCKETS


def _wide_topics(contexts: Contexts) -> tuple[Floats, Floats]:
    """The topical sum of the sentences around each target, and of its whole text."""
    parsed = contexts.parsed
    sentence_of, (low, high) = parsed.tokens.sentence_of, contexts.text_limits
    sentences, own = np.unique(sentence_of[contexts.head], return_index=True)
    nearby = sentences[:, None] + np.arange(len(_PASSAGE)) - len(_PASSAGE) // 2
    first, last = sentence_of[low[own], None], sentence_of[high[own] - 1, None]
    weights = np.array(_PASSAGE, np.float32) * ((first <= nearby) & (nearby <= last))
    by_sentence, by_text = parsed.topics
    passages = np.einsum("ij,ijk->ik", weights, by_sentence[np.clip(nearby, first, last)])
    return passages[sentences.searchsorted(sentence_of[contexts.head])], by_text[contexts.text]
