"""Importing spaCy without what the default parser has no use for: PyTorch, and spaCy's own command line."""

import sys
from importlib import import_module
from types import SimpleNamespace
from typing import Any

# None makes an import fail, which Thinc takes to mean that PyTorch is not installed.
_STAND_INS: dict[str, Any] = {"torch": None, "spacy.cli.info": SimpleNamespace(info=None)}


def import_spacy_lightly(parser: str | None) -> None:
    """Saves up to two seconds, unless a `parser` is named. Call it before anything else imports spaCy.

    It lasts as long as the process, so it is for our commands and workers, never for a user's program.
    """
    if parser is None and "spacy" not in sys.modules:
        stand_ins = {name: module for name, module in _STAND_INS.items() if name not in sys.modules}
        sys.modules.update(stand_ins)
        try:
            import_module("spacy")
        finally:
            for name in stand_ins:
                del sys.modules[name]
