"""A few checks of the bundled model's answers. Retraining may break them, and is then to be questioned."""

import pytest

pytestmark = pytest.mark.quality

CRANE = "The crane hunts frogs in the marsh."


@pytest.mark.parametrize(
    ("text", "word", "sense"),
    [
        ("Take an umbrella.", "umbrella", "umbrella.n.01"),
        ("I booked a table for two.", "table", "table.n.03"),
        ("I need to charge my laptop.", "charge", "charge.v.24"),
        ("My flight leaves at six.", "leaves", "leave.v.01"),
        (CRANE, "crane", "crane.n.05"),
        (f"Steel beams were hoisted onto the building site. {CRANE}", "crane", "crane.n.05"),
    ],
)
def test_everyday_senses(polyseme, text, word, sense):
    assert polyseme.disambiguate(text, word=word)[0].sense == sense
