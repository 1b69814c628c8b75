"""What users stored with any release must open in this one. Add a folder for each new format, and never remake one."""

import shutil
from pathlib import Path

import pytest

from polyseme import Polyseme

FORMATS = {int(folder.name.removeprefix("format-")): folder for folder in Path(__file__).parent.glob("format-*")}


@pytest.fixture(params=sorted(FORMATS))
def stored(request, tmp_path):
    return shutil.copytree(FORMATS[request.param], tmp_path / "stored")


def test_the_present_format_has_its_folder(polyseme):
    assert polyseme.info().format_version in FORMATS


def test_a_space_opens_with_its_relations_and_its_domain(stored):
    polyseme = Polyseme(space=stored / "space", home=stored / "home")
    assert (polyseme.info().space.rows, polyseme.info().domains) == (96, ["general", "rivers"])
    (row,) = polyseme.token_vector("river", word="river", representation="type")
    assert (row.vector.shape, row.vector.any()) == ((30,), True)
    for domain in (None, "rivers"):
        assert polyseme.thesaurus("river", domain=domain).neighbours[0].lemma == "creek"


def test_a_model_and_a_dictionary_open_whole(stored):
    polyseme = Polyseme(home=stored / "home")
    instances = polyseme.instances("bank").instances
    assert (len(instances), instances[0].id, instances[0].labels) == (16, "money0", ["money"])
    texts = ["The bank lent her money.", "Ducks slept on the bank of the pond."]
    assert [row.sense for row in polyseme.disambiguate(texts, model="bank")] == ["money", "shore"]
    assert [sense.label for sense in polyseme.dictionary("mice").senses] == ["animal", "device"]
