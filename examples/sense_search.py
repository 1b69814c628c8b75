"""Search by meaning: rank the uses of a word by the cosine of their compact vectors with a query's."""

import sys
from pathlib import Path

import numpy as np

from polyseme_app.client import Client

with Client(*sys.argv[1:]) as client:
    sentences = client.read_file(Path(__file__).with_name("cranes.csv")).records
    uses = client.token_vector(sentences, words=["crane"], representation="compact")
    index = np.stack([use.vector for use in uses])  # In real use, a vector database holds these.
    query = client.token_vector("The young crane hatched in a nest.", word="crane", representation="compact")[0].vector
    for best in np.argsort(-index @ query)[:3]:
        print(f"{index[best] @ query:.2f}", sentences[uses[best].instance].instance["text"])
