import hashlib
import io
import tarfile
import zipfile

import pytest

from polyseme import PolysemeError
from polyseme.store import wordnet_files as sources
from polyseme.store.folders import cache_folder
from polyseme.wordnet.database import WordNet

FILES = {name: name.encode() for name in sources.WORDNET_FILES}


def test_what_is_known_of_wordnet_holds():
    wordnet = WordNet(cache_folder())
    assert (len(wordnet.names), len(wordnet.keys), len(wordnet.entries)) == (117_659, 206_941, 155_287)
    first, second, *others = wordnet.senses(wordnet.entry("Bank", "n"))
    assert (wordnet.keys[first], wordnet.names[wordnet.synsets[first]], len(others)) == (
        "bank%1:17:01::",
        "bank.n.01",
        8,
    )
    assert "banking company" in wordnet.synonyms(wordnet.synsets[second])
    assert '"' not in wordnet.definitions[wordnet.synsets[second]]
    assert len(wordnet.examples(wordnet.synsets[second])) == 2
    dog = wordnet.synsets[wordnet.senses(wordnet.entry("dog", "n"))[0]]
    assert {wordnet.names[at] for at in wordnet.links("@")[[dog]].indices} == {
        "canine.n.02",
        "domestic_animal.n.01",
    }


@pytest.fixture
def mirror(site, tmp_path, monkeypatch):
    """Both sources, as small files on this machine, and no installed copy."""
    with (
        zipfile.ZipFile(tmp_path / "wordnet.zip", "w") as small,
        tarfile.open(tmp_path / "all.tar.bz2", "w:bz2") as large,
    ):
        for name, contents in FILES.items():
            small.writestr(f"wordnet/{name}", contents)
            member = tarfile.TarInfo(f"lib/nltk_data/corpora/wordnet/{name}")
            member.size = len(contents)
            large.addfile(member, io.BytesIO(contents))
    for name, value in {
        "_INDEX_SHA256": hashlib.sha256(FILES["index.sense"]).hexdigest(),
        "_NLTK_ZIP": f"{site}/wordnet.zip",
        "_NLTK_ZIP_SHA256": hashlib.sha256((tmp_path / "wordnet.zip").read_bytes()).hexdigest(),
        "_ALL_NLTK_DATA_SHA256": hashlib.sha256((tmp_path / "all.tar.bz2").read_bytes()).hexdigest(),
        "conda_forge": lambda _: f"{site}/all.tar.bz2",
    }.items():
        monkeypatch.setattr(sources, name, value)
    return tmp_path


@pytest.mark.parametrize("gone", ["wordnet.zip", "all.tar.bz2"])
def test_either_source_will_do(mirror, gone):
    (mirror / gone).unlink()
    assert sources.wordnet_files(mirror) == FILES


def test_with_no_source_an_installed_copy_is_asked_for_and_used(mirror, monkeypatch):
    (mirror / "all.tar.bz2").unlink()
    (mirror / "corpora").mkdir()
    (mirror / "wordnet.zip").rename(mirror / "corpora" / "wordnet.zip")
    with pytest.raises(PolysemeError, match=r"WordNet 3\.0 is not installed.*NLTK_DATA"):
        sources.wordnet_files(mirror)
    monkeypatch.setenv("NLTK_DATA", str(mirror))
    assert sources.wordnet_files(mirror) == FILES
