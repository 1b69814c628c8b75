"""Every example in a docstring of either package gives what it shows."""

import doctest
import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MODULES = sorted(
    ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    for root in (ROOT / "space", ROOT / "app")
    for file in root.rglob("*.py")
    if ">>> " in file.read_text()
)


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_in_docstrings(name):
    try:
        module = importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name not in ("torch", "transformers"):
            raise
        pytest.skip(f"It needs {error.name}.")
    failed, attempted = doctest.testmod(module, verbose=False)
    assert not failed
    # An example that doctest does not find, as in a nested function, would pass unseen.
    assert attempted == Path(module.__file__).read_text().count(">>> ")
