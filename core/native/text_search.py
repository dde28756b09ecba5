"""Searches and sorts a string table: UTF-8 strings back to back, and where each starts."""

from itertools import pairwise

import numpy as np

from lanescope.core.native.bits import BLOCK, byte_at, bytes_between, trailing_zeros
from lanescope.core.native.compiler import I64, U8, Array, OutI64, OutU8, inlined, kernel

_UPPER_A, _UPPER_Z, _LOWER_A, _LOWER_Z = b"AZaz"
_KEY_BYTES = 7


def containing(
    text: Array, starts: Array, wanted: str, match_case: bool = False, whole: bool = False
) -> Array:
    """A 1 for each string that contains the text or, with `whole`, equals it."""
    if not match_case and any(not c.isascii() and c.lower() != c.upper() for c in wanted):
        wanted, blob, edges = wanted.casefold(), text.tobytes(), starts.tolist()
        spans = pairwise(edges)
        strings = (blob[low:high].decode(errors="replace").casefold() for low, high in spans)
        return np.array([wanted == each if whole else wanted in each for each in strings], np.uint8)
    needle = (wanted if match_case else wanted.lower()).encode(errors="replace")
    found = np.full(max(len(starts) - 1, 0), not needle, np.uint8)
    if needle and len(found):
        _mark_containing(text, starts, np.frombuffer(needle, np.uint8), not match_case, found)
    return found & (np.diff(starts) == len(needle)) if whole else found


def text_order(text: Array, starts: Array) -> Array:
    """The strings in alphabetical order, whatever their case. It sorts a few bytes at a time."""
    order = np.arange(len(starts) - 1)
    tied, groups, offset = order.copy(), np.zeros(len(order), np.int64), 0
    while len(tied):
        keys = np.empty(len(tied), np.int64)
        _sort_keys(text, starts, order[tied], offset, keys)
        moved = np.lexsort((keys, groups))
        order[tied], keys = order[tied][moved], keys[moved]
        groups = np.cumsum((np.diff(keys, prepend=-1) != 0) | (np.diff(groups, prepend=-1) != 0))
        goes_on = (np.bincount(groups)[groups] > 1) & (keys & 1 == 1)
        tied, groups, offset = tied[goes_on], groups[goes_on], offset + _KEY_BYTES
    return order


@inlined
def _folded(text: Array, at: int, folds: bool) -> int:
    byte = byte_at(text, at)
    return byte + 32 if folds and _UPPER_A <= byte <= _UPPER_Z else byte


@inlined
def _places_of(text: Array, at: int, byte: int, folds: bool) -> int:
    other = byte - 32 if folds and _LOWER_A <= byte <= _LOWER_Z else byte
    return bytes_between(text, at, byte, byte) | bytes_between(text, at, other, other)


@kernel
def _mark_containing(text: U8, starts: I64, needle: U8, folds: bool, found: OutU8) -> None:
    """Runs through all the text at once, stopping where the first and last byte both fit."""
    last, index = len(needle) - 1, 0
    for block in range(0, len(text) - last, BLOCK):
        if block + last + BLOCK <= len(text):
            candidates = _places_of(text, block, byte_at(needle, 0), folds)
            candidates &= _places_of(text, block + last, byte_at(needle, last), folds)
        else:
            candidates = (1 << len(text) - last - block) - 1
        while candidates:
            at, same = block + trailing_zeros(candidates), 0
            candidates &= candidates - 1
            while same <= last and _folded(text, at + same, folds) == byte_at(needle, same):
                same += 1
            if same > last:
                while index + 1 < len(found) and starts[index + 1] <= at:
                    index += 1
                found[index] |= at + last < starts[index + 1]


@kernel
def _sort_keys(text: U8, starts: I64, strings: I64, offset: int, keys: OutI64) -> None:
    """The lowest bit says whether the string goes on."""
    for k in range(len(strings)):
        at, end, key = starts[strings[k]] + offset, starts[strings[k] + 1], 0
        for byte in range(at, at + _KEY_BYTES):
            key = key << 8 | (_folded(text, byte, True) if byte < end else 0)
        keys[k] = key << 1 | (at + _KEY_BYTES < end)
