"""One use of the service, the client, and the spaCy and scikit-learn adapters. `lowest` runs it."""

import re
import subprocess

import httpx
import pandas as pd
import spacy

from polyseme.store.default_parser import default_parser
from polyseme.store.folders import cache_folder
from polyseme_app.client import Client
from polyseme_app.transformer import ContextVectorizer

TEXTS = ["The crane lifted the steel beam.", "The crane laid two eggs."]
TABLE = pd.DataFrame({"text": TEXTS, "label": ["machine", "bird"]})


def try_service(url: str) -> None:
    for path in ("/", "/health", "/metrics", "/docs", "/openapi.json", "/senses/tie?domain=sport"):
        httpx.get(url + path, timeout=300, trust_env=False).raise_for_status()
    # This path leans on uvicorn's internals.
    upgrade = {"Connection": "Upgrade", "Upgrade": "h2c"}
    httpx.post(f"{url}/find", json={"text": TEXTS[0]}, headers=upgrade, trust_env=False).raise_for_status()
    with Client(url) as client:
        client.train("crane", TABLE, word="crane")
        assert client.disambiguate(TEXTS[1], model="crane")[0].sense == "bird"
        assert client.thesaurus("geese").lemma == "goose"
        assert client.preferences("drink").classes
        assert client.substitutes(TEXTS[0], word="lifted")[0].substitutes
        assert client.similarity([("cat", "dog")])[0].score
        assert client.compositionality("give up", kind="phrasal_verb")[0].score
    vectors = ContextVectorizer("crane", url=url).set_output(transform="pandas").fit_transform(TABLE)
    assert vectors.shape == (2, 256)


command = ["polyseme", "serve", "--port", "0", "--workers", "1"]
with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as service:
    try:
        for line in service.stderr:
            print(line, end="")
            if ready := re.search(r"ready at \S+:(\d+)", line):
                try_service(f"http://127.0.0.1:{ready[1]}")
                break
        else:
            raise SystemExit("The service did not start.")
    finally:
        service.terminate()

nlp = spacy.load(default_parser(cache_folder()))
nlp.add_pipe("polyseme")
assert nlp(TEXTS[0])[1]._.sense == "crane.n.04"
