"""The one file format: named arrays in HDF5, under a JSON header.

h5py runs one call at a time, so it is used only to find offsets. Arrays are
then read through a memory map, which all processes share.
"""

import hashlib
import mmap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import h5py
import numpy as np
import orjson

from polyseme.core.arrays import Array
from polyseme.errors import StorageError
from polyseme.store.atomic import made_once

FORMAT_VERSION = 1
_CHUNK_BYTES = 1 << 22
_BEST_DEFLATE_RATIO = 1032

cached_files: set[Path] = set()
"""The derived and unpacked files that this process has used."""


@dataclass(frozen=True)
class Stored:
    """A file's header, the fingerprint of its contents, and its arrays, read-only."""

    header: dict[str, Any]
    fingerprint: str
    arrays: Mapping[str, Array]


class Slimming(NamedTuple):
    """A smaller form of a file's arrays, for its unpacked copy. `name` must change whenever the form does."""

    name: str
    apply: Callable[[Mapping[str, Array]], Mapping[str, Array]]


def write(
    path: Path,
    kind: str,
    header: Mapping[str, Any],
    arrays: Mapping[str, Array],
    *,
    compress: bool = False,
    fingerprinted: bool = True,
) -> str:
    """Write a file and return its fingerprint, which compression does not change."""
    fingerprint = _fingerprint(header, arrays if fingerprinted else {})
    _write(path, kind, header, arrays, fingerprint, compress)
    return fingerprint


def read(path: Path, kind: str, *, remedy: str, cache: Path | None = None, slim: Slimming | None = None) -> Stored:
    """Map a file. A compressed one is first unpacked, once, into `cache`, in the form that `slim` gives it."""
    with _opened(path, kind, remedy) as (handle, file, datasets):
        header, fingerprint = orjson.loads(file.attrs["header"]), str(file.attrs["fingerprint"])
        if all(dataset.chunks is None for dataset in datasets.values()):
            return Stored(header, fingerprint, _mapped(handle, datasets))
        if cache is None or not fingerprint.isalnum():
            raise ValueError("it is not as Polyseme wrote it")

        def unpack(draft: Path) -> None:
            with readable(path, remedy):
                arrays = {name: dataset[()] for name, dataset in datasets.items()}
            if _fingerprint(header, arrays) != fingerprint:
                raise ValueError("its contents do not match its fingerprint")
            _write(draft, kind, header, slim.apply(arrays) if slim else arrays, fingerprint, compress=False)

        name = f"{kind}-{slim.name}" if slim else kind
        unpacked = _cached(cache / "unpacked" / f"{name}-{fingerprint}.h5", unpack)
    return read(unpacked, kind, remedy="Delete it, and it will be unpacked again.")


def read_whole(path: Path, kind: str, fingerprint: str, names: Sequence[str], *, remedy: str) -> list[Array]:
    """Copies of some arrays that a `Slimming` left out, from the file itself, which must not have been replaced."""
    with _opened(path, kind, remedy) as (_, file, datasets):
        if file.attrs["fingerprint"] != fingerprint:
            raise StorageError("damaged_file", f"{path} was replaced while it was in use. Start again.")
        return [datasets[name][()] for name in names]


def fingerprint_of(path: Path, remedy: str) -> str:
    """A file's fingerprint, without unpacking it."""
    with readable(path, remedy), path.open("rb") as handle, h5py.File(handle, "r") as file:
        return str(file.attrs["fingerprint"])


def derived(path: Path, derive: Callable[[], Mapping[str, Array]]) -> Mapping[str, Array]:
    """Arrays that `derive` works out once, and that are then mapped from `path`.

    Nothing checks that they are fresh, so the name must change with whatever they depend on.
    """
    _cached(path, lambda draft: write(draft, "cache", {}, derive()))
    return read(path, "cache", remedy="Delete it, and it will be made again.").arrays


