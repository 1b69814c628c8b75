"""A WordNet of six synsets, through NLTK's reader and into arrays."""

import nltk
import pytest

from polyseme.store.wordnet_files import WORDNET_FILES
from polyseme.wordnet import database

LINE = 100


def data(*lines):
    return [f"{at * LINE:08} {line}".ljust(LINE - 1) for at, line in enumerate(lines)]


FILES = dict.fromkeys(WORDNET_FILES, ()) | {
    "lexnames": ["00 adj.all 3", "01 noun.object 1", "02 verb.perception 2"],
    "data.noun": data(
        '01 n 01 star 0 000 | a hot body; "twinkle, little star"- Jane Taylor',
        "01 n 02 Sun 0 day_star 0 002 @i 00000000 n 0000 + 00000000 v 0101 | our star",
    ),
    "data.verb": data("02 v 01 sun 0 000 02 + 02 00 + 08 01 | lie in the light"),
    "data.adj": data(
        "00 a 01 bright 0 000 | giving light",
        "00 a 01 smart 0 001 & 00000200 a 0000 | clever",
        "00 s 01 bright(a) 0 001 & 00000100 a 0000 | quick to learn",
    ),
    "index.noun": ["day_star n 1 0 1 0 00000100", "star n 1 0 1 0 00000000", "sun n 1 0 1 0 00000100"],
    "index.verb": ["sun v 1 0 1 0 00000000"],
    "index.adj": ["bright a 2 0 2 0 00000000 00000200", "smart a 1 0 1 0 00000100"],
    "index.sense": [
        "bright%3:00:00:: 00000000 1 9",
        "bright%5:00:00:smart:00 00000200 2 4",
        "day_star%1:01:00:: 00000100 1 0",
        "smart%3:00:00:: 00000100 1 0",
        "star%1:01:00:: 00000000 1 0",
        "sun%1:01:00:: 00000100 1 0",
        "sun%2:02:00:: 00000000 1 0",
    ],
}


@pytest.fixture
def wordnet(tmp_path, monkeypatch):
    files = {name: "".join(f"{line}\n" for line in lines).encode() for name, lines in FILES.items()}
    monkeypatch.setattr(database, "wordnet_files", lambda _: files)
    monkeypatch.setattr(nltk.data, "path", [])
    return database.WordNet(tmp_path)


def test_a_satellite_is_numbered_with_the_other_adjectives(wordnet):
    senses = wordnet.senses(wordnet.entry("bright", "a"))
    assert [wordnet.names[synset] for synset in wordnet.synsets[senses]] == ["bright.a.01", "bright.s.02"]
    assert wordnet.tagged[senses].tolist() == [9, 4]


def test_a_definition_ends_where_the_examples_begin(wordnet):
    assert (wordnet.definitions[0], wordnet.examples(0)) == ("a hot body", ["twinkle, little star"])


def test_the_pointers_and_frames_of_a_synset_include_those_of_its_words(wordnet):
    assert wordnet.synonyms(1) == ["Sun", "day star"]
    assert [wordnet.links(kind)[[1]].indices.tolist() for kind in "@+"] == [[0], [2]]
    assert wordnet.individuals.nonzero()[0].tolist() == [1]
    assert (wordnet.lexfiles[2], wordnet.frames[2]) == (2, 1 << 2 | 1 << 8)


def test_nltk_is_left_as_it_was(wordnet):
    assert nltk.data.path == []
