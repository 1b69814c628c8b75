"""Compiled code is kept on disk for as long as everything that went into it stays the same."""

import importlib
import sys

import pytest

from polyseme.core import kernels

SOURCES = {
    "k_constants": "STEP = 1\nUNUSED = 1\n",
    "k_inner": "from k_constants import STEP\n@kernel\ndef inner(x): return x + STEP\n",
    "k_middle": "import k_inner\n@kernel\ndef middle(x): return k_inner.inner(x)\n",
    "k_outer": "from k_middle import middle\n@kernel\ndef outer(x): return 10 * middle(x)\n",
}


@pytest.mark.parametrize(
    ("old", "new", "answer", "is_reused"),
    [("x + STEP", "x - STEP", 40, False), ("STEP = 1", "STEP = 2", 70, False), ("UNUSED = 1", "UNUSED = 2", 60, True)],
)
def test_a_change_in_another_file(tmp_path, monkeypatch, old, new, answer, is_reused):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def start(sources):
        """As a new process would."""
        for name, source in sources.items():
            (tmp_path / f"{name}.py").write_text(f"from {kernels.__name__} import kernel\n{source}")
        importlib.invalidate_caches()
        kernels._digest.cache_clear()
        outer = importlib.import_module("k_outer").outer
        outcome = outer(5), bool(outer.stats.cache_hits)
        for name in sources:
            del sys.modules[name]
        return outcome

    assert start(SOURCES) == (60, False)
    assert start({name: source.replace(old, new) for name, source in SOURCES.items()}) == (answer, is_reused)
