"""Find a word's senses in a file of sentences, and keep them as a model."""

import sys
from pathlib import Path

from polyseme_app.client import Client

with Client(*sys.argv[1:]) as client:
    sentences = client.read_file(Path(__file__).with_name("cranes.csv")).records
    found = client.cluster(sentences, word="crane")
    for cluster in found.clusters:
        print(f"{cluster.size} uses, near '{cluster.definition}': {', '.join(cluster.keywords)}")
    card = client.train("cranes", sentences, word="crane", labels=found.labels)
    print(f"The model agrees with {card.accuracy:.0%} of the clusters when each sentence is held out.")
