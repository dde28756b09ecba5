"""The path of each row of a tree. All of them together may be far larger than the tree."""

from functools import cached_property

import numpy as np

from lanescope.core.native.compiler import I32, I64, U8, Array, OutI64, OutU8, kernel
from lanescope.core.native.interning import SLACK
from lanescope.core.tables.texts import NO_TEXT, Coded, Texts
from lanescope.core.tables.tree import ROOT

_SLASH = ord("/")


class Paths(Texts):
    """A row's number is its code. A path is spelled out only when it is asked for."""

    def __init__(self, parents: Array, names: Coded) -> None:
        codes, texts = names
        self._parents, self._names, self._firsts = parents, texts.text, texts.starts[codes]
        self._own = np.where(codes == NO_TEXT, 0, texts.starts[codes + 1] - self._firsts)
        self._lengths = self._own.copy()
        _add_ancestors(parents, self._lengths)
        self.starts = np.append(0, self._lengths.cumsum())

    @cached_property
    def text(self) -> Array:  # type: ignore[override]
        return self._spelled(np.arange(len(self))).text

    def decoded(self, codes: Array) -> list[str]:
        return self._spelled(codes).decoded(np.arange(len(codes)))

    def _spelled(self, rows: Array) -> Texts:
        starts = np.append(0, self._lengths[rows].cumsum())
        text = np.empty(starts[-1] + SLACK, np.uint8)
        rows = rows.astype(np.int32)
        _spell(self._parents, self._names, self._firsts, self._own, rows, starts, text)
        return Texts(text[:-SLACK], starts)


@kernel
def _add_ancestors(parents: I32, lengths: OutI64) -> None:
    for row in range(len(parents)):
        if parents[row] != ROOT:
            lengths[row] += lengths[parents[row]] + 1


@kernel
def _spell(
    parents: I32, names: U8, firsts: I64, lengths: I64, rows: I32, starts: I64, out: OutU8
) -> None:
    """From the end of each path."""
    for place in range(len(rows)):
        row, at = rows[place], starts[place + 1]
        while row != ROOT:
            at -= lengths[row]
            for offset in range(lengths[row]):
                out[np.uint64(at + offset)] = names[np.uint64(firsts[row] + offset)]
            row = parents[row]
            if row != ROOT:
                at -= 1
                out[at] = _SLASH
