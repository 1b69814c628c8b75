"""Commands that look a word or a phrase up.

Choices such as --measure are passed on as typed, so that a bad one gets the library's own error.
"""

import sys
from types import SimpleNamespace
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, cast

from typer import Argument, Option

from polyseme_app.cli.options import Backend, Cache, Domain, Encoder, Home, Input, Json, Kind, Parser, Pos, Space
from polyseme_app.cli.output import counted, note, print_rows
from polyseme_app.spacy_import import import_spacy_lightly

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from polyseme.schema.results import OtherReading, Phrase
    from polyseme_app.cli.sources import Source

Result = TypeVar("Result")

_RECORD_ERROR_CODES = ("invalid_field", "invalid_phrase", "blank_text")
_COLLOCATE_COLUMNS = ("relation", "lemma", "count", "log_dice")


def _print(results: "Sequence[Any]", as_json: bool, *columns: str) -> None:
    """JSON has every field, and a table those in `columns`."""
    rows = [vars(result) for result in results]
    shown = [
        {name: round(row[name], 3) if isinstance(row[name], float) else row[name] for name in columns} for row in rows
    ]
    print_rows(rows if as_json else shown, as_json)
    if not rows:
        note("The corpus has nothing for this.")


def _note_reading(lemma: str, pos: str | None, others: "Sequence[OtherReading]") -> None:
    """Say which lemma the typed word was read as, which the table does not show."""
    named = ", ".join(f"{other.lemma} ({other.pos})" for other in others)
    note(f"Read as {lemma}{f' ({pos})' if pos else ''}.{f' Other readings: {named}.' if others else ''}")


def _note_source(asked: str | None, answered: str) -> None:
    if asked and asked.lower() != answered:
        note(f"The domain {asked} has too few uses of this word, so general text is answering.")


def _answers(source: "Source", ask: "Callable[[dict[str, Any]], Result]") -> "Iterator[list[tuple[int, Result]]]":
    """Each record's line and answer, in batches. A bad one stops the run or, with --skip-errors, is named."""
    from polyseme.errors import InputError

    for records in source.batches(show_progress=not sys.stdout.isatty()):
        answered = []
        for record in records:
            try:
                answered.append((record.line, ask(record.instance)))
            except InputError as error:
                if error.code not in _RECORD_ERROR_CODES:
                    raise
                source.report([(error.at(0) if error.position is None else error).problem()], [record])
        yield answered


def thesaurus(
    lemma: str,
    backend: Backend,
    pos: Pos = None,
    k: Annotated[int, Option("--k", "-k", help="How many neighbours.")] = 10,
    domain: Domain = None,
    contexts: Annotated[str | None, Option(help="relations or proximity.")] = None,
    as_json: Json = False,
) -> None:
    """List a word's nearest neighbours."""
    found = backend.open().thesaurus(lemma, pos=pos, k=k, domain=domain, contexts=cast(Any, contexts))
    _note_reading(found.lemma, found.pos, found.other_readings)
    _note_source(domain, found.domain)
    _print(found.neighbours, as_json, "lemma", "score", "shared")


def collocations(
    lemma: str,
    backend: Backend,
    pos: Pos = None,
    domain: Domain = None,
    top: Annotated[int, Option(help="How many partners to list in each relation.")] = 10,
    as_json: Json = False,
) -> None:
    """List the words that a word goes with, in each grammatical relation."""
    sketch = backend.open().collocations(lemma, pos=pos, domain=domain, top=top)
    _note_reading(sketch.lemma, sketch.pos, sketch.other_readings)
    _note_source(domain, sketch.domain)
    rows = [
        SimpleNamespace(relation=own.relation.replace("~", sketch.lemma), **vars(collocate))
        for own in sketch.relations
        for collocate in own.collocates
    ]
    _print(sketch.relations if as_json else rows, as_json, *(() if as_json else _COLLOCATE_COLUMNS))


def senses(
    lemma: str,
    backend: Backend,
    pos: Pos = None,
    domain: Domain = None,
    dictionary: Annotated[str, Option(help="wordnet, or a dictionary of yours.")] = "wordnet",
    measure: Annotated[str, Option(help="tagged, distributional_lesk, lesk or jcn.")] = "tagged",
    as_json: Json = False,
) -> None:
    """Rank a word's senses, in general or in a domain."""
    ranking = backend.open().senses(lemma, pos=pos, domain=domain, dictionary=dictionary, measure=cast(Any, measure))
    _note_reading(ranking.lemma, ranking.pos, ranking.other_readings)
    _note_source(domain, ranking.domain)
    _print(ranking.senses, as_json, "label", "score", "definition", "neighbours")
    basis = f"By {ranking.measure}" if ranking.uses is None else f"From {counted(ranking.uses, 'tagged use')}"
    note(
        "The corpus says nothing of this word."
        if ranking.fallback
        else f"{basis}. Entropy: {ranking.entropy:.2f} bits."
    )


