import numpy as np
import pytest

from polyseme import Polyseme, PolysemeError
from polyseme.core.tables import Table
from polyseme.store.default_parser import default_parser
from polyseme.store.folders import cache_folder
from polyseme.store.space import VIEWS, write_space
from samples import BANKS


@pytest.mark.parametrize("source", ["folder", "blank:en"])
def test_wordnet_serves_any_english_parser(polyseme, home, source):
    other = Polyseme(parser=default_parser(cache_folder()) if source == "folder" else source, home=home)
    pairs = [(BANKS[0], BANKS[1]), (BANKS[0], BANKS[8])]
    expected = [row.same_sense for row in polyseme.similarity(pairs)]
    assert [row.same_sense for row in other.similarity(pairs)] == pytest.approx(expected, abs=1e-3)
    names = {cluster.name for cluster in other.cluster(BANKS, k=2).clusters}
    assert names == {"bank.n.01", "depository_financial_institution.n.01"}
    assert other.disambiguate("Ducks nested on the bank of the river.", model="bank")[0].sense == "shore"


def test_wordnet_is_not_applied_to_german(tmp_path):
    codes = np.eye(2, dtype=np.uint8)
    views = dict.fromkeys(VIEWS, Table(codes.astype(np.int8), 1.0))
    words = {"forms": ["das", "haus"], "columns": ["das", "haus"], "counts": np.array([9, 9])}
    write_space(tmp_path, language="de", build={"words": 18}, ppmi=Table(codes, 1.0), views=views, **words)
    german = Polyseme(space=tmp_path, home=tmp_path)
    for model in ("wordnet", "ranking"):
        with pytest.raises(PolysemeError, match="WordNet, which is English"):
            german.disambiguate("Das Haus ist alt.", model=model)
    assert german.token_vector("Das Haus ist alt.", word="Haus")[0].vector.shape == (2,)