@contextmanager
def readable(path: Path, remedy: str) -> Iterator[None]:
    """Turn an error in reading or decoding a file into a StorageError that names it and the remedy."""
    try:
        yield
    except FileNotFoundError as error:
        raise StorageError("missing_file", f"{path} does not exist. {remedy}") from error
    except (OSError, KeyError, ValueError, TypeError, RuntimeError) as error:
        detail = f"{path} is damaged or cannot be read ({error}). {remedy}"
        raise StorageError("damaged_file", detail) from error


def packed(value: Sequence[Any] | Mapping[str, Any]) -> Array:
    """Strings, or any other JSON value, as an array that can be stored."""
    return np.frombuffer(orjson.dumps(value), np.uint8)


def unpacked(array: Array) -> Any:
    return orjson.loads(array.tobytes())


def _cached(path: Path, make: Callable[[Path], object]) -> Path:
    cached_files.add(path)
    return made_once(path, make)


def _header_json(header: Mapping[str, Any]) -> bytes:
    return orjson.dumps(header, option=orjson.OPT_SORT_KEYS)


def _fingerprint(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> str:
    digest = hashlib.sha256(_header_json(header))
    for _, array in sorted(arrays.items()):
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()[:16]


def _write(
    path: Path, kind: str, header: Mapping[str, Any], arrays: Mapping[str, Array], fingerprint: str, compress: bool
) -> None:
    # Python's own file raises OSError on a full disk, where HDF5's may only print.
    with path.open("wb+") as handle, h5py.File(handle, "w", alignment_interval=64) as file:
        for name, array in sorted(arrays.items()):
            file.create_dataset(name, data=np.ascontiguousarray(array), **(_compression(array) if compress else {}))
        file.attrs.update(
            kind=kind, format_version=FORMAT_VERSION, header=_header_json(header).decode(), fingerprint=fingerprint
        )


@contextmanager
def _opened(path: Path, kind: str, remedy: str) -> Iterator[tuple[BinaryIO, h5py.File, dict[str, h5py.Dataset]]]:
    with readable(path, remedy), path.open("rb") as handle, h5py.File(handle, "r") as file:
        _check_identity(file, path, kind)
        yield handle, file, {name: _own_dataset(file, name) for name in file}


def _compression(array: Array) -> dict[str, Any]:
    if not array.size:
        return {}
    rows = min(len(array), max(1, _CHUNK_BYTES * len(array) // array.nbytes))
    return {"chunks": (rows, *array.shape[1:]), "compression": "gzip", "compression_opts": 6, "shuffle": True}


def _check_identity(file: h5py.File, path: Path, kind: str) -> None:
    version = int(file.attrs["format_version"])
    if version > FORMAT_VERSION:
        detail = f"{path} has format {version}, and this release reads up to {FORMAT_VERSION}. Upgrade Polyseme."
        raise StorageError("newer_format", detail)
    if file.attrs["kind"] != kind:
        raise ValueError(f"it holds a {file.attrs['kind']}, not a {kind}")


def _own_dataset(file: h5py.File, name: str) -> h5py.Dataset:
    """Refuse what points outside the file, or declares more than the file could hold."""
    dataset = file[name] if isinstance(file.get(name, getlink=True), h5py.HardLink) else None
    if not isinstance(dataset, h5py.Dataset) or dataset.external or dataset.is_virtual:
        raise ValueError(f"{name} is not an array inside the file")
    if dataset.dtype.kind not in "iuf":
        raise ValueError(f"{name} does not hold numbers")
    if dataset.nbytes > dataset.id.get_storage_size() * (_BEST_DEFLATE_RATIO if dataset.chunks else 1):
        raise ValueError(f"{name} declares more values than it holds")
    return dataset


def _mapped(handle: BinaryIO, datasets: Mapping[str, h5py.Dataset]) -> dict[str, Array]:
    # Mapping the open handle, not the path, keeps offsets and bytes together if the file is replaced.
    memory = mmap.mmap(handle.fileno(), 0, access=mmap.ACCESS_READ)
    return {
        name: np.frombuffer(memory, data.dtype, data.size, data.id.get_offset() or 0).reshape(data.shape)
        for name, data in datasets.items()
    }
