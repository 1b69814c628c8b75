"""Polyseme in this process."""

from pathlib import Path
from threading import Lock
from typing import Any

from polyseme.api import Api
from polyseme.schema.limits import UNLIMITED, Limits


class Polyseme(Api):
    """Loads a space and a parser: by default the bundled space and `en_core_web_sm`.

    Threads may share one, and take turns. It has no limits unless it is given some.
    """

    def __init__(
        self,
        *,
        space: str | Path | None = None,
        parser: str | Path | None = None,
        cache: str | Path | None = None,
        home: str | Path | None = None,
        limits: Limits = UNLIMITED,
    ) -> None:
        # Here, so that importing the package for its client or its types loads neither spaCy nor Numba.
        from polyseme.engine.engine import Engine
        from polyseme.engine.resources import Resources

        self._engine = Engine(Resources(space=space, parser=parser, cache=cache, home=home, limits=limits))
        self._lock = Lock()

    def _call(self, operation: str, body: dict[str, Any] | None = None, name: str | None = None) -> Any:
        with self._lock:
            return self._engine.call(operation, body, name)
