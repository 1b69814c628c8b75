from concurrent.futures import CancelledError
from pathlib import Path

import pytest

from polyseme.core.cancellation import cancelled_when

CRANES = Path(__file__).parents[2] / "examples" / "cranes.csv"


@pytest.mark.parametrize(
    "work",
    [
        lambda library: library.find("The bank shut. " * 1_000),
        lambda library: library.compositionality(["give up"] * 9, kind="phrasal_verb"),
        lambda library: library.read_file(CRANES),
    ],
    ids=["targets", "phrases", "records"],
)
def test_cancelled_work_stops_at_its_next_step(polyseme, work):
    steps = iter([False, False, True])
    with cancelled_when(steps.__next__), pytest.raises(CancelledError):
        work(polyseme)
