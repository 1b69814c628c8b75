import base64
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from polyseme.errors import InputError, NotFoundError
from polyseme_app.client import Client
from samples import APPLES, BANKS, SHORE, STRIKE


def test_the_three_formats_hold_one_vector(http):
    dense, sparse, packed = (
        http.post("/token-vector", json={"text": STRIKE, "word": "strike", "format": form}).json()["results"][0]
        for form in ("dense", "sparse", "base64")
    )
    assert list(dense)[:7] == ["instance", "id", "word", "start", "end", "lemma", "pos"]
    vector = np.frombuffer(base64.b64decode(packed["vector"]), "<f4")
    np.testing.assert_allclose(dense["vector"], vector, rtol=1e-6)
    assert sparse["vector"]["indices"] == np.flatnonzero(vector).tolist()
    np.testing.assert_allclose(sparse["vector"]["values"], vector[vector != 0], rtol=1e-6)
    assert http.get("/info").json()["dimensions"][vector.argmax()] == dense["dimensions"][0]["lemma"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code", "detail"),
    [
        ("POST", "/token-vector", {"text": "a", "fromat": "dense"}, 422, "unknown_field", "format"),
        ("POST", "/token-vector", {"text": "a", "clues": {"maxpath": 1}}, 422, "unknown_field", "max_path"),
        (
            "POST",
            "/token-vector",
            {"text": "a", "clues": {"max_path": 5}},
            422,
            "invalid_field",
            "max_path is 5",
        ),
        ("POST", "/token-vector", {"text": "a", "instances": []}, 422, "invalid_field", "inside each"),
        ("POST", "/token-vector", {}, 422, "invalid_field", "Give instances"),
        ("POST", "/token-vector", [], 422, "invalid_field", "Expected an object"),
        ("POST", "/token-vector", {"text": "a" * 200_001}, 413, "max_text_characters", "200,000"),
        ("POST", "/token-vector", {"instances": ["a"] * 10_001}, 413, "max_instances", "10,000"),
        ("POST", "/cluster", {"text": "a", "k": 0}, 422, "invalid_field", "auto"),
        ("POST", "/disambiguate", {"text": "a", "model": "nope"}, 404, "model_not_found", "bank"),
        ("GET", "/nowhere", None, 404, "not_found", "/docs"),
        ("POST", "/disambiguate?model=mine", {"text": "A bank."}, 422, "invalid_field", "model=mine"),
        ("GET", "/cluster", None, 405, "method_not_allowed", "GET"),
    ],
)
def test_errors_have_one_shape(http, method, path, body, status, code, detail):
    response = http.request(method, path, json=body)
    problem = response.json()
    assert response.headers["content-type"] == "application/problem+json"
    assert (response.status_code, problem["status"], problem["code"]) == (status, status, code)
    assert detail in problem["detail"]


def test_a_wrong_method_is_told_all_the_right_ones(http):
    assert http.patch("/dictionaries/x").headers["allow"] == "DELETE, GET, HEAD, PUT"


def test_every_worker_sees_a_new_model_at_once(http):
    def ask(_):
        body = {"instances": SHORE * 20, "model": "fresh"}
        return http.post("/disambiguate", json=body).json()["results"][0]["sense"]

    with ThreadPoolExecutor(4) as threads:
        for label in ("first", "second", "third"):
            http.put("/models/fresh", json={"text": SHORE[0], "word": "bank", "label": label})
            assert set(threads.map(ask, range(4))) == {label}


def test_two_adders_lose_no_instance(http):
    http.put("/models/shared", json={"instances": BANKS})
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda one: http.post("/models/shared/instances", json=one), APPLES))
    assert http.get("/models/shared").json()["instances"] == len(BANKS) + len(APPLES)


def test_the_client_answers_as_the_library_does(server, polyseme):
    with Client(server.url) as client:
        ours, theirs = (api.token_vector(STRIKE, word="strike")[0] for api in (polyseme, client))
        np.testing.assert_array_equal(ours.vector, theirs.vector)
        assert (type(ours), ours.clues, ours.dimensions) == (type(theirs), theirs.clues, theirs.dimensions)
        assert client.train("by.client", BANKS) == polyseme.model("by.client")
        assert client.instances("by.client") == polyseme.instances("by.client")
        assert client.cluster(BANKS, k=2).clusters == polyseme.cluster(BANKS, k=2).clusters
        assert client.disambiguate(SHORE, model="by.client")[0].sense == "shore"
        assert client.delete_model("by.client") is None
        with pytest.raises(NotFoundError):
            client.model("by.client")
        with pytest.raises(InputError, match="cannot name a model"):
            client.train("../x", BANKS)
