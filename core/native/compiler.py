"""Marks the functions that numba compiles. numba itself is loaded only to compile.

A kernel's annotations are its one fixed signature. Kernels release the GIL and cannot allocate:
the caller owns every array.
"""

import importlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from pathlib import Path
from typing import Annotated, Any, ParamSpec, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from lanescope.core.native.calling import ArrayKind, caller

P = ParamSpec("P")
R = TypeVar("R")
Array = NDArray[Any]

_CORE = Path(__file__).parents[1]
_loaders: list[Callable[[], object]] = []
_listeners: list[Callable[[], None]] = []
_loading = threading.Lock()


def reads(dtype: DTypeLike, dimensions: int = 1) -> ArrayKind:
    """A contiguous array that a kernel only reads."""
    return ArrayKind(np.dtype(dtype), dimensions, is_written=False)


def writes(dtype: DTypeLike, dimensions: int = 1) -> ArrayKind:
    return ArrayKind(np.dtype(dtype), dimensions, is_written=True)


U8 = Annotated[Array, reads(np.uint8)]
I32 = Annotated[Array, reads(np.int32)]
I64 = Annotated[Array, reads(np.int64)]
F64 = Annotated[Array, reads(np.float64)]
OutU8 = Annotated[Array, writes(np.uint8)]
OutI32 = Annotated[Array, writes(np.int32)]
OutI64 = Annotated[Array, writes(np.int64)]
OutF64 = Annotated[Array, writes(np.float64)]


class _Deferred:
    """Stands for a function of numba's, which is made when a kernel that calls it is compiled."""

    def __init__(self, function: Callable[..., object] | str, is_inlined: bool = False) -> None:
        self._function, self._is_inlined = function, is_inlined

    @property
    def _numba_type_(self) -> Any:
        from lanescope.core.native.translating import callee_type

        return callee_type(self._function, self._is_inlined)


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """An entry point from Python, loaded from the cache or compiled on first use."""

    @cache
    def load() -> Callable[P, R]:
        from lanescope.core.native import machine_code

        with _loading:
            if not (code := machine_code.stored(function)):
                for notify in _listeners.copy():
                    notify()
                from lanescope.core.native.translating import translate

                machine_code.store(function, code := translate(function))
            return caller(function, machine_code.load(code))

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        return load()(*args, **kwargs)

    _loaders.append(load)
    call.load = load  # type: ignore[attr-defined]
    return call


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """A function that only kernels call."""
    return cast(Callable[P, R], _Deferred(function))


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """A helper for the innermost loops, where a call would cost more than the work."""
    return cast(Callable[P, R], _Deferred(function, is_inlined=True))


def intrinsic(name: str) -> Any:
    """One of `intrinsics`, for kernels to call."""
    return _Deferred(name)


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
    _listeners.append(notify)
    try:
        yield
    finally:
        _listeners.remove(notify)
