"""Keeping spaCy from importing PyTorch, which takes two seconds and is of no use to the default parser."""

import sys
from importlib import import_module


def skip_pytorch_import(parser: str | None) -> None:
    """Make Thinc find no PyTorch, unless a `parser` is named. Call it before spaCy is imported.

    It lasts as long as the process, so it is for our commands and workers, never for a user's program.
    """
    if parser is None and "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            import_module("thinc.compat")
        finally:
            del sys.modules["torch"]
