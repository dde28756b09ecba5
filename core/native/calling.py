"""How arguments reach machine code: as a row of 8-byte words.

A number is one word, an array its address and then its shape, and a named tuple its fields.
"""

import ctypes
import struct
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, get_args, get_type_hints

import numpy as np

_FORMATS = {int: "q", float: "d", bool: "?7x"}
# Arguments and results, then whether it failed. ctypes releases the GIL for the call.
_Entry = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_char_p, ctypes.c_void_p)


@dataclass(frozen=True)
class ArrayKind:
    dtype: np.dtype
    dimensions: int
    is_written: bool


@dataclass(frozen=True)
class Group:
    """A named tuple, or a function's parameters."""

    owner: Any
    members: tuple["Kind", ...]


Kind = type | ArrayKind | Group


def group_of(owner: Any) -> Group:
    hints = get_type_hints(owner, include_extras=True)
    return Group(owner, tuple(_kind_of(hint) for name, hint in hints.items() if name != "return"))


def _kind_of(annotation: Any) -> Kind:
    if annotation in _FORMATS:
        return annotation
    return group_of(annotation) if hasattr(annotation, "_fields") else get_args(annotation)[1]


def results_of(function: Callable[..., object]) -> tuple[type, ...]:
    """A kernel returns nothing, a number or a tuple of several."""
    returned = function.__annotations__["return"]
    return () if returned is None else get_args(returned) or (returned,)


def _formats(kinds: Iterable[Kind]) -> Iterator[str]:
    for kind in kinds:
        if isinstance(kind, Group):
            yield from _formats(kind.members)
        else:
            yield "P" + "q" * kind.dimensions if isinstance(kind, ArrayKind) else _FORMATS[kind]


def _add_words(group: Group, values: Iterable[Any], words: list[object]) -> None:
    for kind, value in zip(group.members, values, strict=True):
        if isinstance(kind, ArrayKind):
            flags = value.flags
            is_usable = flags.c_contiguous and (flags.writeable or not kind.is_written)
            if not is_usable or value.dtype != kind.dtype or value.ndim != kind.dimensions:
                raise TypeError(f"{group.owner.__name__} takes a contiguous {kind}")
            words += value.ctypes.data, *value.shape
        elif isinstance(kind, Group):
            _add_words(kind, value, words)
        else:
            words.append(kind(value))


def caller(function: Callable[..., object], address: int) -> Callable[..., Any]:
    """Calls the compiled form of `function`, which is at `address`."""
    entry, parameters, results = _Entry(address), group_of(function), results_of(function)
    pack = struct.Struct("".join(_formats(parameters.members))).pack
    unpack = struct.Struct("".join(_formats(results))).unpack
    room = ctypes.c_int64 * len(results)

    def call(*arguments: object) -> Any:
        words: list[object] = []
        _add_words(parameters, arguments, words)
        if entry(pack(*words), returned := room()):
            raise IndexError(f"{function.__name__} went out of bounds")
        values = unpack(returned)
        return values[0] if len(values) == 1 else values or None

    return call
