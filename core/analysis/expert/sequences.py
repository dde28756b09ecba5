"""Finds runs of consecutive names that something better could replace."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from lanescope.core.native.compiler import I32, Array, OutI32, kernel
from lanescope.core.tables.texts import Coded

# The symbol of a name that no pattern has, and the state that it leads to.
_OTHER = _DEAD = 0
_NO_RUN = -1


class Run(NamedTuple):
    """One way to spell out a pattern."""

    names: tuple[str, ...]
    replacement: Mapping[str, Any]


class Matches(NamedTuple):
    first: Array
    # Places in `Matcher.runs`.
    run: Array


class Matcher:
    """No pattern repeats a step, so each spells out to a few runs: a trie for each replacement."""

    def __init__(self, replacements: Sequence[Mapping[str, Any]], prefix: str = "") -> None:
        by_root = [
            (root, Run(tuple(prefix + name for name in names), replacement))
            for root, replacement in enumerate(replacements, _DEAD + 1)
            for pattern in replacement["patterns"]
            for names in _spelled_out(pattern)
        ]
        self.runs = [run for _, run in by_root]
        names = dict.fromkeys(name for run in self.runs for name in run.names)
        self._symbols = {name: symbol for symbol, name in enumerate(names, _OTHER + 1)}
        self._roots = range(_DEAD + 1, _DEAD + 1 + len(replacements))
        size = self._roots.stop + sum(len(run.names) for run in self.runs)
        self._next = np.full((size, len(names) + 1), _DEAD, np.int32)
        self._run_at = np.full(size, _NO_RUN, np.int32)
        unused = iter(range(self._roots.stop, size))
        for number, (state, run) in enumerate(by_root):
            for symbol in map(self._symbols.get, run.names):
                if self._next[state, symbol] == _DEAD:
                    self._next[state, symbol] = next(unused)
                state = int(self._next[state, symbol])
            self._run_at[state] = number

    def find(self, names: Coded, groups: Array) -> Matches:
        """For each replacement from left to right: the longest match, then on from its end.

        A match stays within one group of neighbours.
        """
        symbols, groups = self._symbols_of(names), groups.astype(np.int32)
        starts = np.flatnonzero(symbols != _OTHER).astype(np.int32)
        firsts, runs = np.empty((2, len(starts)), np.int32)
        trie, found = _Trie(self._next.ravel(), self._next.shape[1], self._run_at), []
        for root in self._roots:
            count = _scan(trie, root, symbols, groups, starts, firsts, runs)
            found.append(np.stack([firsts[:count], runs[:count]]))
        return Matches(*np.concatenate(found, axis=1))

    def _symbols_of(self, names: Coded) -> Array:
        is_used = names.used()
        lengths = [len(name.encode()) for name in self._symbols]
        codes = np.flatnonzero(is_used[:-1] & np.isin(np.diff(names.texts.starts), lengths))
        by_code = np.full(len(is_used), _OTHER, np.int32)
        by_code[codes] = [self._symbols.get(names.texts[code], _OTHER) for code in codes.tolist()]
        return by_code[names.codes]


def _spelled_out(pattern: str) -> Iterator[tuple[str, ...]]:
    steps = [step.strip("(?)").split("|") + [""] * step.endswith("?") for step in pattern.split()]
    return (tuple(filter(None, choice)) for choice in product(*steps))


class _Trie(NamedTuple):
    # By state, then symbol.
    next: OutI32
    symbol_count: int
    run_at: OutI32


@kernel
def _scan(
    trie: _Trie, root: int, symbols: I32, groups: I32, starts: I32, firsts: OutI32, runs: OutI32
) -> int:
    count = taken = 0
    for first in starts:
        if first < taken:
            continue
        state = root
        for at in range(first, len(symbols)):
            state = trie.next[state * trie.symbol_count + symbols[at]]
            if state == _DEAD or groups[at] != groups[first]:
                break
            if trie.run_at[state] != _NO_RUN:
                firsts[count], runs[count], taken = first, trie.run_at[state], at + 1
        count += taken > first
    return count
