import hashlib
import socket
from functools import partial

import pytest

from polyseme import PolysemeError
from polyseme.store import default_parser
from polyseme.store.downloads import DownloadError, download


def test_a_download_is_checked(site, tmp_path):
    (tmp_path / "file").write_bytes(b"contents")
    fetch = partial(download, destination=tmp_path / "copy", title="it")
    fetch(f"{site}/file", sha256=hashlib.sha256(b"contents").hexdigest())
    assert (tmp_path / "copy").read_bytes() == b"contents"
    with pytest.raises(DownloadError, match="wrong checksum"):
        fetch(f"{site}/file", sha256="0")
    with pytest.raises(DownloadError, match="answered 404"):
        fetch(f"{site}/other", sha256="0")


def test_with_no_network_the_message_says_what_to_supply(tmp_path, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr(default_parser, "conda_forge", lambda _: f"http://127.0.0.1:{deaf.getsockname()[1]}/")
        monkeypatch.setattr(default_parser, "find_spec", lambda _: None)
        with pytest.raises(PolysemeError, match=r"en_core_web_sm-3\.8\.0 is not installed.*polyseme download"):
            default_parser.default_parser(tmp_path)
    assert not (tmp_path / default_parser.RELEASE).exists()


def test_an_installed_parser_is_used(tmp_path, monkeypatch):
    installed = tmp_path / default_parser.NAME / default_parser.RELEASE
    installed.mkdir(parents=True)
    installed.with_name("__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert default_parser.default_parser(tmp_path / "cache") == installed
