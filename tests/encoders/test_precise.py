"""The precise encoder, with the real RoBERTa."""

from importlib.util import find_spec

import numpy as np
import pytest

from polyseme import Polyseme, PolysemeError
from polyseme.encoders.precise import loading
from polyseme.tagging.encoded import UNSURE
from polyseme_app.client import Client
from samples import BANKS, MONEY, SHORE, VARIED

pytestmark = [pytest.mark.precise, pytest.mark.skipif(not find_spec("torch"), reason="The extra is not installed.")]


def probabilities(rows):
    return [{sense.label: sense.probability for sense in row.senses} for row in rows]


def test_it_tags_with_clues_whatever_the_batch(polyseme):
    together = polyseme.disambiguate(VARIED, encoder="precise")
    alone = [row for text in VARIED for row in polyseme.disambiguate(text, encoder="precise")]
    assert probabilities(together) == [pytest.approx(own, abs=1e-4) for own in probabilities(alone)]
    assert probabilities(together) != probabilities(polyseme.disambiguate(VARIED))
    (row,) = polyseme.disambiguate(SHORE[0], word="bank", encoder="precise")
    assert (row.sense, "river" in [clue.word for clue in row.clues]) == ("bank.n.01", True)


def test_auto_asks_it_only_where_the_fast_one_is_unsure(polyseme):
    uses = [
        {"text": VARIED[r.instance], "start": r.start, "end": r.end, "lemma": r.lemma, "pos": r.pos}
        for r in polyseme.find(VARIED)
    ]
    fast, precise, auto = (probabilities(polyseme.disambiguate(uses, encoder=e)) for e in ("fast", "precise", "auto"))
    unsure = [max(own.values(), default=1) < UNSURE for own in fast]
    assert 0 < sum(unsure) < len(unsure)
    assert auto == [
        pytest.approx(second if ask else first, abs=1e-4)
        for first, second, ask in zip(fast, precise, unsure, strict=True)
    ]


def test_every_call_takes_it_over_http(polyseme, server):
    with Client(server.url) as client:
        assert client.cluster(BANKS, encoder="precise").labels == [0] * 8 + [1] * 8
        same, different = client.similarity([(BANKS[0], BANKS[1]), (BANKS[0], BANKS[8])], encoder="precise")
        assert same.same_sense > 0.5 > different.same_sense
        assert client.substitutes("She is a bright student.", word="bright", encoder="precise")[0].substitutes
        fast, precise = (
            client.token_vector(MONEY[0], word="bank", representation="compact", encoder=name)[0].vector
            for name in ("fast", "precise")
        )
        assert not np.allclose(fast, precise, atol=1e-3)
        assert client.train("exact", BANKS, encoder="precise").encoder == "precise"
    assert polyseme.disambiguate("Ducks nested on the bank of the river.", model="exact")[0].sense == "shore"
    with pytest.raises(PolysemeError, match="trained with the precise encoder"):
        polyseme.disambiguate(MONEY[0], model="exact", encoder="fast")
    polyseme.delete_model("exact")


def test_a_sentence_of_more_pieces_than_roberta_reads(polyseme):
    (row,) = polyseme.disambiguate(" ".join(["zqxjvkw𐍈"] * 100) + " bank", word="bank", encoder="precise")
    assert row.sense


def test_a_folder_that_holds_no_model_is_named(home, tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEME_ROBERTA", str(tmp_path))
    assert loading.roberta_source() == str(tmp_path)
    with pytest.raises(PolysemeError, match=f"{tmp_path} cannot be loaded"):
        Polyseme(home=home).disambiguate(MONEY[0], encoder="precise")
