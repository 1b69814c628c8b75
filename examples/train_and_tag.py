"""Teach Polyseme your own labels from a few sentences, and tag new text with them."""

import sys

from polyseme_app.client import Client

LABELLED = {
    "company": [
        "Apple released a faster laptop.",
        "Shares of Apple rose on Monday.",
        "Apple sued a rival over patents.",
    ],
    "fruit": ["She sliced an apple for the pie.", "The apples in the orchard are ripe.", "He ate a crisp green apple."],
}

with Client(*sys.argv[1:]) as client:
    instances = [{"text": text, "label": label} for label, texts in LABELLED.items() for text in texts]
    client.train("apple", instances, word="apple")
    for row in client.disambiguate(["Apple hired more engineers.", "We baked apples with honey."], model="apple"):
        print(row.word, row.sense, "because of", [clue.word for clue in row.clues])
