"""The lines of one source file, and which lines of a baseline they are."""

import codecs
from collections.abc import Iterable, Sequence
from pathlib import PureWindowsPath
from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import NO_TEXT, Coded, Texts

NONE = -1


class SourceFile(NamedTuple):
    """A row for each line that has text, figures or instructions, in order."""

    number: Array
    text: Coded
    # The row of `Lines` that has its figures, or NONE.
    figures: Array

    @classmethod
    def of(cls, content: bytes, measured: Array, figures: Array, linked: Array) -> "SourceFile":
        """`measured` holds the line number of each of `figures`."""
        texts = _split(content.removeprefix(codecs.BOM_UTF8))
        outside = np.unique(linked[(linked < 1) | (linked > len(texts))])
        others = np.concatenate([np.arange(1, len(texts) + 1), outside])
        others = others[~np.isin(others, measured)]
        numbers = np.concatenate([measured, others])
        order = np.argsort(numbers, kind="stable")
        numbers, figures = numbers[order], np.append(figures, np.full(len(others), NONE))[order]
        codes = np.where((numbers > 0) & (numbers <= len(texts)), numbers - 1, NO_TEXT)
        return cls(numbers, Coded(codes.astype(np.int32), texts), figures)

    @property
    def measured(self) -> Array:
        return np.flatnonzero(self.figures != NONE)

    def line(self, row: int) -> str | None:
        code = self.text.codes[row]
        return None if code == NO_TEXT else self.text.texts[code]


def _split(content: bytes) -> Texts:
    text = np.frombuffer(content, np.uint8)
    breaks = np.flatnonzero(text == ord("\n"))
    returns = breaks[(breaks > 0) & (text[breaks - 1] == ord("\r"))] - 1
    dropped = np.sort(np.concatenate([breaks, returns]))
    ends = np.append(breaks, np.full(int(content[-1:] not in (b"", b"\n")), len(text)))
    starts = np.append(0, ends - np.searchsorted(dropped, ends))
    return Texts(np.delete(text, dropped), starts)


def file_name(path: str) -> str:
    """Whichever way its slashes lean."""
    return PureWindowsPath(path).name or path


def matched_files(own: Sequence[str], baseline: Sequence[str]) -> dict[str, str]:
    """By path, else by a name that each side has only once."""
    same = set(own) & set(baseline)
    left, right = (
        _single((file_name(path), at) for at, path in enumerate(side) if path not in same)
        for side in (own, baseline)
    )
    named = {own[left[name]]: baseline[right[name]] for name in left.keys() & right.keys()}
    return {path: path for path in same} | named


def matched_lines(own: SourceFile, baseline: SourceFile) -> Array:
    """For each row the baseline's, or NONE. Rows without figures on either side may stay NONE.

    In equal files by number, else by a text that each file has only once, indentation aside.
    """
    ours, theirs = own.text.texts, baseline.text.texts
    if len(ours) and same_texts(ours, theirs):
        return matched_numbers(own.number, baseline.number)
    sides = own, baseline
    wanted = {(side.line(row) or "").strip() for side in sides for row in side.measured} - {""}
    left, right = (_single(_rows_with(side, wanted)) for side in sides)
    found = np.full(len(own.number), NONE)
    for text in left.keys() & right.keys():
        found[left[text]] = right[text]
    return found


def same_texts(one: Texts, other: Texts) -> bool:
    return np.array_equal(one.starts, other.starts) and np.array_equal(one.text, other.text)


def matched_numbers(own: Array, baseline: Array) -> Array:
    """For each number its place in the baseline, or NONE. Only the first of equal ones matches."""
    _, left, right = np.intersect1d(own, baseline, return_indices=True)
    found = np.full(len(own), NONE)
    found[left] = right
    return found


def _rows_with(file: SourceFile, wanted: set[str]) -> Iterable[tuple[str, int]]:
    texts = ((file.line(row) or "").strip() for row in range(len(file.number)))
    return ((text, row) for row, text in enumerate(texts) if text in wanted)


def _single(pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
    places: dict[str, int] = {}
    for key, place in pairs:
        places[key] = NONE if key in places else place
    return {key: place for key, place in places.items() if place != NONE}
