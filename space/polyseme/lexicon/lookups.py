"""The answers to lookups: a word's neighbours, senses and preferences, a text's domain, a phrase's literalness."""

from collections.abc import Callable, Sequence

import numpy as np

from polyseme import requests, results
from polyseme.arrays import Ints
from polyseme.errors import InputError, NotFoundError, quoted
from polyseme.lexicon.detector import domain_probabilities
from polyseme.lexicon.lexicon import Lexicon
from polyseme.lexicon.literalness import literalness
from polyseme.lexicon.prevalence import Ranking
from polyseme.lexicon.relations import RELATIONS, WORD_LETTER_OF_TAG
from polyseme.progress import progress_bars
from polyseme.text.cleaning import clean
from polyseme.text.morphology import Morphology
from polyseme.text.parser import Parser

TAG_OF_WORD_LETTER = {letter: tag for tag, letter in WORD_LETTER_OF_TAG.items()}

_COMMON_NAME = 100
_STRAY = 20
_OBJECTS = frozenset({"it", "them", "him", "her", "something", "someone", "somebody"})
_VOTERS_SHOWN = 5
_MEMBERS_SHOWN = 10


def spellings(typed: str, morphology: Morphology) -> list[str]:
    """A word as it was typed, cleaned and in lower case, and then its plausible lemmas."""
    words = [clean(word[:100])[0].lower() for word in typed.replace("_", " ").split()[:10]]
    return [
        " ".join(words),
        *(
            " ".join([*words[:at], lemma, *words[at + 1 :]])
            for at, word in enumerate(words)
            for lemma, _ in morphology.lemmas(word)
        ),
    ]


def not_found(typed: str, what: str, remedy: str) -> NotFoundError:
    return NotFoundError("word_not_found", f"{quoted(typed)} is not {what}. {remedy}")


def readings(typed: str, lexicon: Lexicon, letter: str | None = None) -> list[str]:
    """A word's spellings, with the likeliest to be meant first.

    The parser leaves a few inflected forms as they are, or takes them for names. So the corpus has
    the verb "ate" and the names "banks" and "shirts", and those must not hide "eat", "bank" and "shirt".
    """
    written, *lemmas = dict.fromkeys(spellings(typed, lexicon.morphology))
    corpus = lexicon.general
    letter = letter or corpus.letter(written)

    def count(word: str, letters: str) -> int:
        return max(corpus.count(word, one, "relations") for one in letters)

    if letter in ("p", None):
        is_stray = typed.islower() or count(written, "p") < _COMMON_NAME
        stray_of = [lemma for lemma in lemmas if is_stray and count(lemma, "nva") > count(written, "p")]
    else:
        stray_of = [lemma for lemma in lemmas if count(lemma, str(letter)) > _STRAY * count(written, str(letter))]
    return list(dict.fromkeys([*stray_of, written, *lemmas]))


def thesaurus(lexicon: Lexicon, typed: str, request: requests.ThesaurusRequest) -> results.Thesaurus:
    corpora = lexicon.corpora(request.domain)
    if request.contexts == "relations":
        _ = (corpora.domain or corpora.general).thesaurus  # Says so if there was no parse.
    for lemma in readings(typed, lexicon, WORD_LETTER_OF_TAG.get(request.pos or "")):
        letter = WORD_LETTER_OF_TAG[request.pos] if request.pos else corpora.letter(lemma)
        contexts = request.contexts or corpora.best_contexts(lemma, letter)
        if corpora.knows(lemma, letter, contexts):
            neighbours = [
                results.Neighbour(word, round(score, 6), corpora.shared(lemma, word, letter, contexts))
                for word, score in corpora.neighbours(lemma, letter, contexts, request.k).items()
            ]
            return results.Thesaurus(lemma, TAG_OF_WORD_LETTER.get(letter or ""), contexts, neighbours)
    raise not_found(typed, "common enough in the corpus to have neighbours", "Check its spelling, pos and contexts.")


def ranked_senses(
    lemma: str,
    letter: str | None,
    senses: Ints,
    ranking: Ranking,
    described: Callable[[int], tuple[str, str, str | None]],
) -> results.SenseRanking:
    shares, rows = ranking.shares(), []
    for at in np.argsort(-shares, kind="stable").tolist():
        # A neighbour speaks for a sense by what it gives above an even share.
        support = ranking.votes[at] - ranking.votes.mean(axis=0) * (len(senses) > 1)
        voters = [ranking.neighbours[n] for n in np.argsort(-support, kind="stable")[:_VOTERS_SHOWN] if support[n] > 0]
        rows.append(results.RankedSense(*described(int(senses[at])), round(float(shares[at]), 6), voters))
    fallback: results.Fallback | None = (
        None if ranking.votes.any() else "no_clues" if ranking.neighbours else "unknown_word"
    )
    return results.SenseRanking(
        lemma, TAG_OF_WORD_LETTER.get(letter or ""), rows, round(ranking.entropy(), 6), fallback
    )


