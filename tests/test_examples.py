import subprocess
import sys
from pathlib import Path

import pytest

from samples import SHORE
from servers import environment

EXAMPLES = Path(__file__).parent.parent / "examples"
PRINTS = {
    "curl.sh": ['"sense":"crane.n.04"', '"indices"', '"labels":[0,0,1,1]'],
    "train_and_tag.py": ["Apple company", "apples fruit"],
    "discover_senses.py": ["uses, near 'lifts and moves", "uses, near 'large long-necked", "The model agrees"],
    "sense_search.py": ["nest of reeds"],
    "build_domain.sh": ["Wrote the domain rivers", "bank.n.01"],
}


@pytest.mark.parametrize("script", sorted([*EXAMPLES.glob("*.sh"), *EXAMPLES.glob("*.py")]), ids=lambda path: path.name)
def test_example(script, server, tmp_path):
    (tmp_path / "rivers.txt").write_text("\n".join(SHORE * 12))
    arguments = ["rivers", tmp_path / "rivers.txt", "bank"] if script.name == "build_domain.sh" else [server.url]
    command = [sys.executable if script.suffix == ".py" else "bash", script, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, env=environment(home=tmp_path))
    assert done.returncode == 0, done.stderr
    assert all(part in done.stdout for part in PRINTS[script.name]), done.stdout[:2000]
