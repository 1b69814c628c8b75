"""Finding WordNet 3.0 and SemCor: an installed copy of NLTK's data, or else a download."""

import hashlib
import os
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from polyseme.core.progress import progress_bars
from polyseme.errors import UnavailableError
from polyseme.store.atomic import made_once
from polyseme.store.downloads import DownloadError, conda_forge, download

WORDNET_FILES = (
    "lexnames",
    "index.sense",
    *(name for pos in ("noun", "verb", "adj", "adv") for name in (f"data.{pos}", f"index.{pos}", f"{pos}.exc")),
)
"""Those that NLTK's reader opens, and the index of senses."""

# The bundled model numbers senses as this one index does.
_INDEX_SHA256 = "68b3a468cddfd8e92134b9b0624339a02a1b837159243c297c5f138a3d618392"
_NLTK_ZIP = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip"
_NLTK_ZIP_SHA256 = "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59"
_ALL_NLTK_DATA = "linux-64/nltk_data-2022.05.27-ha770c72_0.tar.bz2"
_ALL_NLTK_DATA_SHA256 = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"


def wordnet_files(cache: Path) -> dict[str, bytes]:
    """The contents of WordNet's database files, by name."""
    for corpora in _installed_corpora():
        for copy in (corpora / "wordnet", corpora / "wordnet.zip"):
            if files := _read_wordnet(copy):
                return files
    failures = []
    with TemporaryDirectory() as scratch:
        for fetch in (_from_nltk, _from_conda_forge):
            try:
                if files := _read_wordnet(fetch(Path(scratch))):
                    return files
            except DownloadError as error:
                failures.append(str(error))
    raise UnavailableError(
        "missing_wordnet",
        f"WordNet 3.0 is not installed and could not be downloaded ({'; '.join(failures)}). Point NLTK_DATA at "
        "a folder that holds corpora/wordnet.zip, or run `polyseme download` on a machine with a network "
        f"and copy its cache folder to {cache}.",
    )


def semcor_files(cache: Path) -> list[Path]:
    """SemCor's documents. Only training the encoders needs them."""
    for corpora in _installed_corpora():
        if files := sorted(corpora.glob("semcor/*/tagfiles/*.xml"), key=lambda file: file.name):
            return files
    try:
        folder = made_once(cache / "semcor", lambda draft: _extract(draft, lambda path: "semcor" in path.parts))
    except DownloadError as error:
        detail = f"SemCor could not be downloaded ({error}). Point NLTK_DATA at a folder that holds corpora/semcor."
        raise UnavailableError("missing_semcor", detail) from error
    return sorted(folder.glob("br-*.xml"))


def _installed_corpora() -> Iterator[Path]:
    """Where NLTK itself would look."""
    yield from (Path(folder, "corpora") for folder in os.environ.get("NLTK_DATA", "").split(os.pathsep) if folder)
    for root in (Path.home(), sys.prefix, "/usr", "/usr/local"):
        yield from (Path(root, middle, "nltk_data", "corpora") for middle in ("", "share", "lib"))


def _read_wordnet(copy: Path) -> dict[str, bytes] | None:
    with suppress(OSError, KeyError, zipfile.BadZipFile):
        folder = zipfile.Path(copy, "wordnet/") if copy.suffix == ".zip" else copy
        files = {name: (folder / name).read_bytes() for name in WORDNET_FILES}
        if hashlib.sha256(files["index.sense"]).hexdigest() == _INDEX_SHA256:
            return files
    return None


def _from_nltk(scratch: Path) -> Path:
    download(_NLTK_ZIP, scratch / "wordnet.zip", sha256=_NLTK_ZIP_SHA256, title="WordNet")
    return scratch / "wordnet.zip"


def _from_conda_forge(scratch: Path) -> Path:
    def wanted(path: PurePosixPath) -> bool:
        return path.parent.name == "wordnet" and path.name in WORDNET_FILES

    _extract(scratch / "wordnet", wanted, len(WORDNET_FILES))
    return scratch / "wordnet"


def _extract(folder: Path, wanted: Callable[[PurePosixPath], bool], count: int | None = None) -> None:
    """Take some files, by their last name alone, from the package of all NLTK's data."""
    folder.mkdir()
    archive = folder / "nltk_data.tar.bz2"
    download(conda_forge(_ALL_NLTK_DATA), archive, sha256=_ALL_NLTK_DATA_SHA256, title="NLTK's data (500 MB)")
    with (
        progress_bars() as bars,
        bars.open(archive, "rb", description="Unpacking") as packed,
        tarfile.open(fileobj=packed, mode="r:bz2") as members,
    ):
        found = (member for member in members if member.isfile() and wanted(PurePosixPath(member.name)))
        for member in islice(found, count):
            if contents := members.extractfile(member):
                (folder / PurePosixPath(member.name).name).write_bytes(contents.read())
    archive.unlink()
