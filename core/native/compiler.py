"""Compiles kernels with numba, and keeps the result on disk.

A kernel's annotations are its one fixed signature. Kernels release the GIL and cannot allocate:
the caller owns every array.
"""

import hashlib
import importlib
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from pathlib import Path
from typing import Annotated, Any, ParamSpec, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from numba.core import caching, event
from numpy.typing import DTypeLike, NDArray

P = ParamSpec("P")
R = TypeVar("R")
Array = NDArray[Any]

CHECKED = bool(numba.config.BOUNDSCHECK)
_CORE = Path(__file__).parents[1]
_CORE_IMPORT = re.compile(rb"^from lanescope\.core\.([\w.]+) import", re.MULTILINE)
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}
_loaders: list[Callable[[], object]] = []
_loading = threading.Lock()


def reads(dtype: DTypeLike, dimensions: int = 1) -> Any:
    """The numba type of a contiguous array that a kernel only reads."""
    return writes(dtype, dimensions).copy(readonly=True)


def writes(dtype: DTypeLike, dimensions: int = 1) -> Any:
    return numba.typeof(np.empty((2,) * dimensions, dtype))


U8 = Annotated[Array, reads(np.uint8)]
I32 = Annotated[Array, reads(np.int32)]
I64 = Annotated[Array, reads(np.int64)]
F64 = Annotated[Array, reads(np.float64)]
OutU8 = Annotated[Array, writes(np.uint8)]
OutI32 = Annotated[Array, writes(np.int32)]
OutI64 = Annotated[Array, writes(np.int64)]


def _numba_type(annotation: Any) -> Any:
    scalars = {int: numba.int64, float: numba.float64, bool: numba.boolean}
    if annotation in scalars:
        return scalars[annotation]
    if hasattr(annotation, "_fields"):
        return numba.types.BaseTuple.from_types(_parameter_types(annotation), annotation)
    return get_args(annotation)[1]


def _parameter_types(owner: Any) -> tuple[Any, ...]:
    hints = get_type_hints(owner, include_extras=True)
    return tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """An entry point from Python, loaded from the cache or compiled on first use."""

    @cache
    def load() -> Callable[P, R]:
        with _loading:
            return numba.njit(_parameter_types(function), cache=True, **_OPTIONS)(function)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        return load()(*args, **kwargs)

    _loaders.append(load)
    call.load = load  # type: ignore[attr-defined]
    return call


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """A function that only kernels call."""
    return cast(Callable[P, R], numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """A helper for the innermost loops, where a call would cost more than the work."""
    decorate = numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(Callable[P, R], decorate(function))


def preload(*kernels: Callable[..., object]) -> None:
    """Loads kernels now, so that their first call does not wait."""
    for each in kernels:
        each.load()  # type: ignore[attr-defined]


def compile_all() -> None:
    for path in sorted(_CORE.rglob("*.py")):
        if b"\n@kernel" in path.read_bytes():
            parts = path.relative_to(_CORE).with_suffix("").parts
            importlib.import_module(".".join(("lanescope.core", *parts)))
    for load in _loaders:
        load()


@contextmanager
def on_compile(notify: Callable[[], None]) -> Iterator[None]:
    """Calls `notify` when a kernel is not in the cache, since compiling takes seconds."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            notify()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield


@cache
def _source_stamp(path: Path) -> bytes:
    """Covers a module and all that it imports from core: numba inlines helpers and constants."""
    source = path.read_bytes()
    digest = hashlib.sha256(source)
    for module in _CORE_IMPORT.findall(source):
        imported = _CORE.joinpath(*module.decode().split(".")).with_suffix(".py")
        if imported.is_file():
            digest.update(_source_stamp(imported))
    return digest.digest()


class _Locator:
    _py_file: str
    _cache_path: str

    def get_source_stamp(self) -> bytes:
        return _source_stamp(Path(self._py_file))

    def get_cache_path(self) -> str:
        # numba's cache key ignores bounds checking.
        return str(Path(self._cache_path, "checked" if CHECKED else "kernels"))

    @classmethod
    def from_function(cls, function: Callable[..., object], path: str) -> object:
        if function.__module__.startswith("lanescope."):
            return super().from_function(function, path)  # type: ignore[misc]
        return None


class _BesideSource(_Locator, caching.InTreeCacheLocator):  # type: ignore[misc]
    pass


class _InUserCache(_Locator, caching.UserWideCacheLocator):  # type: ignore[misc]
    pass


caching.CacheImpl._locator_classes[:0] = [_BesideSource, _InUserCache]
