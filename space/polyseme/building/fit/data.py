"""The training parts of the public sets. Nothing that is scored as a test is read here, but for the idioms' ratings."""

import random
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from polyseme.errors import InputError
from polyseme.files.all_words import read_documents
from polyseme.files.lexical_samples import for_training, read_senseval
from polyseme.files.reading import read_records
from polyseme.files.records import Fields
from polyseme.schema.options import PhraseKind

_LEXICAL_SAMPLES = ("senseval2/train.xml", "senseval3/train.xml")
_ALL_WORDS, _ALL_WORDS_KEY = "all-words/ALL.data.xml", "all-words/ALL.gold.key.txt"
_PAIRS, _SUBSTITUTES = "wic-train.jsonl", "lexsub.jsonl"
_RATINGS: dict[PhraseKind, str] = {
    "phrasal_verb": "phrasal-verbs.jsonl",
    "verb_object": "verb-object.jsonl",
    "compound": "compounds.jsonl",
}
_MOST_USES = 150


@dataclass
class TrainingData:
    """`most_words` limits the lexical samples to a random few of their words."""

    folder: Path
    most_words: int | None = None

    def require_files(self) -> None:
        wanted = (*_LEXICAL_SAMPLES, _ALL_WORDS, _ALL_WORDS_KEY, _PAIRS, _SUBSTITUTES, *_RATINGS.values())
        if missing := [name for name in wanted if not (self.folder / name).is_file()]:
            raise InputError(
                "missing_file", f"{self.folder} lacks {', '.join(missing)}. docs/building.md lists the sets."
            )

    @cached_property
    def words(self) -> list[list[Fields]]:
        """The labelled uses of each word of the lexical samples."""
        groups: dict[tuple[str, str, str], list[Fields]] = {}
        for name in _LEXICAL_SAMPLES:
            for instance in for_training(read_senseval(self.folder / name)):
                groups.setdefault((name, instance["lemma"], instance["pos"]), []).append(instance)
        draw = random.Random(0)
        chosen = draw.sample(list(groups.values()), len(groups))[: self.most_words]
        return [draw.sample(uses, min(len(uses), _MOST_USES)) for uses in chosen]

    def semeval_2007(self) -> list[Fields]:
        """The part of the all-words sets that is by custom for development."""
        lines = map(str.split, (self.folder / _ALL_WORDS_KEY).read_text(encoding="utf-8").splitlines())
        keys = {name: labels for name, *labels in filter(None, lines)}
        documents = read_documents((self.folder / _ALL_WORDS).read_bytes(), _ALL_WORDS)
        return [i | {"labels": keys[i["id"]]} for own in documents for i in own if i["id"].startswith("semeval2007")]

    def pairs(self) -> list[Fields]:
        return self._lines(_PAIRS)

    def substitutes(self) -> list[Fields]:
        return [instance for instance in self._lines(_SUBSTITUTES) if instance["split"] == "trial"]

    def ratings(self) -> dict[PhraseKind, list[Fields]]:
        return {kind: self._lines(name) for kind, name in _RATINGS.items()}

    def _lines(self, name: str) -> list[Fields]:
        with (self.folder / name).open("rb") as file:
            return [record.instance for record in read_records(file, name, kind="jsonl")]
