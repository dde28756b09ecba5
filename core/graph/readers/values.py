"""How names, values and tensors of any format are written."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile
from math import prod
from typing import Any

import numpy as np

from lanescope.core.graph.model import Facts, Tensor
from lanescope.core.graph.wording import tensor_text

_SHORT, MOST_SHOWN = 24, 256
# A shape with more is damaged, and its count of elements could have millions of digits.
MOST_DIMENSIONS = 64
_NUMBERS = {"bool", "float16", "float32", "float64", "complex64", "complex128"}
_NUMBERS |= {f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}


def text(data: bytes) -> str:
    return data.decode(errors="replace")


def path_of(name: bytes) -> str:
    """Without empty segments."""
    path = name.decode(errors="replace").strip("/")
    return "/".join(filter(None, path.split("/"))) if "//" in path else path


def within(prefix: str, path: str) -> str:
    """Exporters repeat the scopes around a subgraph in the names of its nodes."""
    if not prefix:
        return path
    *scopes, last = path.split("/")
    return prefix + "/".join([*dropwhile(prefix.split("/").__contains__, scopes), last])


def unnamed(kind: str, index: int) -> str:
    """The name of an operator that has none. It counts from 1, as the table does."""
    return f"{kind.replace('/', '_')}_{index + 1}"


def given(**facts: Any) -> Facts:
    """Those that have a value."""
    return [(key, written(value)) for key, value in facts.items() if value]


def written(value: Any) -> str:
    if isinstance(value, list | tuple):
        inner = ", ".join(map(written, value))
        return f"[{inner}]" if isinstance(value, list) else f"({inner})"
    if isinstance(value, dict):
        pairs = (f"{written(key)}: {written(each)}" for key, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    return text(value) if isinstance(value, bytes) else str(value)


def singles(numbers: Iterable[float]) -> list[Any]:
    """As float32, which is written 0.9 and not 0.8999999761581421."""
    return list(map(np.float32, numbers))


def sizes(dims: Iterable[int]) -> tuple[int | str, ...] | None:
    """Where -1 is an unknown size, and -2 an unknown count of sizes."""
    found = tuple(dims)
    if -2 in found or len(found) > MOST_DIMENSIONS:
        return None
    return tuple("?" if size < 0 else size for size in found)


def shape_text(shape: Sequence[int | str] | None) -> str:
    return "?" if shape is None else "×".join(map(str, shape)) or "()"


class Stored:
    """A tensor's message. Its elements are in `raw_data`, or listed in another `*_data`."""

    def __init__(self, message: Any, dtype: str, shape: tuple[int | str, ...] | None) -> None:
        self.tensor, self._raw = Tensor(dtype, shape), message.raw_data
        lists = (each for field, each in message.ListFields() if field.name.endswith("_data"))
        self.listed = [] if self._raw else list(next(lists, ()))

    def __str__(self) -> str:
        """Only the type and shape, if it is large."""
        dtype, shape = self.tensor
        dims = [size for size in shape or () if isinstance(size, int)]
        count = prod(dims)
        if shape is None or len(dims) < len(shape) or count > MOST_SHOWN or not dtype:
            return tensor_text(self.tensor)
        elements = self._elements()
        if len(elements) != count or (not count and len(dims) > 1) or len(dims) > _SHORT:
            return tensor_text(self.tensor)
        for size in reversed(dims[1:]):
            elements = [elements[low : low + size] for low in range(0, len(elements), size)]
        return written(elements if dims else elements[0])

    def shown(self) -> Facts:
        """As an attribute, if it has elements to show."""
        value = str(self)
        return [] if value == tensor_text(self.tensor) else [("value", value)]

    def _elements(self) -> list[Any]:
        dtype, raw, listed = self.tensor.dtype, self._raw, self.listed
        if dtype in ("float16", "bfloat16") and listed and isinstance(listed[0], int):
            raw = np.array(listed).astype("<u2").tobytes()
        if dtype == "bfloat16" and raw and len(raw) % 2 == 0:
            dtype, raw = "float32", (np.frombuffer(raw, "<u2").astype("<u4") << 16).tobytes()
        if dtype not in _NUMBERS:
            return listed if dtype == "string" else []
        if raw and len(raw) % np.dtype(dtype).itemsize == 0:
            return list(np.frombuffer(raw, dtype))
        if dtype in ("float16", "float32") and all(isinstance(each, float) for each in listed):
            with np.errstate(over="ignore"):
                return singles(listed)
        return list(map(bool, listed)) if dtype == "bool" else listed


def short(value: Any) -> str:
    """One line, to label a constant."""
    whole = " ".join(written(value).split()) or '""'
    if len(whole) <= _SHORT:
        return whole
    if isinstance(value, Stored) and value.tensor.shape:
        return tensor_text(value.tensor)
    return f"{whole[: _SHORT - 1]}…"
