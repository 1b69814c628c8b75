"""Text to train on: SemCor, WordNet's example sentences, everyday sentences, and paragraphs with no tags."""

import random
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from polyseme.building.corpus import corpus_files, shards
from polyseme.files.marked_sentences import read_marked_sentences
from polyseme.text.morphology import Morphology
from polyseme.wordnet.database import WordNet

EVERYDAY = Path(__file__).with_name("everyday.tsv")
EVERYDAY_TEST = Path(__file__).with_name("everyday-test.tsv")


_PARAGRAPH_CHARACTERS = range(40, 1_201)
_LETTERS = re.compile(r"[^\W_]+")


class Genre(IntEnum):
    """Only in running text are senses as common as they really are."""

    RUNNING = 0
    EXAMPLE = 1
    EVERYDAY = 2


class Annotation(NamedTuple):
    """A span with no senses is a name, or else a function word."""

    start: int
    end: int
    senses: tuple[int, ...]
    is_name: bool = False


class TaggedText(NamedTuple):
    """In a text that `is_complete`, every content word has a tag. `document` numbers those of SemCor, from 1."""

    text: str
    tags: list[Annotation]
    genre: Genre
    document: int = 0
    is_complete: bool = False


def semcor(files: list[Path], wordnet: WordNet) -> Iterator[TaggedText]:
    sense_of = _senses_by_key(wordnet)
    # Some satellite adjectives are keyed as plain ones.
    sense_of = {key.replace("%5", "%3"): sense for key, sense in sense_of.items()} | sense_of
    for document, file in enumerate(files, 1):
        text, tags = "", []
        for sentence in ElementTree.parse(file).iter("s"):
            for token in sentence:
                word = (token.text or "").replace("_", " ")
                keys = [f"{token.get('lemma')}%{sense}" for sense in token.get("lexsn", "").split(";")]
                # A name is tagged as "person" or "group", which is no sense of its own words.
                is_name = bool(token.get("pn"))
                senses = tuple(sense_of[key] for key in keys if key in sense_of and not is_name)
                if senses or is_name or token.get("cmd") == "ignore" or token.get("ot") in ("notag", "complexprep"):
                    tags.append(Annotation(len(text), len(text) + len(word), senses, is_name))
                text += f"{word} "
            text += "\n\n"
        # The documents of "brownv" have senses on their verbs alone.
        letters = {wordnet.letters[wordnet.entry_of_sense[tag.senses[0]]] for tag in tags if tag.senses}
        yield TaggedText(text, tags, Genre.RUNNING, document, is_complete=letters >= {2, 3})


def everyday(path: Path, wordnet: WordNet, left_out: Collection[str] = ()) -> Iterator[TaggedText]:
    sense_of, barred = _senses_by_key(wordnet), set(map(bare, left_out))
    for sentence in read_marked_sentences(path):
        if bare(sentence["text"]) not in barred:
            tag = Annotation(sentence["start"], sentence["end"], tuple(sense_of[key] for key in sentence["labels"]))
            yield TaggedText(sentence["text"], [tag], Genre.EVERYDAY)


def drawn_paragraphs(corpus: Sequence[Path], count: int) -> list[str]:
    """Random paragraphs from each file in turn. A larger `count` adds to a smaller one's."""
    by_file = []
    for file in corpus_files(corpus):
        lines = (line.strip() for shard in shards([file], lambda _: None) for line in shard.split("\n"))
        own = [line for line in lines if len(line) in _PARAGRAPH_CHARACTERS]
        random.Random(0).shuffle(own)
        by_file.append(own[:count])
    return list(islice(filter(None, chain.from_iterable(zip_longest(*by_file))), count))


def untagged(paragraphs: Iterable[str]) -> Iterator[TaggedText]:
    return (TaggedText(paragraph, [], Genre.RUNNING) for paragraph in paragraphs)


def examples(wordnet: WordNet, morphology: Morphology, left_out: Collection[str] = ()) -> Iterator[TaggedText]:
    """Each example sentence in which one of its synset's words can be found."""
    barred = {bare(text) for text in left_out}
    senses_of: dict[int, list[int]] = {}
    for sense, synset in enumerate(wordnet.synsets.tolist()):
        senses_of.setdefault(synset, []).append(sense)
    for synset, senses in senses_of.items():
        for text in wordnet.examples(synset):
            words = list(_LETTERS.finditer(text))
            spellings = [morphology.spellings(word[0].lower()) for word in words]
            tags = [
                Annotation(words[first].start(), words[first + len(parts) - 1].end(), (sense,))
                for sense in senses
                if (parts := _LETTERS.findall(wordnet.keys[sense].partition("%")[0]))
                for first in range(len(words) - len(parts) + 1)
                if all(part in spellings[at] for at, part in enumerate(parts, first))
            ]
            if tags and bare(text) not in barred:
                longest = max(tags, key=lambda tag: tag.end - tag.start)
                yield TaggedText(text, [longest], Genre.EXAMPLE)


def bare(text: str) -> str:
    """What two copies of a sentence share, however they are spaced and punctuated."""
    return "".join(_LETTERS.findall(text)).lower()


def _senses_by_key(wordnet: WordNet) -> dict[str, int]:
    return {key: sense for sense, key in enumerate(wordnet.keys.all())}
