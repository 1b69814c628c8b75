"""The calls that interfaces.py times: every operation, and each option that changes the work."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple, get_args

import pandas as pd
from texts import LONG, SHORT, Texts, targeted

from polyseme import Polyseme
from polyseme.api import Api
from polyseme.schema import options as values

_ROWS = 5_000
_WORDS = 200


class Input(NamedTuple):
    title: str
    fresh: Callable[[], Any]


@dataclass(frozen=True)
class Case:
    """An operation, on inputs that grow in size. With no `operation`, it is a command alone.

    `name` is that of a model or dictionary. `command` is completed by the options and the input, and is run for the
    last `commands` inputs. `prepare` is called, untimed, before each call.
    """

    operation: str | None
    inputs: list[Input]
    command: str | None = None
    name: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    commands: int = 2
    prepare: Callable[[Api], object] = lambda _: None

    @property
    def title(self) -> str:
        options = (f"{name}={value}" for name, value in self.flat_options.items())
        return " ".join([self.operation or f"polyseme {self.command}", *options])

    @property
    def flat_options(self) -> dict[str, Any]:
        """As the command line has them."""
        return {name: value for name, value in self.options.items() if name != "clues"} | self.options.get("clues", {})

    def but(self, commands: int = 0, **options: Any) -> "Case":
        """With other options. By default no command is run, since each would mostly time the same start-up."""
        return replace(self, options=self.options | options, commands=commands)

    def with_each(self, option: str, kind: Any) -> Iterator["Case"]:
        """The first value is the default, and is left out."""
        return (self.but(**{option: value}) for value in get_args(kind)[1:])

    def call(self, api: Api, given: Any) -> object:
        arguments = given if isinstance(given, tuple) else (given,)
        return getattr(api, str(self.operation))(*[self.name] * bool(self.name), *arguments, **self.options)


_NOTHING = [Input("", tuple)]


class Cases:
    """Sentences are never repeated, except for the uses of one word, which are drawn from a pool."""

    def __init__(self, texts: Texts, library: Polyseme, folder: Path, url: str) -> None:
        self._texts, self._library, self._folder, self._url = texts, library, folder, url
        self._pool, self._random = texts.uses("times?", 2_000), random.Random(0)
        rows = library.find(texts.sentences(2_000))
        self._nouns, self._verbs = (
            list(dict.fromkeys(row.lemma for row in rows if row.pos == pos and row.lemma.isalpha()))
            for pos in ("NOUN", "VERB")
        )
        self._sentences = [self._each("sentence", n, texts.sentences) for n in (1, 1_000)]
        self._targets = [self._each("target", n, lambda n: targeted(texts.sentences(n))) for n in (1, 1_000)]
        self._uses = [self._each("use", n, self._some_uses) for n in (20, 500)]
        self._stored_senses = self._senses(_WORDS)

    def store(self, api: Api) -> None:
        """The model and the dictionaries that the cases read."""
        api.train("time", self._pool[:200])
        api.put_dictionary("terms", self._stored_senses)
        api.put_dictionary("extension", self._stored_senses, extends="wordnet")

    def __iter__(self) -> Iterator[Case]:
        for group in (self._tagging, self._meaning, self._learning, self._dictionaries, self._lookups, self._files):
            yield from group()
        yield Case("info", _NOTHING, "info")
        if find_spec("transformers"):
            few = [self._each("target", n, lambda n: targeted(self._texts.sentences(n))) for n in (1, 30)]
            for encoder in ("precise", "auto"):
                yield Case("disambiguate", few, options={"encoder": encoder})

    def _tagging(self) -> Iterator[Case]:
        texts = self._texts
        yield (senses := Case("disambiguate", self._sentences, "disambiguate"))
        others = [
            Input("a short sentence", lambda: texts.sentences(1, SHORT)),
            Input("a long sentence", lambda: texts.sentences(1, LONG)),
            self._targets[-1],
            Input("200,000 characters", lambda: [texts.document(200_000)]),
        ]
        yield replace(senses, inputs=others, commands=1)
        yield senses.but(1, explain=False)
        yield senses.but(1, granularity="coarse")
        yield senses.but(supplement=False)
        yield senses.but(domain="sport")
        yield senses.but(domain="auto")
        yield senses.but(words=["time", "year"])
        for model in ("time", "terms", "extension"):
            yield senses.but(1, model=model)
        ranked = [self._each("sentence", n, texts.sentences) for n in (1, 200)]
        yield replace(senses.but(1, model="ranking"), inputs=ranked)
        yield Case("find", self._targets)
        yield Case("concordance", self._targets)
        yield Case(None, self._sentences, f"disambiguate --url {self._url}")

    def _meaning(self) -> Iterator[Case]:
        yield (vectors := Case("token_vector", self._targets, "vector"))
        yield vectors.but(explain=False)
        yield vectors.but(composition="add", normalize=True)
        yield vectors.but(representation="type")
        yield vectors.but(2, representation="compact")
        yield vectors.but(representation="compact", explain=False)
        yield from (vectors.but(clues={"filter": name}) for name in get_args(values.Filter)[1:])
        yield (substitutes := Case("substitutes", self._targets, "substitutes"))
        yield substitutes.but(domain="finance")
        pairs = [self._each("pair", n, lambda n: [self._some_uses(2) for _ in range(n)]) for n in (1, 500)]
        yield Case("similarity", pairs)
        of_words = [self._each("word pair", n, self._word_pairs) for n in (1, 500)]
        yield Case("similarity", of_words)
        yield Case(None, [Input("1 word pair", lambda: tuple(self._word_pairs(1)[0]))], "similarity")

    def _learning(self) -> Iterator[Case]:
        def renew(api: Api) -> None:
            api.train("spare", self._pool[:50])

        yield (cluster := Case("cluster", self._uses, "cluster time"))
        yield cluster.but(k=3)
        yield from cluster.with_each("method", values.ClusterMethod)
        grouped = [self._each("grouped use", n, self._grouped_uses) for n in (20, 500)]
        yield Case("cluster", grouped)
        corpora = Input("2 × 2,000 sentences", lambda: tuple(self._texts.sentences(2_000) for _ in range(2)))
        yield Case(None, [corpora], "compare --word time")
        yield Case(None, [corpora], "compare")
        yield (train := Case("train", self._uses, "train --force", "spare"))
        yield train.but(pooled=True)
        yield from train.with_each("features", values.FeatureSet)
        yield Case("add_instances", self._uses, "train --add", "spare", commands=1, prepare=renew)
        yield Case("evaluate", self._uses, "evaluate --model", "time", commands=1)
        yield Case("suggest", self._uses, "suggest", "time", commands=1)
        yield Case("instances", _NOTHING, name="time")
        yield Case("model", _NOTHING, name="time")
        yield Case("models", _NOTHING, "models")
        yield Case("delete_model", _NOTHING, name="spare", prepare=renew)

    def _dictionaries(self) -> Iterator[Case]:
        def renew(api: Api) -> None:
            api.put_dictionary("spare-terms", self._stored_senses[:2])

        senses = [self._each("word", n, self._senses) for n in (1, _WORDS)]
        yield (put := Case("put_dictionary", senses, "dictionary --force", "spare-terms", commands=1))
        yield put.but(1, extends="wordnet")
        yield Case("dictionary", _NOTHING, name="terms")
        yield Case("dictionaries", _NOTHING)
        yield Case("delete_dictionary", _NOTHING, name="spare-terms", prepare=renew)

    def _lookups(self) -> Iterator[Case]:
        noun, verb = [_one_of("a noun", self._nouns)], [_one_of("a verb", self._verbs)]
        yield (thesaurus := Case("thesaurus", noun, "thesaurus"))
        yield thesaurus.but(k=500)
        yield from thesaurus.with_each("contexts", values.ThesaurusContexts)
        yield (senses := Case("senses", noun, "senses"))
        yield from senses.with_each("measure", values.SenseMeasure)
        yield replace(senses.but(dictionary="terms"), inputs=[_one_of("a noun", self._nouns[:_WORDS])])
        yield (collocations := Case("collocations", noun, "collocations"))
        yield collocations.but(top=500)
        yield (preferences := Case("preferences", verb, "preferences"))
        yield from preferences.with_each("model", values.PreferenceModel)
        yield from (case.but(domain="finance") for case in (thesaurus, senses, collocations, preferences))
        sentence = Input("1 sentence", lambda: self._texts.sentences(1)[0])
        yield Case("domain", [sentence, Input("200,000 characters", lambda: self._texts.document(200_000))])
        yield Case(None, [sentence], "domain")
        for kind in get_args(values.PhraseKind):
            listed = islice(self._library._engine.resources.lexicon.phrases.commonest(kind), 1_000)
            phrases = cycle(self._random.sample(common := [phrase for phrase, _ in listed], len(common)))
            one, many = Input("1 phrase", phrases.__next__), self._each("phrase", 50, lambda n, p=phrases: islice(p, n))
            yield (scoring := Case("compositionality", [one, many], "compositionality").but(1, kind=kind))
            yield replace(scoring.but(peers=5), inputs=[one])
        yield Case(None, _NOTHING, "idioms")

    def _files(self) -> Iterator[Case]:
        writers = {"csv": pd.DataFrame.to_csv, "parquet": pd.DataFrame.to_parquet, "xlsx": pd.DataFrame.to_excel}
        for suffix, write in writers.items():
            paths = {rows: self._folder / f"{rows}.{suffix}" for rows in (10, _ROWS)}
            for rows, path in paths.items():
                write(pd.DataFrame({"text": self._texts.sentences(rows), "year": 2000}), path, index=False)
            read = [Input(f"{n:,} rows, {suffix}", lambda path=path: path) for n, path in paths.items()]
            yield Case("read_file", read)
            added = [(n, (path, {"sense": ["a"] * n})) for n, path in paths.items()]
            yield Case("write_file", [Input(f"{n:,} rows, {suffix}", lambda own=own: own) for n, own in added])
            yield Case(None, self._sentences[1:], f"disambiguate --force -o out.{suffix}")
        yield Case(None, self._targets[1:], "vector --force -o out.npy")

    @staticmethod
    def _each(noun: str, count: int, make: Callable[[int], Iterable[Any]]) -> Input:
        return Input(f"{count:,} {noun}{'s' * (count > 1)}", lambda: list(make(count)))

    def _some_uses(self, count: int) -> list[dict[str, Any]]:
        return self._random.sample(self._pool, count)

    def _grouped_uses(self, count: int) -> list[dict[str, Any]]:
        return [use | {"group": use["label"]} for use in self._some_uses(count)]

    def _word_pairs(self, count: int) -> list[list[str]]:
        return [self._random.sample(self._nouns, 2) for _ in range(count)]

    def _senses(self, words: int) -> list[dict[str, Any]]:
        """Two for each word, with any sentences for their definitions."""
        definitions = iter(self._texts.sentences(2 * words))
        return [
            {"lemma": noun, "label": f"{noun} {number}", "definition": next(definitions)}
            for noun in self._nouns[:words]
            for number in (1, 2)
        ]


def _one_of(title: str, words: list[str]) -> Input:
    return Input(title, cycle(words).__next__)
