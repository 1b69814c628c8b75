"""Compiling loops with Numba, and keeping the compiled code on disk where that can be done."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from filelock import FileLock
from numba.core import caching
from numba.core.runtime.nrt import rtsys
from numba.cpython import hashing  # noqa: F401 (it defines symbols that stored code may refer to)

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use. Sums may be reordered, which lets them use SIMD."""
    options = numba.njit(nogil=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz", "nnan"})
    compiled: Any = options(function)
    compiled._cache = _Cache(function)
    return cast(Function, compiled)


@cache
def _digest(file: str) -> str:
    return hashlib.sha256(Path(file).read_bytes()).hexdigest()


def _names(code: CodeType) -> Iterator[str]:
    """The globals and attributes that some code reads, in its comprehensions too."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _compiled_in(function: Any, seen: set[Any]) -> Iterator[str]:
    """What Numba copies into a kernel's machine code: its source, its constants, and the kernels that it calls."""
    seen.add(function)
    yield _digest(inspect.getfile(function))
    names, own = list(_names(function.__code__)), function.__globals__
    scopes = [own, *(vars(own[name]) for name in names if isinstance(own.get(name), ModuleType))]
    for value in (scope[name] for scope in scopes for name in names if name in scope):
        if numba.extending.is_jitted(value) and value.py_func not in seen:
            yield from _compiled_in(value.py_func, seen)
        elif isinstance(value, int | float | str | tuple | np.generic | np.ndarray):
            yield repr(value.tolist() if isinstance(value, np.ndarray) else value)


class _Unchecked:
    """Numba passes over a folder that it cannot write to, and fails if no other is left."""

    def ensure_cache_path(self) -> None:
        pass


class _Chosen(_Unchecked, caching.UserProvidedCacheLocator):
    pass


class _LastResort(_Unchecked, caching.UserWideCacheLocator):
    pass


class _Locators(caching.CompileResultCacheImpl):
    _locator_classes = [_Chosen, caching.InTreeCacheLocator, _LastResort]  # noqa: RUF012


class _Cache(caching.FunctionCache):
    """A full or read-only disk costs a compilation, and nothing more."""

    _impl_class = _Locators

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        # Read now: by the first call, an upgrade may have replaced the files under a running process.
        self._options_digest = _digest(__file__)
        _digest(inspect.getfile(function))  # Remembered for `_compiled_in`.

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        """Numba itself watches only the kernel's own file."""
        parts = "\n".join([self._options_digest, *_compiled_in(self._py_func, set())])
        key = super()._index_key(sig, codegen)  # type: ignore[no-untyped-call]
        return *key, hashlib.sha256(parts.encode()).hexdigest()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Numba would first import all that it can compile, which is slow. Stored code needs only its runtime."""
        rtsys.initialize(target_context)
        with suppress(OSError):
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        # Unlocked, two processes can give one file name to the code for two signatures.
        with suppress(OSError), FileLock(Path(self.cache_path, "kernels.lock")):
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]
