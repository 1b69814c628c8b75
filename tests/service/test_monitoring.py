import json

import httpx
from prometheus_client.parser import text_string_to_metric_families

from servers import serving


def test_requests_are_counted_and_logged_without_their_words(toy_space, tmp_path):
    with (
        serving("--log-requests", workers=2, space=toy_space, home=tmp_path) as server,
        httpx.Client(base_url=server.url, timeout=60) as http,
    ):
        sent = ["mine-1", "<not an id>", "", "", "", ""]
        answers = [http.post("/find", json={"text": "Secret cats."}, headers={"X-Request-ID": one}) for one in sent]
        answers += [http.get("/models/secret"), http.get("/secret")]
        exposition = http.get("/metrics").text
        lines = [server.process.stderr.readline() for _ in answers]
    ids = [answer.headers["x-request-id"] for answer in answers]
    assert (ids[0], ids[1].isalnum(), len(set(ids))) == ("mine-1", True, 8)
    logged = [(entry["request_id"], entry["operation"], entry["status"]) for entry in map(json.loads, lines)]
    assert logged == list(zip(ids, ["find"] * 6 + ["model", "other"], [200] * 6 + [404] * 2, strict=True))
    samples = [sample for family in text_string_to_metric_families(exposition) for sample in family.samples]
    values = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert values["polyseme_requests_total", "find", "200"] == values["polyseme_request_seconds_count", "find"] == 6
    assert (values["polyseme_workers",], values["polyseme_requests_in_hand",]) == (2, 0)
    assert "secret" not in "".join([*lines, exposition]).lower()