def domain(lexicon: Lexicon, parser: Parser, text: str) -> results.Domains:
    tokens, detector = parser.tokenize([text]), lexicon.domains.detector()
    if not len(tokens):
        raise InputError("blank_text", "The text is blank. Give some words.")
    rows = lexicon.space.rows(tokens.forms)
    probabilities = domain_probabilities(detector.evidence, rows, np.zeros_like(rows), 1)[0].round(6).tolist()
    found = map(results.Domain, detector.names, probabilities)
    return results.Domains(sorted(found, key=lambda domain: -domain.probability))


def preferences(lexicon: Lexicon, typed: str, request: requests.PreferencesRequest) -> results.Preferences:
    corpora = lexicon.corpora(request.domain)
    corpus = corpora.domain or corpora.general
    _ = corpus.thesaurus  # Says so if there was no parse.
    if request.relation not in RELATIONS:
        raise InputError("invalid_field", f"relation is {quoted(request.relation)}. Use one of {', '.join(RELATIONS)}.")
    number_of, words = corpus.relations.number_of, corpus.relations.words
    verb = next((word for word in readings(typed, lexicon, "v") if f"v {word}" in number_of), None)
    if verb is None:
        if corpora.domain:
            raise not_found(typed, "a verb that is common in this domain", "Check its spelling, or leave out domain.")
        raise not_found(typed, "a verb that is common in the corpus", "Check its spelling.")
    nouns, counts, classes = lexicon.preferences(corpus).of(number_of[f"v {verb}"], request.relation, request.model)
    shown = []
    for row in np.argsort(-classes.probabilities, kind="stable")[: request.top].tolist():
        claimed = slice(*classes.claims.indptr[row : row + 2])
        members = classes.claims.indices[claimed]
        members = members[np.argsort(-counts[members] * classes.claims.data[claimed], kind="stable")[:_MEMBERS_SHOWN]]
        name = classes.names[row]
        label = words[name][2:] if request.model == "distributional" else lexicon.hierarchy().wordnet.names[name]
        probability = round(float(classes.probabilities[row]), 6)
        shown.append(results.NounClass(label, probability, [words[noun][2:] for noun in nouns[members].tolist()]))
    return results.Preferences(verb, request.relation, request.model, shown)


def compositionality(
    lexicon: Lexicon, kind: requests.PhraseKind, phrases: Sequence[str]
) -> results.Answer[results.Phrase]:
    rows = []
    for position, phrase in enumerate(phrases):
        words = spellings(phrase.replace("-", " "), lexicon.morphology)[0].split()
        # "take a chance" is "take chance" and "give it up" is "give up", but "put up with" is not "put with".
        between = _OBJECTS if kind == "phrasal_verb" else lexicon.morphology.stop_words
        if len(words) > 2 and kind != "compound" and between.issuperset(words[1:-1]):
            words = [words[0], words[-1]]
        if len(words) != 2:
            raise InputError("invalid_phrase", f'{quoted(phrase)} is not two words. Give one such as "blow up".').at(
                position
            )
        rows.append(_scored(lexicon, kind, phrase, *words))
    return results.Answer(rows, [])


def likeliest_idioms(lexicon: Lexicon, kind: requests.PhraseKind, among: int) -> list[results.Phrase]:
    """The commonest phrases of a kind, least literal first."""
    with progress_bars() as bars:
        phrases = bars.track(lexicon.phrases.commonest(kind, among), description="Scoring")
        rows = [_scored(lexicon, kind, phrase, *phrase.split(" ", 1)) for phrase in phrases]
    return sorted((row for row in rows if row.score is not None), key=lambda row: row.score or 0)


def _scored(lexicon: Lexicon, kind: requests.PhraseKind, phrase: str, *words: str) -> results.Phrase:
    frequency, measures = lexicon.phrases.measure(kind, *words)
    score = round(literalness(kind, measures), 6) if measures else None
    return results.Phrase(phrase, score, frequency, {name: round(value, 6) for name, value in measures.items()})
