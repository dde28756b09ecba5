"""Searching, and a stable sort that works in memory that the caller provides."""

from typing import NamedTuple

from lanescope.core.native.compiler import Array, OutI32, OutI64, helper, inlined

_RUN = 16


class Sortable(NamedTuple):
    """Keys, the items that move with them, and room for merging."""

    keys: OutI64
    items: OutI32
    spare_keys: OutI64
    spare_items: OutI32


@inlined
def first_above(values: Array, low: int, high: int, limit: int) -> int:
    """The first index of a sorted range whose value exceeds `limit`, else `high`."""
    while low < high:
        middle = (low + high) >> 1
        if values[middle] <= limit:
            low = middle + 1
        else:
            high = middle
    return low


@inlined
def gallop_above(values: Array, low: int, high: int, limit: int) -> int:
    """Like `first_above`, and faster where the answer is near `low`."""
    step = 1
    while low + step < high and values[low + step] <= limit:
        low += step
        step *= 2
    return first_above(values, low, min(low + step, high), limit)


@inlined
def _insertion_sort(keys: Array, items: Array, low: int, high: int) -> None:
    for unsorted in range(low + 1, high):
        key, item, at = keys[unsorted], items[unsorted], unsorted
        while at > low and keys[at - 1] > key:
            keys[at], items[at] = keys[at - 1], items[at - 1]
            at -= 1
        keys[at], items[at] = key, item


@inlined
def _merge(data: Sortable, low: int, middle: int, high: int) -> None:
    keys, items, spare_keys, spare_items = data
    out = first_above(keys, low, middle, keys[middle])
    waiting = middle - out
    for k in range(waiting):
        spare_keys[k], spare_items[k] = keys[out + k], items[out + k]
    left, right = 0, middle
    while left < waiting and right < high:
        left_key, right_key = spare_keys[left], keys[right]
        left_item, right_item = spare_items[left], items[right]
        take_right = right_key < left_key
        keys[out] = min(left_key, right_key)
        items[out] = right_item if take_right else left_item
        right += take_right
        left += 1 - take_right
        out += 1
    for k in range(waiting - left):
        keys[out + k], items[out + k] = spare_keys[left + k], spare_items[left + k]


@helper
def sort_range(data: Sortable, low: int, high: int) -> None:
    """A merge sort: nearly free on sorted input, and sequential enough for arrays on disk."""
    for start in range(low, high, _RUN):
        _insertion_sort(data.keys, data.items, start, min(start + _RUN, high))
    width = _RUN
    while width < high - low:
        for middle in range(low + width, high, 2 * width):
            if data.keys[middle - 1] > data.keys[middle]:
                _merge(data, middle - width, middle, min(middle + width, high))
        width *= 2