def preferences(
    verb: str,
    backend: Backend,
    relation: Annotated[str, Option(help="object, subject, or a preposition as in prep_with.")] = "object",
    model: Annotated[str, Option(help="distributional, wordnet_types, tree_cut or resnik.")] = "distributional",
    domain: Domain = None,
    top: Annotated[int, Option(help="How many classes to list.")] = 10,
    as_json: Json = False,
) -> None:
    """List the classes of noun that a verb takes."""
    found = backend.open().preferences(verb, relation=relation, model=cast(Any, model), domain=domain, top=top)
    _note_reading(found.verb, "VERB", found.other_readings)
    _print(found.classes, as_json, "label", "probability", "members")


def compositionality(
    text: Input,
    backend: Backend,
    kind: Annotated[Kind | None, Option(help="What the phrases are. Default: what each most often is.")] = None,
    peers: Annotated[int, Option(help="How many phrases of the same verb or head to list beside each.")] = 0,
    as_json: Json = False,
) -> None:
    """Score how literal a phrase is, or each phrase of a file. Higher is more literal."""
    from polyseme_app.cli.output import TextTable, json_lines

    source, api, table = text.open(), backend.open(), TextTable(sys.stdout.isatty())

    def score(instance: dict[str, Any]) -> "Phrase":
        return api.compositionality([instance.get("phrase") or instance.get("text", "")], kind=kind, peers=peers)[0]

    for answered in _answers(source, score):
        rows = [row for _, row in answered]
        shown = [
            {
                "phrase": row.phrase,
                "score": "unseen" if row.score is None else round(row.score, 3),
                "frequency": row.frequency,
                "verdict": row.verdict.replace("_", " "),
                **({"peers": [f"{peer.phrase} {peer.score:.2f}" for peer in row.peers]} if peers else {}),
            }
            for row in rows
        ]
        sys.stdout.buffer.write(json_lines(rows) if as_json else table.lines(shown))


def similarity(
    a: Annotated[str, Argument(help="A word, a phrase or, with --word, a sentence.")],
    b: Annotated[str, Argument(help="Another.")],
    backend: Backend,
    word: Annotated[str | None, Option("--word", "-w", help="Compare this word's uses in two sentences.")] = None,
    encoder: Encoder = "fast",
    as_json: Json = False,
) -> None:
    """Compare two words, phrases or uses of a word."""
    sides = [{"text": side, "word": word} if word else side for side in (a, b)]
    _print(backend.open().similarity([sides], encoder=encoder).results, as_json, "score", "same_sense", "fallback")


def domain(text: Input, backend: Backend, as_json: Json = False) -> None:
    """Tell the domain of each sentence."""
    from polyseme_app.cli.output import TextTable, json_lines

    api, table = backend.open(), TextTable(sys.stdout.isatty())
    for answered in _answers(text.open(), lambda instance: api.domain(instance.get("text", ""))):
        shown = [
            {"line": line, "domain": found.domains[0].name, "probability": round(found.domains[0].probability, 3)}
            for line, found in answered
        ]
        sys.stdout.buffer.write(json_lines([found for _, found in answered]) if as_json else table.lines(shown))


def idioms(
    kind: Annotated[Kind, Option(help="Which phrases to look among.")] = "phrasal_verb",
    top: Annotated[int, Option(min=1, help="How many to list.")] = 30,
    among: Annotated[int, Option(min=1, help="How many of the commonest phrases to score.")] = 1_000,
    domain: Domain = None,
    space: Space = None,
    parser: Parser = None,
    cache: Cache = None,
    home: Home = None,
    as_json: Json = False,
) -> None:
    """List the likeliest idioms of the corpus, or among the phrases that are typical of a domain."""
    import_spacy_lightly(parser)
    from polyseme.engine.idioms import likeliest_idioms
    from polyseme.engine.resources import Resources
    from polyseme.schema.limits import UNLIMITED

    resources = Resources(space=space, parser=parser, cache=cache, home=home, limits=UNLIMITED)
    found = likeliest_idioms(resources.lexicon, resources.constants, kind, among, domain)[:top]
    columns = ("phrase", "score", "frequency", "verdict")
    _print([SimpleNamespace(**{name: getattr(row, name) for name in columns}) for row in found], as_json, *columns)
