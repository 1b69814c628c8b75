"""What a word means in its sentence."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from polyseme.errors import PolysemeError

if TYPE_CHECKING:
    from polyseme.library import Polyseme
    from polyseme.schema.instances import Instance
    from polyseme.schema.limits import Limits

__all__ = ["Instance", "Limits", "Polyseme", "PolysemeError"]

_MODULES = {"Instance": "schema.instances", "Limits": "schema.limits", "Polyseme": "library"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command line starts at once."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"polyseme.{_MODULES[name]}"), name)
