import mmap
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import h5py
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import PolysemeError
from polyseme.core.tables import Table, stored_table, with_sparse
from polyseme.core.terms import plain_terms, pool
from polyseme.store import hdf5
from polyseme.store.atomic import locked, replacing
from polyseme.store.folders import BUNDLED, cache_folder
from polyseme.store.space import COMPACT_FILE, MATRIX_FILE, Space
from samples import BANKS

ARRAYS = {"a": np.arange(600, dtype=np.float32).reshape(20, 30), "b": np.zeros(0, np.int8)}


def read(path):
    return hdf5.read(path, "thing", remedy="Make it again.", cache=path.parent / "cache")


def is_mapped(array):
    while isinstance(array, np.ndarray):
        array = array.base
    return isinstance(getattr(array, "obj", None), mmap.mmap)


@pytest.mark.parametrize("compress", [False, True])
def test_arrays_come_back_mapped(tmp_path, compress):
    fingerprint = hdf5.write(tmp_path / "x.h5", "thing", {"n": 1}, ARRAYS, compress=compress)
    stored = read(tmp_path / "x.h5")
    assert (stored.header, stored.fingerprint) == ({"n": 1}, fingerprint)
    np.testing.assert_equal(dict(stored.arrays), ARRAYS)
    assert is_mapped(stored.arrays["a"])


@given(st.integers(0, 10_000), st.sampled_from([1, 255, 256, 700]), st.sampled_from([0, 0.003, 0.5]))
def test_a_sparse_table_has_the_rows_of_the_dense_one(seed, width, density):
    random = np.random.default_rng(seed)
    codes = (random.integers(1, 256, (5, width)) * (random.random((5, width)) < density)).astype(np.uint8)
    dense, packed = Table(codes, 0.5), stored_table(with_sparse("x", {"x": codes}), "x", 0.5)
    rows = random.integers(-1, 5, 8)
    np.testing.assert_equal(packed[rows], dense[rows])
    terms = plain_terms(np.arange(8) // 2, rows)
    np.testing.assert_equal(pool(terms, None, packed, 4), pool(terms, None, dense, 4))


def test_what_an_unpacked_copy_leaves_out_is_read_from_the_file_itself(tmp_path):
    path, slim = tmp_path / "x.h5", hdf5.Slimming("small", lambda arrays: {"n": np.array([len(arrays)])})
    fingerprint = hdf5.write(path, "thing", {}, ARRAYS, compress=True)
    stored = hdf5.read(path, "thing", remedy="", cache=tmp_path, slim=slim)
    assert (stored.fingerprint, list(stored.arrays)) == (fingerprint, ["n"])
    np.testing.assert_equal(hdf5.read_whole(path, "thing", fingerprint, ["a"], remedy=""), [ARRAYS["a"]])
    hdf5.write(path, "thing", {"other": 1}, ARRAYS, compress=True)
    with pytest.raises(PolysemeError, match="was replaced"):
        hdf5.read_whole(path, "thing", fingerprint, ["a"], remedy="")


def test_the_bundled_space_is_mapped_and_within_its_budget():
    assert is_mapped(Space(BUNDLED, cache_folder()).ppmi.entries)
    assert (BUNDLED / MATRIX_FILE).stat().st_size <= 27e6
    assert (BUNDLED / COMPACT_FILE).stat().st_size <= 20e6
    assert (BUNDLED / "wordnet.h5").stat().st_size <= 20e6
    assert sum(file.stat().st_size for file in BUNDLED.rglob("*.h5")) <= 95e6


@pytest.mark.parametrize(
    ("craft", "message"),
    [
        (lambda f: f.attrs.update(format_version=99), "has format 99.*Upgrade Polyseme"),
        (lambda f: f.attrs.update(kind="other"), "holds a other.*Make it again"),
        (lambda f: f.update(c=h5py.ExternalLink("other.h5", "/a")), "not an array inside"),
        (lambda f: f.create_dataset("c", (4,), "u1", external=[("other.bin", 0, 4)]), "not an array inside"),
        (lambda f: f.create_dataset("c", (10**7, 10**7), "f4", chunks=(10, 10)), "declares more"),
    ],
)
def test_a_later_or_crafted_file_is_refused(tmp_path, craft, message):
    hdf5.write(tmp_path / "x.h5", "thing", {}, ARRAYS)
    with h5py.File(tmp_path / "x.h5", "r+") as file:
        craft(file)
    with pytest.raises(PolysemeError, match=rf"x\.h5 .*{message}"):
        read(tmp_path / "x.h5")


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.99])
@pytest.mark.parametrize("name", [MATRIX_FILE, COMPACT_FILE])
def test_a_truncated_space_is_named_with_the_remedy(toy_space, tmp_path, name, share):
    shutil.copytree(toy_space, tmp_path, dirs_exist_ok=True)
    whole = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(whole[: int(len(whole) * share)])
    with pytest.raises(PolysemeError, match=f"{name} is damaged.*polyseme build"):
        Space(tmp_path, tmp_path)


