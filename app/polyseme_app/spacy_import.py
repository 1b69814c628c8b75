"""spaCy imports PyTorch wherever that is installed, which takes two seconds. The default parser has no use for it."""

import sys
from importlib import import_module


def spare_pytorch(parser: str | None) -> None:
    """Only for a process that is Polyseme's own, and before spaCy is imported."""
    if parser is None and "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            import_module("thinc.compat")
        finally:
            del sys.modules["torch"]
