import asyncio
import inspect
import time

import httpx
import numpy as np
import pytest
import spacy
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from polyseme.api import Api
from polyseme.errors import InputError, UnavailableError
from polyseme.store.default_parser import default_parser
from polyseme.store.folders import cache_folder
from polyseme.text.parser import Parser
from polyseme_app.client import AsyncClient, Client
from polyseme_app.transformer import ContextVectorizer
from samples import BANKS, MONEY, SHORE, STRIKE
from servers import serving


def test_the_async_client_has_every_method(server, polyseme):
    assert all(hasattr(AsyncClient, name) for name, _ in inspect.getmembers(Api, inspect.isfunction) if name[0] != "_")

    async def ask():
        async with AsyncClient(server.url) as client:
            await client.train("async", BANKS)
            answers = await asyncio.gather(
                client.token_vector([STRIKE, STRIKE], word="strike"), client.thesaurus("shirt")
            )
            await client.delete_model("async")
            return answers

    vectors, thesaurus = asyncio.run(ask())
    np.testing.assert_array_equal(vectors[1].vector, polyseme.token_vector(STRIKE, word="strike")[0].vector)
    assert thesaurus == polyseme.thesaurus("shirt")
    assert "async" not in [card.name for card in polyseme.models().models]


def test_a_large_call_is_split_to_fit_the_servers_limits(polyseme, home):
    limits = {"max_instances": 7, "max_body_bytes": 400, "max_answer_values": 4000}
    texts = [*MONEY, *SHORE, "No such word.", MONEY[0]]
    with serving(workers=1, home=home, **limits) as server, Client(server.url) as client:
        ours, theirs = (api.token_vector(texts, word="bank", on_error="skip") for api in (polyseme, client))
        assert [(row.instance, row.start) for row in theirs] == [(row.instance, row.start) for row in ours]
        assert theirs.errors == ours.errors
        with pytest.raises(InputError, match=r"^Instance 16: "):
            client.find(texts, word="bank")
        assert [row.instance for row in client.similarity([("cat", "dog")] * 20)] == list(range(20))


def test_a_busy_server_is_tried_again(monkeypatch):
    busy = {"type": "about:blank", "title": "", "status": 503, "code": "busy", "detail": "Busy."}
    headers, pauses = {"content-type": "application/problem+json", "retry-after": "2"}, []
    replies = [
        *(httpx.Response(503, json=busy, headers=headers) for _ in range(5)),
        httpx.Response(200, json={"dictionaries": []}),
    ]
    monkeypatch.setattr(time, "sleep", pauses.append)
    with Client(retries=2) as client:
        monkeypatch.setattr(client._http, "send", lambda _: replies.pop(0))
        with pytest.raises(UnavailableError, match="Busy"):
            client.dictionaries()
        assert client.dictionaries().dictionaries == []
    assert len(pauses) == 4
    assert min(pauses) >= 2


def test_the_spacy_component_reuses_the_pipelines_parse(polyseme, monkeypatch):
    text = "The crane lifted the steel beam."
    expected, vector = polyseme.disambiguate(text), polyseme.token_vector(text, word="crane")[0].vector
    nlp = spacy.load(default_parser(cache_folder()), exclude=["ner"])
    nlp.add_pipe("polyseme")
    nlp("This loads WordNet.")
    monkeypatch.setattr(Parser, "parse", None)
    doc = nlp(text)
    assert [(token.text, token._.sense) for token in doc if token._.sense] == [
        (row.word, row.sense) for row in expected
    ]
    np.testing.assert_allclose(doc[1]._.token_vector, vector, rtol=1e-5)
    assert doc[0]._.token_vector is None
    assert [token._.sense for token in nlp("It  took place.\n")][2:4] == ["happen.v.01"] * 2
    assert len(nlp("")) == 0


@pytest.mark.parametrize("least", [0.6, pytest.param(1, marks=pytest.mark.quality)])
def test_the_transformer_feeds_a_classifier(server, least):
    pipeline = make_pipeline(ContextVectorizer("bank", url=server.url), LogisticRegression())
    assert cross_val_score(pipeline, MONEY + SHORE, [0] * 8 + [1] * 8, cv=2).min() >= least
    assert ContextVectorizer("bank", representation="token", url=server.url).transform(["A bank by a bank."]).shape == (
        1,
        2000,
    )
