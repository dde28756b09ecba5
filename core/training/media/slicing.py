"""The part of a tensor that a table shows, written as in `[0, 2:8, :]`. Nothing is evaluated."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate
from lanescope.core.training.not_finite import not_finite_column

_INTEGER = re.compile(r"[+-]?\d{1,30}")
# What a Chinese keyboard types.
_PUNCTUATION = str.maketrans("，：【】［］", ",:[][]")


class SliceError(ValueError):
    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code)
        self.code, self.details = code, details

    def text(self, translate: Translate) -> str:
        return translate(f"tensors.invalid.{self.code}", **self.details)


class Part(NamedTuple):
    # Always of two dimensions, and no copy.
    values: NDArray[Any]
    # The tensor's own indices, or None where no dimension runs that way.
    rows: range | None
    columns: range | None


def default_slice(shape: Sequence[int]) -> str:
    return "[" + ", ".join(["0"] * (len(shape) - 2) + [":"] * min(len(shape), 2)) + "]"


def part_of(values: NDArray[Any], text: str) -> Part:
    """Raises SliceError."""
    entries = _parse(text)
    if len(entries) != values.ndim:
        raise SliceError("count", count=values.ndim)
    spans = []
    for dimension, (entry, size) in enumerate(zip(entries, values.shape, strict=True)):
        if isinstance(entry, slice):
            spans.append(range(size)[entry])
        elif not -size <= entry < size:
            raise SliceError("range", index=entry, dimension=dimension, size=size)
    if len(spans) > 2:
        raise SliceError("slices")
    rows, columns = (*spans, None, None)[:2]
    shape = [1 if span is None else len(span) for span in (rows, columns)]
    return Part(values[(*entries, ...)].reshape(shape), rows, columns)


def part_table(part: Part, dtype: str) -> Table:
    """A row for each value, with the tensor's own indices."""
    width = part.values.shape[1]

    def indices(span: range | None, places: NDArray[Any]) -> NDArray[Any]:
        if not span:
            return np.full(len(places), MISSING)
        return span[0] + places * (span.step if len(span) > 1 else 0)

    def values(rows: NDArray[Any]) -> NDArray[Any]:
        found = part.values[np.divmod(rows, width)]
        # MindSpore logs whole numbers as floats.
        is_whole = "int" in dtype and found.dtype.kind == "f" and (abs(found) < 2.0**63).all()
        return found.astype(np.int64) if is_whole else found

    columns = (
        Column("row", Unit.ID, lambda rows: indices(part.rows, rows // width)),
        Column("column", Unit.ID, lambda rows: indices(part.columns, rows % width)),
        Column("value", Unit.REAL, values),
        not_finite_column(values),
    )
    return Table(columns, part.values.size)


def _parse(text: str) -> list[int | slice]:
    text = text.translate(_PUNCTUATION).strip()
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1].strip()
    return [_entry(each.strip()) for each in text.split(",")] if text else []


def _entry(text: str) -> int | slice:
    if _INTEGER.fullmatch(text):
        return int(text)
    parts = [part.strip() for part in text.split(":")]
    if len(parts) not in (2, 3) or not all(_INTEGER.fullmatch(part) for part in parts if part):
        raise SliceError("entry", entry=text[:20])
    entry = slice(*(int(part) if part else None for part in parts))
    if entry.step == 0:
        raise SliceError("step")
    return entry
