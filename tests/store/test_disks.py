"""Disks that are full or cannot be written, and caches that two processes fill at once."""

import json
import os
import resource
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from polyseme import Polyseme
from polyseme.store.default_parser import RELEASE, default_parser
from polyseme.store.folders import cache_folder
from samples import BANKS, SHORE
from servers import POLYSEME, environment, run, serving

TRAINING = {"instances": BANKS, "features": "type_vector"}


def cache_with_parser(folder):
    folder.mkdir()
    (folder / RELEASE).symlink_to(default_parser(cache_folder()))
    return folder


def test_a_full_disk_is_named_and_the_old_model_stays(tmp_path):
    with serving(workers=1, home=tmp_path) as server, httpx.Client(base_url=server.url, timeout=120) as client:
        old = client.put("/models/m", json={"instances": BANKS[6:10], "features": "none"}).json()
        # A limit on the size of files fails a write part of the way through, as a full disk does.
        for worker in server.workers():
            worker.rlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))
        refused = client.put("/models/m", json=TRAINING)
        assert (refused.status_code, refused.json()["code"]) == (507, "cannot_write")
        assert "m.h5: File too large. Free some space" in refused.json()["detail"]
        assert client.get("/models/m").json() == old
        assert client.post("/disambiguate", json={"text": SHORE[0], "model": "m"}).is_success
    assert sorted(path.name for path in (tmp_path / "models").iterdir()) == ["m.h5"]


@pytest.mark.parametrize(("folder", "arguments"), [("home", ["train", "m"]), ("cache", ["disambiguate"])])
def test_a_folder_that_cannot_be_written_is_named_in_one_line(tmp_path, folder, arguments):
    # Permissions would not stop root.
    (tmp_path / "file").touch()
    failed = run(*arguments, input=json.dumps(BANKS[0]), **{folder: tmp_path / "file" / folder})
    assert (failed.returncode, len(failed.stderr.splitlines())) == (1, 1)
    assert f"Cannot write {tmp_path / 'file' / folder}" in failed.stderr


def test_a_full_standard_output_is_named_in_one_line(toy_space, tmp_path):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        command, settings = [*POLYSEME, "vector", "A mouse."], environment(space=toy_space, home=tmp_path)
        failed = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, env=settings)
    assert (failed.returncode, failed.stderr) == (1, "Error: No space left on device.\n")


def test_two_first_starts_at_once_leave_a_sound_cache(tmp_path):
    cache = cache_with_parser(tmp_path / "cache")

    def vector(**settings):
        done = run("vector", SHORE[0], "-w", "bank", "--json", home=tmp_path, **settings)
        assert done.returncode == 0, done.stderr
        return done.stdout

    with ThreadPoolExecutor() as starters:
        starts = [starters.submit(vector, cache=cache) for _ in range(2)]
    assert {starts[0].result(), starts[1].result(), vector(cache=cache)} == {vector()}
    assert not list(cache.rglob("*.draft"))


def test_kernels_run_where_they_cannot_be_kept(tmp_path):
    (tmp_path / "file").touch()
    code = "import numpy; from polyseme.core.arrays import strongest; print(strongest(numpy.eye(2), 1)[0].tolist())"
    settings = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "file" / "kernels")}
    assert subprocess.check_output([POLYSEME[0], "-c", code], env=settings, text=True) == "[[0], [1]]\n"


def test_a_model_from_another_space_serves_though_the_cache_cannot_be_written(polyseme, toy_space, home, tmp_path):
    cache = cache_with_parser(tmp_path / "cache")
    (cache / "retrained").touch()
    polyseme.train("elsewhere", BANKS, features="none")
    other = Polyseme(space=toy_space, home=home, cache=cache)
    assert [other.disambiguate(SHORE[0], model="elsewhere")[0].sense for _ in range(2)] == ["shore"] * 2
    polyseme.delete_model("elsewhere")
