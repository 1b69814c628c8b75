"""Sense-tagged text to train on: SemCor's documents, and WordNet's own example sentences."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from polyseme.text.morphology import Morphology
from polyseme.wordnet.database import WordNet

_LETTERS = re.compile(r"[^\W_]+")


class Tag(NamedTuple):
    start: int
    end: int
    senses: tuple[int, ...]


class TaggedText(NamedTuple):
    """In a text that `is_complete`, every content word has a tag or is a name."""

    name: str
    text: str
    tags: list[Tag]
    is_complete: bool


def semcor(files: list[Path], wordnet: WordNet) -> Iterator[TaggedText]:
    sense_of = {key: sense for sense, key in enumerate(wordnet.keys.all())}
    # Some satellite adjectives are keyed as plain ones.
    sense_of = {key.replace("%5", "%3"): sense for key, sense in sense_of.items()} | sense_of
    for file in files:
        text, tags = "", []
        for sentence in ElementTree.parse(file).iter("s"):
            for token in sentence:
                word = (token.text or "").replace("_", " ")
                keys = [f"{token.get('lemma')}%{sense}" for sense in token.get("lexsn", "").split(";")]
                senses = tuple(sense_of[key] for key in keys if key in sense_of)
                # A name is tagged as "person" or "group", which is no sense of its own words.
                if senses and not token.get("pn"):
                    tags.append(Tag(len(text), len(text) + len(word), senses))
                text += f"{word} "
            text += "\n\n"
        # The documents of "brownv" have tags on their verbs alone.
        letters = {wordnet.entries[wordnet.entry_of_sense[tag.senses[0]]][0] for tag in tags}
        yield TaggedText(file.stem, text, tags, is_complete="r" in letters and "a" in letters)


def examples(wordnet: WordNet, morphology: Morphology, left_out: Collection[str] = ()) -> Iterator[TaggedText]:
    """Each example sentence in which one of its synset's words can be found."""
    barred = {_bare(text) for text in left_out}
    senses_of: dict[int, list[int]] = {}
    for sense, synset in enumerate(wordnet.synsets.tolist()):
        senses_of.setdefault(synset, []).append(sense)
    for synset, senses in senses_of.items():
        for text in wordnet.examples(synset):
            words = list(_LETTERS.finditer(text))
            spellings = [morphology.spellings(word[0].lower()) for word in words]
            tags = [
                Tag(words[first].start(), words[first + len(parts) - 1].end(), (sense,))
                for sense in senses
                if (parts := _LETTERS.findall(wordnet.keys[sense].partition("%")[0]))
                for first in range(len(words) - len(parts) + 1)
                if all(part in spellings[at] for at, part in enumerate(parts, first))
            ]
            if tags and _bare(text) not in barred:
                longest = max(tags, key=lambda tag: tag.end - tag.start)
                yield TaggedText(wordnet.names[synset], text, [longest], is_complete=False)


def _bare(text: str) -> str:
    return "".join(_LETTERS.findall(text)).lower()
