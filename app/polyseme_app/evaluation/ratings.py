"""Agreement with people's ratings: of how literal phrases are, and of how alike two words are."""

import numpy as np
from scipy.stats import spearmanr
from sklearn.model_selection import KFold, cross_val_predict

from polyseme.api import Api
from polyseme.core.arrays import Floats, unit
from polyseme.errors import InputError, NotFoundError
from polyseme.lexicon.compositionality.literalness import predictors, rating_regression
from polyseme.schema.options import PhraseKind
from polyseme.store.space import Space
from polyseme_app.evaluation.sets import Fields

_FOLDS = 10
_SHUFFLES = 5


def spearman(scores: Floats, ratings: Floats) -> float:
    """An item with no score takes the median."""
    filled = np.where(np.isnan(scores), np.nanmedian(scores), scores)
    return round(float(spearmanr(filled, ratings).statistic), 3) if np.ptp(filled) and np.ptp(ratings) else 0.0


def evaluate_phrases(api: Api, items: list[Fields], kind: PhraseKind) -> list[Fields]:
    """The first row refits the combined score in each fold. The second is the shipped score."""
    if kind == "verb_object":
        items = [item for item in items if _is_common_noun(api, item["phrase"].split()[-1])]
    rows = api.compositionality([item["phrase"] for item in items], kind=kind).results
    ratings, seen = np.array([item["rating"] for item in items], float), np.array([bool(row.measures) for row in rows])
    if seen.sum() < _FOLDS:
        raise InputError("invalid_file", f"Only {seen.sum()} of the phrases are in the corpus. Check --kind.")
    values = [predictors(row.measures) for row in rows if row.measures]
    names, table = list(values[0]), np.array([list(row.values()) for row in values])
    scaled = ((ratings - ratings.min()) / max(np.ptp(ratings), 1e-9))[seen]
    model = rating_regression()

    def correlation(of_seen: Floats) -> float:
        scores = np.full(len(items), np.nan)
        scores[seen] = of_seen
        return spearman(scores, ratings)

    folds = (KFold(_FOLDS, shuffle=True, random_state=seed) for seed in range(_SHUFFLES))
    crossed = np.mean([correlation(cross_val_predict(model, table, scaled, cv=split)) for split in folds])
    return [
        {
            "measure": "combined, cross-validated",
            "spearman": round(float(crossed), 3),
            "items": len(items),
            "seen": int(seen.sum()),
        },
        {
            "measure": "score",
            "spearman": correlation(np.array([row.score for row in rows if row.measures])),
        },
        *({"measure": name, "spearman": correlation(column)} for name, column in zip(names, table.T, strict=True)),
    ]


def evaluate_word_pairs(space: Space, pairs: list[Fields]) -> list[Fields]:
    firsts, seconds = (space.rows(pair[side].lower() for pair in pairs) for side in "ab")
    known, ratings = (firsts >= 0) & (seconds >= 0), np.array([pair["rating"] for pair in pairs], float)
    rows = []
    for name, table in {"topical": space.topical, "positional": space.positional, "ppmi": space.ppmi}.items():
        cosines = np.where(known, (unit(table[firsts]) * unit(table[seconds])).sum(axis=1), np.nan)
        rows.append(
            {"vectors": name, "spearman": spearman(cosines, ratings), "pairs": len(pairs), "known": int(known.sum())}
        )
    return rows


def _is_common_noun(api: Api, word: str) -> bool:
    """Whether the corpus has it as one, and not mostly as an adjective or an adverb."""
    try:
        api.thesaurus(word, k=1, pos="NOUN", contexts="relations")
    except NotFoundError:
        return False
    return api.thesaurus(word, k=1).pos not in ("ADJ", "ADV")
