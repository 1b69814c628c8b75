"""The manual's way from our senses to NLTK's, tried on NLTK's own reader."""

import re
from pathlib import Path

import nltk
import pytest
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from polyseme.store.folders import cache_folder
from polyseme.wordnet.database import WordNet

MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text().partition("## NLTK")[2]
LINE = 400


def write_adjective(folder, word):
    """A word's adjective senses, as WordNet's database files. The cache keeps only the arrays made from those."""
    wordnet = WordNet(cache_folder())
    own, similar = wordnet.synsets[wordnet.senses(wordnet.entry(word, "a"))].tolist(), wordnet.links("&")
    heads = {synset: int(similar[[synset]].indices[0]) for synset in own if ".s." in wordnet.names[synset]}
    offsets = {synset: f"{at * LINE:08}" for at, synset in enumerate(dict.fromkeys([*own, *heads.values()]))}
    data, index, keys = [], {}, []
    for synset, offset in offsets.items():
        words = []
        for lemma in wordnet.synonyms(synset):
            senses = wordnet.senses(wordnet.entry(lemma, "a"))
            listed = wordnet.synsets[senses].tolist()
            key, lemma = wordnet.keys[senses[listed.index(synset)]], lemma.replace(" ", "_")
            words.append(f"{lemma} {int(key.split(':')[2]):x}")
            keys.append(f"{key} {offset} 1 0")
            index[lemma] = [offsets[one] for one in listed if one in offsets]
        kind, pointers = ("s", f"001 & {offsets[heads[synset]]} a 0000") if synset in heads else ("a", "000")
        line = f"{offset} 00 {kind} {len(words):02x} {' '.join(words)} {pointers} | {wordnet.definitions[synset]}"
        data.append(line.ljust(LINE - 1))
    files = dict.fromkeys(WordNetCorpusReader._FILES, ()) | {
        "lexnames": ["00 adj.all 3"],
        "data.adj": data,
        "index.adj": [f"{lemma} a {len(at)} 0 {len(at)} 0 {' '.join(at)}" for lemma, at in index.items()],
        "index.sense": sorted(keys),
    }
    folder.mkdir(parents=True)
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines))


@pytest.mark.filterwarnings("ignore:The multilingual functions", "ignore::ResourceWarning")
def test_a_key_leads_to_the_same_sense_in_nltk(polyseme, tmp_path, monkeypatch):
    write_adjective(tmp_path / "corpora" / "wordnet", "bright")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    wordnet = WordNetCorpusReader(str(tmp_path / "corpora" / "wordnet"), None)
    (way_across,) = re.findall(r"`(wordnet\..*?)`", MANUAL)
    found = set()
    for sense in polyseme.senses("bright", pos="ADJ").senses:
        synset = eval(way_across, {"wordnet": wordnet, "sense": sense})
        assert synset.definition() == sense.definition
        found.add((sense.label, sense.key, synset.name()))
    shown = re.findall(r"^\| `(\S+)` \| `(\S+)` \| `(\S+)` \|$", MANUAL, re.MULTILINE)
    assert len(found.intersection(shown)) == len(shown) > 0
