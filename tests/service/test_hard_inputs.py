"""Inputs that have broken other tools of this kind, each sent to every endpoint that takes it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from samples import APPLES, BANKS

ENDPOINTS = ["/token-vector", "/disambiguate", "/cluster", "/models/hard"]


def send(http, path, instances, **options):
    options |= {"model": "bank"} if path == "/disambiguate" else {}
    body = {"instances": [{"label": "x"} | instance for instance in instances], **options}
    return http.request("PUT" if path.startswith("/models") else "POST", path, json=body)


def rows(http, path="/token-vector", **instance):
    response = send(http, path, [instance])
    assert response.status_code == 200, response.text
    answer = response.json()
    if path == "/cluster":
        return answer["clusters"][0]["examples"]
    return http.get(f"{path}/instances").json()["instances"] if path.startswith("/models") else answer["results"]


def test_a_word_that_occurs_twice(http):
    first, second = rows(http, text="The bank by the river bank was shut.", word="bank")
    assert (first["start"], second["start"]) == (4, 22)
    assert first["vector"] != second["vector"]


@pytest.mark.parametrize("path", ENDPOINTS)
@pytest.mark.parametrize(
    ("instance", "found"),
    [
        *(({"text": "The mice were gutted.", "word": word}, "mice") for word in ("mouse", "Mouse", "MOUSE")),
        *(({"text": "The mice were gutted.", "word": word}, "gutted") for word in ("gutted", "gut")),
        ({"text": "🚀👩‍🔬 She hit the bat.", "start": 17, "end": 20}, "bat"),
        ({"text": "Acme Inc. was sold.", "start": 5, "end": 8}, "Inc."),
        ({"text": "Acme Inc. was sold.", "start": 5, "end": 8, "word": "Inc"}, "Inc."),
        ({"text": "She sent an e-mail today.", "word": "e-mail"}, "e-mail"),
        ({"text": "We told his next-of-kin.", "word": "next-of-kin"}, "next-of-kin"),
        ({"text": "They wed in June.", "word": "wed"}, "wed"),
        ({"text": "Show your id at the door.", "word": "id"}, "id"),
        ({"text": "I don’t know.", "word": "don't"}, "don’t"),
        ({"text": "A cafe\u0301 opened.", "word": "café"}, "cafe\u0301"),
        ({"text": "The\u00a0ba\u00adnk shut.", "word": "bank"}, "ba\u00adnk"),
    ],
)
def test_the_target_is_found_and_echoed(http, path, instance, found):
    (row,) = rows(http, path, **instance)
    assert instance["text"][row["start"] : row["end"]] == found == row.get("word", found)


def test_a_word_that_spacy_splits_is_one_target_with_its_heads_paths(http):
    (row,) = [r for r in rows(http, text="She sent an e-mail today.") if "mail" in r["word"]]
    assert row["word"] == "e-mail"
    assert {clue["word"]: clue["path"] for clue in row["clues"]}["sent"] == "<dobj"
    assert not {"e", "-", "mail"} & {clue["word"] for clue in row["clues"]}


@pytest.mark.parametrize("path", ENDPOINTS)
@pytest.mark.parametrize(
    ("span", "holds"),
    [
        ({"start": 4, "end": 7, "word": "bank"}, '"sat"'),
        ({"start": 5, "end": 5}, '""'),
        ({"start": 3, "end": 4}, '" "'),
        ({"start": 19, "end": 15}, '"bank"'),
        ({"start": 15, "end": 99}, '"bank."'),
        ({"start": -1, "end": 3}, '"She"'),
    ],
)
def test_a_bad_span_shows_what_it_holds(http, path, span, holds):
    response = send(http, path, [{"text": "She sat on the bank.", **span}])
    assert response.status_code == 422
    assert f"holds {holds}" in response.json()["detail"]


def test_a_users_model_answers_for_both_cases(http):
    http.put("/models/apple", json={"instances": APPLES})
    texts = ["Apple sold more phones than Kindle readers.", "She baked a sweet apple."]
    answer = http.post("/disambiguate", json={"instances": texts, "model": "apple"}).json()
    assert [row["sense"] for row in answer["results"]] == ["company", "fruit"]


def test_a_word_that_the_space_lacks(http):
    (row,) = rows(http, text="The flurbex hummed.", word="flurbex")
    assert (row["fallback"], any(row["vector"])) == ("unknown_word", True)


def test_the_target_alone(http):
    (row,) = rows(http, text="bank", word="bank")
    plain = http.post("/token-vector", json={"text": "A bank shut.", "word": "bank", "representation": "type"})
    assert (row["vector"], row["fallback"]) == (plain.json()["results"][0]["vector"], "no_clues")
    assert rows(http, "/disambiguate", text="bank")[0]["fallback"] == "no_clues"


@pytest.mark.parametrize(
    "text",
    [
        "The bank near the café doesn’t raise its rates.",
        "The bank near the cafe\u0301 doesn't raise its rates.",
        "The\u00a0bank near the café doesn't raise its ra\u00adtes.",
        "THE BANK NEAR THE CAFÉ DOESN'T RAISE ITS RATES.",
        "The bank near the\ncafé doesn't raise\r\nits rates.",
        "  The   bank near the café\tdoesn't   raise its rates.  ",
    ],
)
def test_text_as_people_type_it_means_the_same(http, text):
    clean = "The bank near the café doesn't raise its rates."
    for path, field in (("/token-vector", "vector"), ("/disambiguate", "senses")):
        (row,), (expected,) = (rows(http, path, text=one, word="bank") for one in (text, clean))
        assert row[field] == expected[field]
        assert all(text[clue["start"] : clue["end"]] == clue["word"] for clue in [row, *row["clues"]])


@pytest.mark.parametrize("path", ENDPOINTS)
def test_one_blank_text_among_many(http, path):
    instances = [BANKS[0], {"text": " \n"}, BANKS[8]]
    refused = send(http, path, instances)
    assert (refused.status_code, refused.json()["position"], refused.json()["code"]) == (422, 1, "blank_text")
    answer = send(http, path, instances, on_error="skip").json()
    assert [error["position"] for error in answer["errors"]] == [1]
    assert (
        answer.get("instances") or len(answer.get("results") or [n for n in answer["labels"] if n is not None])
    ) == 2


@pytest.mark.parametrize("path", ENDPOINTS)
@pytest.mark.parametrize(
    "body", [rb'{"text": "a \ud800 b"}', b'{"k": NaN}', b"[" * 10_000 + b"]" * 10_000, b"", b"\xff"]
)
def test_json_that_breaks_parsers(http, path, body):
    response = http.request("PUT" if path.startswith("/models") else "POST", path, content=body)
    assert (response.status_code, response.json()["code"]) == (400, "invalid_json")


@pytest.mark.parametrize("path", ENDPOINTS)
@pytest.mark.parametrize("filler", ["the cat sat on a mat and ", "cat,dog;", "x", "!", "\u0301\u0323"])
def test_the_longest_text_with_no_full_stop_or_no_space(http, path, filler):
    text = (filler * 200_000)[:199_995] + ",bank"
    (row,) = rows(http, path, text=text, word="bank")
    assert row["end"] == 200_000


def test_clustering_too_few(http):
    assert send(http, "/cluster", BANKS[:1]).json()["labels"] == [0]
    for k in ("auto", 3):
        assert send(http, "/cluster", BANKS[:1] * 5, k=k).json()["labels"] == [0] * 5
    assert send(http, "/cluster", BANKS[:2], k=3).json()["code"] == "k_too_large"


def test_training_on_too_few(http):
    one_sense = http.put("/models/few", json={"instances": BANKS[:3]}).json()
    assert one_sense["accuracy"] is None
    assert "one sense" in one_sense["notes"][0]
    assert http.post("/disambiguate", json={"text": "A bank.", "model": "few"}).json()["results"][0]["sense"] == "money"
    lone = http.put("/models/few", json={"instances": BANKS[:9]}).json()
    assert 'only one instance of "shore"' in lone["notes"][0]


@pytest.mark.parametrize("name", ["..%2Fx", "wordnet", "WordNet", ".hidden", "a%00b", "x" * 65])
def test_a_bad_model_name(http, home, name):
    assert http.put(f"/models/{name}", json={"instances": BANKS}).status_code == 422
    assert http.delete(f"/models/{name}").status_code == 422
    assert not (home / "x.h5").exists()


def test_two_writers_of_one_name(http):
    with ThreadPoolExecutor(2) as threads:
        for _ in range(3):
            cards = list(threads.map(lambda i: http.put("/models/race", json={"instances": i}).json(), [BANKS, APPLES]))
            winner = http.get("/models/race").json()
            assert winner in cards
            assert len(http.get("/models/race/instances").json()["instances"]) == winner["instances"]
