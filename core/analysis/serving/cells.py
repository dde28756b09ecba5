"""Gathers the cells of a column, which SQLite does not type, and types it by its values."""

import re
from collections.abc import Sequence
from types import NoneType
from typing import Any

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.native.interning import Pool
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import NO_TEXT, Coded, Texts

# As a number would be printed: "007" is a name.
_NUMBER = re.compile(rb"-?(?:0|[1-9]\d{0,17})(\.\d+)?([eE][-+]?\d{1,2})?")
_EXACT_AS_REAL = 2**53
_BLOCK = 1 << 14


class Cells:
    """Each block is int64, float64, or int32 for codes of text."""

    def __init__(self) -> None:
        self._blocks: list[Array] = []
        self._pool = Pool()

    @property
    def text_bytes(self) -> int:
        return len(self._pool.text)

    def add(self, cells: Sequence[Any]) -> None:
        """Text is given as bytes."""
        numbers = _numbers(cells)
        self._blocks.append(self._codes(cells) if numbers is None else numbers)

    def typed(self) -> Array | Coded:
        """Numbers if all values are, be they stored as text; else text."""
        of_code = self._numbers_by_code()
        if of_code is not None:
            blocks = [of_code[each] if each.dtype == np.int32 else each for each in self._blocks]
            if (numbers := _joined(blocks)) is not None:
                return numbers
        codes = [each if each.dtype == np.int32 else self._as_codes(each) for each in self._blocks]
        return Coded(np.concatenate(codes), Texts.pooled(self._pool))

    def _codes(self, cells: Sequence[Any]) -> Array:
        texts = [cell if type(cell) is bytes else _printed(cell) for cell in cells]
        codes = self._pool.add_all(texts)
        if None in cells:
            codes[[cell is None for cell in cells]] = NO_TEXT
        return codes

    def _as_codes(self, numbers: Array) -> Array:
        cells = numbers.astype(object)
        cells[np.isnan(numbers) | (numbers == MISSING)] = None
        return self._codes(cells.tolist())

    def _numbers_by_code(self) -> Array | None:
        """Empty text is no value."""
        blocks = []
        for low in range(0, len(self._pool), _BLOCK):
            cells: list[float | None] = []
            for text in map(self._pool.get, range(low, min(low + _BLOCK, len(self._pool)))):
                found = _NUMBER.fullmatch(text)
                if text and not found:
                    return None
                cells.append((float if found.lastindex else int)(text) if found else None)
            if (numbers := _numbers(cells)) is None:
                return None
            blocks.append(numbers)
        return _joined([*blocks, np.array([MISSING])])


def _printed(number: float | None) -> bytes:
    return b"" if number is None else repr(number).removesuffix(".0").encode()


def _numbers(cells: Sequence[Any]) -> Array | None:
    """None unless one type holds them all exactly."""
    kinds = set(map(type, cells))
    if kinds <= {int}:
        return np.array(cells, np.int64)
    if kinds <= {int, NoneType}:
        return np.array([MISSING if cell is None else cell for cell in cells], np.int64)
    if bytes in kinds or (
        int in kinds and any(type(cell) is int and abs(cell) > _EXACT_AS_REAL for cell in cells)
    ):
        return None
    return np.array(cells, np.float64)


def _joined(blocks: list[Array]) -> Array | None:
    """None unless one type holds them all exactly."""
    whole = [each for each in blocks if each.dtype == np.int64]
    if len(whole) == len(blocks):
        return np.concatenate([np.empty(0, np.int64), *whole])
    if any((np.abs(each[each != MISSING]) > _EXACT_AS_REAL).any() for each in whole):
        return None
    return np.concatenate(list(map(as_reals, blocks)))


def as_reals(numbers: Array) -> Array:
    return numbers if numbers.dtype.kind == "f" else np.where(numbers == MISSING, np.nan, numbers)
