"""Sentences that several tests use. They were written, and labelled, by a model for these tests."""

import json

import pytest

MONEY = [
    "The bank raised its interest rates again this year.",
    "She took out a loan from the bank to pay for the house.",
    "The bank froze his account after the fraud.",
    "Investors sold their shares in the bank as its profits fell.",
    "The central bank cut lending to fight inflation.",
    "He deposited the cheque at the bank and withdrew some cash.",
    "The bank charges a fee on every credit card payment.",
    "Regulators fined the bank for hiding bad debts.",
]
SHORE = [
    "Reeds grew on the bank of the river.",
    "We fished from the muddy bank of the stream.",
    "The boat drifted towards the far bank of the lake.",
    "Willows lean over the grassy bank of the canal.",
    "The flood washed away the steep bank of the creek.",
    "Otters dig their holes in the bank just above the water.",
    "They camped on the sandy bank beside the river.",
    "A heron stood on the bank and watched the fish swim upstream.",
]
BANKS = [
    {"id": f"{label}{number}", "text": text, "word": "bank", "label": label}
    for label, texts in (("money", MONEY), ("shore", SHORE))
    for number, text in enumerate(texts)
]
APPLES = [
    {"text": text, "word": "apple", "label": label}
    for label, text in [
        ("company", "Apple released a new laptop with a faster chip."),
        ("company", "Shares of Apple rose after its earnings report."),
        ("company", "Apple sued a rival over software patents."),
        ("fruit", "She peeled an apple and sliced it for the pie."),
        ("fruit", "The apples in the orchard are ripe and sweet."),
        ("fruit", "He ate a crisp green apple with his cheese."),
    ]
]
STRIKE = "Workers at the mines began a strike."
VARIED = [
    *MONEY,
    *SHORE,
    STRIKE,
    "There's a hole in it, and I don't think we're gonna fix it.",
    "Let's go, y'all, because it ain't safe and you gotta run!",
    'Dr. Lee, who had been told "no" twice, paid $4.50 for the state-of-the-art e-mail filter.',
    "What did she say that he had written the letter about?",
    "The mice were gutted; nothing else was touched (or so they claimed).",
    "In 1999, 42% of U.S. farms grew wheat, barley or oats.",
    "A man came in who looked better than his brothers.",
    "Go",
]


def within_tolerance(body):
    return json.loads(body, parse_float=lambda number: pytest.approx(float(number), abs=1e-4))
