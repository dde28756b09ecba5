"""A kernel's inputs or outputs, from the profiler's texts for their shapes, types and formats."""

import re
from itertools import zip_longest
from math import prod
from typing import NamedTuple

_BITS = {
    name: bits
    for bits, names in {
        4: "INT4 FLOAT4_E2M1 FLOAT4_E1M2",
        8: "BOOL INT8 UINT8 QINT8 QUINT8 HIFLOAT8 FLOAT8_E4M3FN FLOAT8_E5M2 FLOAT8_E8M0",
        16: "FLOAT16 BF16 INT16 UINT16 QINT16 QUINT16",
        32: "FLOAT INT32 UINT32 QINT32 COMPLEX32",
        64: "DOUBLE INT64 UINT64 COMPLEX64",
        128: "COMPLEX128",
    }.items()
    for name in names.split()
}
_SPELLINGS = {"BFLOAT16": "BF16", "FLOAT32": "FLOAT", "FLOAT64": "DOUBLE"}
_SHAPE = re.compile(r"[0-9]{1,15}(,[0-9]{1,15}){0,15}")
# No memory holds more, and sums of such sizes stay within 64 bits.
_MOST_ELEMENTS = 1 << 40


class Tensor(NamedTuple):
    # Empty for a scalar or an absent tensor: the profiler writes both alike.
    shape: tuple[int, ...]
    # CANN's names, without `DT_` and `FORMAT_`.
    type: str
    format: str

    @property
    def elements(self) -> int:
        return prod(self.shape) if self.shape else 0

    @property
    def bits(self) -> int:
        """Of one element."""
        return _BITS.get(self.type, 0)


Tensors = tuple[Tensor, ...]


def parse_tensors(shapes: str | None, types: str | None, formats: str | None) -> Tensors | None:
    """None if a size is unknown, as with a dynamic dimension, a cut list or a new data type."""
    entries = _entries(shapes), _entries(types), _entries(formats)
    if entries[0] and len(entries[0]) < len(entries[1]) and entries[0][-1]:
        return None
    tensors = []
    for shape, data_type, layout in zip_longest(*entries, fillvalue=""):
        if shape and not _SHAPE.fullmatch(shape):
            return None
        name = data_type.removeprefix("DT_")
        tensor = Tensor(
            tuple(map(int, shape.split(","))) if shape else (),
            _SPELLINGS.get(name, name),
            layout.removeprefix("FORMAT_"),
        )
        if tensor.elements and not (tensor.bits and tensor.elements <= _MOST_ELEMENTS):
            return None
        tensors.append(tensor)
    return tuple(tensors)


def size_of(tensors: Tensors) -> int:
    """In bytes."""
    return sum((tensor.elements * tensor.bits + 7) // 8 for tensor in tensors)


def _entries(text: str | None) -> list[str]:
    text = (text or "").replace(" ", "").strip('"').upper()
    return [] if text in ("", "N/A", "NULL") else text.split(";")
