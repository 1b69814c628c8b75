"""Compiling loops with Numba, and keeping the compiled code on disk where that can be done."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.core import caching

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use. Sums may be reordered, which lets them use SIMD."""
    options = numba.njit(nogil=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz", "nnan"})
    compiled: Any = options(function)
    compiled._cache = _Cache(function)  # type: ignore[no-untyped-call]
    return cast(Function, compiled)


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

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with suppress(OSError):
            return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        # Unlocked, two processes can give one file name to the code for two signatures.
        with suppress(OSError), FileLock(Path(self.cache_path, "kernels.lock")):
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]
