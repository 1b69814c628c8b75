"""Choosing the rows and columns of a space from the counts of forms."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress

import numpy as np

from polyseme.building.shards import is_word
from polyseme.core.arrays import Ints
from polyseme.errors import InputError
from polyseme.store.space import Space

TOPICAL_COLUMNS = 12_000
POSITIONAL_FORMS = 2_500

# Token numbers that stand for no one form, and the first that does.
OTHER_WORD, OTHER_MARK, _FIRST_FORM = range(3)

_MOST_FORMS = 4_000_000
# "species" and "united" are far commoner than "specie" and "unite", and so are words of their own.
_OWN_WORD_RATIO = 10


@dataclass(frozen=True)
class TokenIndex:
    """Arrays by token number. The first three are -1 where a token has no such place.

    `row` is its row, `lemma` its column in the matrices of windows, and `neighbour` its place among the forms
    that the positional matrix counts.
    """

    row: Ints
    lemma: Ints
    neighbour: Ints
    is_word: Ints


@dataclass(frozen=True)
class Vocabulary:
    """`forms` are the rows, `lemmas` the columns, `words` the corpus's size, and `number_of` a form's token number."""

    forms: list[str]
    counts: Ints
    lemmas: list[str]
    words: int
    number_of: dict[str, int]
    index: TokenIndex


def add_counts(total: Counter[str], more: Counter[str]) -> Counter[str]:
    """Add up, forgetting the rarest forms when there are too many to hold."""
    total.update(more)
    return Counter(dict(total.most_common(_MOST_FORMS // 2))) if len(total) > _MOST_FORMS else total


def choose_vocabulary(
    counts: Counter[str],
    base: Callable[[str], str],
    *,
    rows: int,
    columns: int,
    min_count: int,
    extending: Space | None = None,
) -> Vocabulary:
    """`extending` is a space to add to: its columns are kept, and the rows are the forms that it lacks."""
    ranked = commonest(counts)
    words = [form for form in ranked if is_word(form)]
    frequent = [form for form in words if counts[form] >= min_count]
    if len(frequent) < 2:
        raise InputError(
            "small_corpus",
            f"The corpus has {len(frequent)} words that occur {min_count} times or more, and a space needs "
            "at least 2. Give more text, or a lower --min-count.",
        )
    lemma_of = {form: base(form) for form in frequent}
    lemma_counts: Counter[str] = Counter()
    for form, lemma in lemma_of.items():
        if counts[form] > _OWN_WORD_RATIO * max(counts[lemma], min_count):
            lemma_of[form] = form
        lemma_counts[lemma_of[form]] += counts[form]

    forms = frequent[:rows]
    lemmas = commonest(lemma_counts)[: max(columns, TOPICAL_COLUMNS)]
    if extending:
        forms, lemmas = list(compress(frequent, extending.rows(frequent) < 0))[:rows], extending.columns
        columns_of_base = set(lemmas)
        lemma_of = {form: form if form in columns_of_base else base(form) for form in words}
        if not forms:
            detail = f"The space already has every word that occurs {min_count} times or more. There is nothing to add."
            raise InputError("small_corpus", detail)
    row_of, column_of, neighbour_of = map(_positions, (forms, lemmas, ranked[:POSITIONAL_FORMS]))
    in_columns = (form for form, lemma in lemma_of.items() if lemma in column_of)
    named = list(dict.fromkeys([*forms, *in_columns, *neighbour_of]))
    none = [-1] * _FIRST_FORM
    return Vocabulary(
        forms=forms,
        counts=np.array([counts[form] for form in forms], np.int64),
        lemmas=lemmas,
        words=sum(counts[form] for form in words),
        number_of={form: at for at, form in enumerate(named, _FIRST_FORM)},
        index=TokenIndex(
            row=np.array(none + [row_of.get(form, -1) for form in named], np.int32),
            lemma=np.array(none + [column_of.get(lemma_of.get(form, ""), -1) for form in named], np.int32),
            neighbour=np.array(none + [neighbour_of.get(form, -1) for form in named], np.int32),
            is_word=np.array([True, False, *map(is_word, named)], np.int8),
        ),
    )


def commonest(counts: Counter[str]) -> list[str]:
    """The keys, commonest first. Ties go by spelling, so that the order in which shards finish cannot matter."""
    return sorted(sorted(counts), key=counts.__getitem__, reverse=True)


def _positions(items: list[str]) -> dict[str, int]:
    return {item: at for at, item in enumerate(items)}
