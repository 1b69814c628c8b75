import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from polyseme_app.workers.answering import answer
from polyseme_app.workers.micro_batching import answer_micro_batch
from samples import MONEY, SHORE, within_tolerance

GOOD = [
    {"text": MONEY[0], "word": "bank", "id": 7},
    {"text": SHORE[0], "word": None, "on_error": "skip"},
    {"text": "Nothing here.", "words": ["bank"]},
    {"instances": [SHORE[1], {"tokens": ["a", "bank"], "index": 1}]},
    {"instances": []},
    {"instances": MONEY[:2], "word": "bank"},
    {"instances": SHORE[:3], "word": "bank"},
]
BAD = [
    {"text": MONEY[0], "word": "crane"},
    {"instances": [MONEY[0], " "], "on_error": "skip"},
    {"text": MONEY[0], "on_error": "ignore"},
    {"text": MONEY[0], "instances": []},
    {"text": MONEY[0], "typo": 1},
    {"text": MONEY[1], "typo": 1},
    {"instances": "text"},
    {},
    [],
]


@pytest.mark.parametrize("operation", ["token_vector", "disambiguate", "substitutes", "find"])
def test_batched_requests_get_the_answers_that_they_would_alone(polyseme, operation):
    bodies = [b"{", *(json.dumps(body).encode() for body in BAD + GOOD)]
    together = answer_micro_batch(polyseme._engine, operation, bodies)
    assert sorted(together) == list(range(len(BAD) + 1, len(bodies)))
    for at, body in together.items():
        assert json.loads(body) == within_tolerance(answer(polyseme._engine, operation, None, bodies[at])[1])


def test_concurrent_clients_each_get_their_own_answer(http):
    def ask(number):
        body = {"text": f"Bank number {number}.", "word": "crane" if number % 7 == 0 else "bank", "id": number}
        response = http.post("/token-vector", json=body | {"format": ["base64", "sparse"][number % 2]})
        rows = response.json().get("results", [])
        return response.status_code, [(row["instance"], row["id"], type(row["vector"])) for row in rows]

    with ThreadPoolExecutor(32) as clients:
        answers = list(clients.map(ask, range(200)))
    assert answers == [(200, [(0, n, [str, dict][n % 2])]) if n % 7 else (422, []) for n in range(200)]