def test_files_of_two_spaces_are_not_mixed(toy_space, tmp_path):
    shutil.copy(toy_space / MATRIX_FILE, tmp_path)
    shutil.copy(BUNDLED / COMPACT_FILE, tmp_path)
    with pytest.raises(PolysemeError, match="built with another"):
        Space(tmp_path, cache_folder())


def test_a_truncated_model_is_named_and_spares_the_others(polyseme, home):
    broken = home / "models" / "broken.h5"
    broken.write_bytes((home / "models" / "bank.h5").read_bytes()[:5000])
    with pytest.raises(PolysemeError, match=r"broken\.h5 is damaged.*train the model again"):
        polyseme.disambiguate("A bank.", model="broken")
    listing = polyseme.models()
    assert "bank" in [card.name for card in listing.models]
    assert [error.code for error in listing.errors] == ["damaged_file"]
    polyseme.delete_model("broken")


KILLED_WRITER = """
import os, signal, sys, h5py
from polyseme import Polyseme
polyseme = Polyseme(home=sys.argv[1])
def die(*_, **__): os.kill(os.getpid(), signal.SIGKILL)
h5py.AttributeManager.update = die
polyseme.train("victim", [{"text": "A bank.", "word": "bank", "label": "new"}])
"""


def test_a_kill_during_a_write_leaves_the_old_model(polyseme, home):
    old = polyseme.train("victim", BANKS)
    assert subprocess.run([sys.executable, "-c", KILLED_WRITER, home]).returncode == -signal.SIGKILL
    assert (home / "models" / ".victim.h5.draft").exists()
    assert polyseme.model("victim") == old
    assert polyseme.train("victim", BANKS[4:12]).instances == 8


def test_a_stored_model_is_written_through_its_link_and_keeps_its_mode(polyseme, home, tmp_path):
    (real := tmp_path / "real.h5").touch(0o600)
    (link := home / "models" / "linked.h5").symlink_to(real)
    polyseme.train("linked", BANKS, features="none")
    assert (link.is_symlink(), real.stat().st_mode & 0o777, list(tmp_path.iterdir())) == (True, 0o600, [real])
    assert polyseme.model("linked").instances == 16
    polyseme.delete_model("linked")
    assert not list(home.glob("models/*linked*"))


def test_a_lock_that_is_deleted_still_admits_one_writer_at_a_time(tmp_path):
    (counter := tmp_path / "counter").write_text("0")

    def add(_):
        with locked(counter), replacing(counter) as draft:
            draft.write_text(str(int(counter.read_text()) + 1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(200)))
    assert (counter.read_text(), list(tmp_path.iterdir())) == ("200", [counter])


def test_a_pipe_is_never_replaced_by_a_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(PolysemeError, match="a device or a pipe"), replacing(tmp_path / "pipe") as draft:
        draft.touch()
