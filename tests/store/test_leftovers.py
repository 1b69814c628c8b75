import numpy as np

from polyseme.store import hdf5
from polyseme.store.leftovers import remove_leftovers

OLD, NEW = "0123456789abcdef", "fedcba9876543210"


def test_only_what_nothing_reads_is_removed(tmp_path):
    stale = [f"thesaurus-v1-{OLD}", "graph-v1", f"unpacked/matrix-{OLD}", f"words-{OLD}", f"supplement-{OLD}-{NEW}"]
    # Of another space; the only one of its family; a model's copy; and of a later release.
    kept = [f"thesaurus-v2-{OLD}", f"unpacked/compact-{OLD}", f"glosses-v1-{OLD}", "retrained/graph-v1", "graph-v9"]
    for name in stale + kept:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        hdf5.write(tmp_path / f"{name}.h5", "cache", {}, {"a": np.arange(3)})
    (tmp_path / "wordnet-3.0-v1.h5").write_text("A user's own file.")
    for name in (used := [f"supplement-{NEW}-{NEW}", f"thesaurus-v2-{NEW}"]):
        hdf5.derived(tmp_path / f"{name}.h5", lambda: {"a": np.arange(3)})
    mapped = hdf5.read(tmp_path / "graph-v1.h5", "cache", remedy="").arrays["a"]
    size = sum((tmp_path / f"{name}.h5").stat().st_size for name in stale)

    assert remove_leftovers(tmp_path) == size
    assert set(tmp_path.rglob("*.h5")) == {tmp_path / f"{name}.h5" for name in (*kept, *used, "wordnet-3.0-v1")}
    assert mapped.tolist() == [0, 1, 2]
    assert remove_leftovers(tmp_path) == 0
