"""What declining `Upgrade` costs ordinary requests: the service as it is, against itself on uvicorn's own protocol.

PYTHONPATH=benchmarks python -m trials.upgrades
"""

import sys
from statistics import median
from tempfile import TemporaryDirectory

import report
from services import CORE, polyseme, request, serving, timed_load

_STOCK = (
    "from polyseme_app import cli; from polyseme_app.service import server; "
    "server.NoUpgradeProtocol = 'httptools'; cli.main()"
)
_ROUNDS, _REQUESTS = 41, 200
_CALLS = {
    "/health": request("/health", method="GET"),
    "one sentence": request("/disambiguate", {"text": "We sat on the bank of the river.", "word": "bank"}),
}


def main() -> None:
    with (
        TemporaryDirectory() as home,
        serving([sys.executable, "-c", _STOCK, "serve", "--workers", "1", "--home", home, "--port"], CORE) as stock,
        polyseme() as ours,
    ):
        for title, message in _CALLS.items():
            # In short turns, so that a slow moment falls on both alike.
            rounds = [[timed_load(one, [message] * _REQUESTS)[1] for one in (ours, stock)] for _ in range(_ROUNDS)]
            ratio = median(median(own) / median(theirs) for own, theirs in rounds)
            report.figure(f"{title}, time against uvicorn's, %", 100 * ratio, most=103)
    sys.exit(bool(report.missed))


if __name__ == "__main__":
    main()
