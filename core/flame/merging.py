"""Merges slices into one node for each path of names."""

from typing import Annotated, NamedTuple

import numpy as np

from lanescope.core.flame.parts import Part
from lanescope.core.native.bits import mix
from lanescope.core.native.compiler import (
    I32,
    I64,
    Array,
    OutI32,
    OutI64,
    OutU8,
    inlined,
    kernel,
    writes,
)
from lanescope.core.native.sorting import first_above
from lanescope.core.trace.schema import NONE

# The first nodes are the layers, whose `name` is the complement of their number. A parent comes
# before its children. `slice`, of the trace of `part`, is the longest.
NODE = np.dtype(
    [
        *((field, "i4") for field in ("parent", "name", "slice", "part")),
        *((field, "i8") for field in ("total", "own", "calls", "longest")),
    ]
)
_RUN = np.dtype([(field, "i8") for field in ("first", "end", "low", "high", "layer")])
# A slice that reaches out of its range, and the part of it that is inside.
_CUT = np.dtype([(field, "i8") for field in ("slice", "node", "start", "end")])
_COUNTS = np.dtype([(field, "i8") for field in ("nodes", "cuts", "under_cuts")])
_Nodes = Annotated[Array, writes(NODE)]
_Runs = Annotated[Array, writes(_RUN)]
_Cuts = Annotated[Array, writes(_CUT)]
_Counts = Annotated[Array, writes(_COUNTS)]
_FIRST_ROOM = 1 << 12


class _Slices(NamedTuple):
    start: I64
    dur: I64
    own: I64
    name: I32
    parent: I32


class _Choice(NamedTuple):
    part: int
    # The tree's code for each of the trace's texts.
    codes: OutI32
    # A flag for each slice; empty for all.
    is_chosen: OutU8
    with_callees: bool


class _Work(NamedTuple):
    # For each slice its node plus one, negated if it is cut; 0 if it is left out.
    marks: OutI32
    cuts: _Cuts
    under_cuts: OutI32


class Merger:
    def __init__(self, layer_count: int) -> None:
        self._nodes = np.zeros(layer_count, NODE)
        self._nodes["parent"], self._nodes["name"] = NONE, ~np.arange(layer_count)
        self._counts = np.array([(layer_count, 0, 0)], _COUNTS)
        self._grow()

    @property
    def nodes(self) -> Array:
        return self._nodes[: self._counts["nodes"][0]]

    def add(self, number: int, part: Part, layer_of_lane: Array, codes: Array) -> None:
        """Lanes whose layer is NONE are left out."""
        columns, runs = part.subject.trace.columns, _runs(part, layer_of_lane)
        slices = _Slices(
            columns.start, columns.dur, columns.self_time, columns.name, columns.parent
        )
        count = len(columns.start)
        is_chosen = np.zeros(0 if part.ids is None else count, np.uint8)
        if part.ids is not None:
            is_chosen[part.ids] = 1
        choice = _Choice(number, codes, is_chosen, part.with_callees)
        # The slices of a row are disjoint, so only two of them can be cut.
        cuts = np.empty(2 * len(runs), _CUT)
        work = _Work(np.zeros(count, np.int32), cuts, np.empty(count, np.int32))
        self._counts["cuts"] = self._counts["under_cuts"] = 0
        while not _merge(slices, runs, choice, work, self._nodes, self._slots, self._counts):
            self._grow()
        cuts = cuts[: self._counts["cuts"][0]]
        children = work.under_cuts[: self._counts["under_cuts"][0]]
        children = children[np.argsort(columns.start[children], kind="stable")]
        _take_out_children(slices, children, cuts["slice"].copy(), cuts, self._nodes)

    def _grow(self) -> None:
        used = self.nodes
        self._nodes = np.zeros(max(_FIRST_ROOM, 4 << (len(used) - 1).bit_length()), NODE)
        self._nodes[: len(used)].view(np.uint8)[:] = used.view(np.uint8)
        self._slots = np.zeros(2 * len(self._nodes), np.int32)
        _fill_slots(self.nodes, self._slots)


def _runs(part: Part, layer_of_lane: Array) -> Array:
    rows = part.subject.trace.slice_rows
    rows = rows[layer_of_lane[rows["lane"]] != NONE]
    runs, lanes = np.empty(len(rows), _RUN), rows["lane"]
    runs["first"], runs["end"] = rows["first"], rows["first"] + rows["count"]
    runs["low"], runs["high"] = part.lows[lanes], part.highs[lanes]
    runs["layer"] = layer_of_lane[lanes]
    return runs


@inlined
def _slot_of(nodes: Array, slots: Array, parent: int, name: int) -> int:
    """Slots hold a node plus one. This is the node's, or the free one for it."""
    mask = len(slots) - 1
    slot = mix(parent << 32, name) & mask
    while slots[slot]:
        known = nodes[slots[slot] - 1]
        if known.parent == parent and known.name == name:
            break
        slot = (slot + 1) & mask
    return slot


@inlined
def _count_call(node: np.record, length: int, part: int, index: int) -> None:
    if length > node.longest or not node.calls:
        node.longest, node.part, node.slice = length, part, index
    node.total += length
    node.calls += 1


@kernel
def _fill_slots(nodes: _Nodes, slots: OutI32) -> None:
    for node in range(len(nodes)):
        slots[_slot_of(nodes, slots, nodes[node].parent, nodes[node].name)] = node + 1


@kernel
def _merge(
    slices: _Slices,
    runs: _Runs,
    choice: _Choice,
    work: _Work,
    nodes: _Nodes,
    slots: OutI32,
    counts: _Counts,
) -> bool:
    """False when the nodes are full. The runs then hold what is left to do."""
    used = counts[0]
    for run in runs:
        low, high = run.low, run.high
        first = max(first_above(slices.start, run.first, run.end, low - 1) - 1, run.first)
        for index in range(first, first_above(slices.start, first, run.end, high)):
            if used.nodes == len(nodes):
                run.first = index
                return False
            start, caller = slices.start[index], slices.parent[index]
            end = start + slices.dur[index]
            if end < low:
                continue
            mark = 0 if caller == NONE else work.marks[caller]
            if mark < 0:
                work.under_cuts[used.under_cuts] = index
                used.under_cuts += 1
            is_chosen = not len(choice.is_chosen) or choice.is_chosen[index] != 0
            if not (is_chosen or (choice.with_callees and mark != 0)):
                continue

            parent, name = abs(mark) - 1 if mark else run.layer, choice.codes[slices.name[index]]
            slot = _slot_of(nodes, slots, parent, name)
            if not slots[slot]:
                nodes[used.nodes].parent, nodes[used.nodes].name = parent, name
                used.nodes += 1
                slots[slot] = used.nodes
            node, length = slots[slot] - 1, min(end, high) - max(start, low)
            _count_call(nodes[node], length, choice.part, index)
            if not mark:
                _count_call(nodes[parent], length, choice.part, index)
            if length == end - start:
                nodes[node].own += slices.own[index]
                work.marks[index] = node + 1
            else:
                nodes[node].own += length
                work.marks[index] = -node - 1
                cut = work.cuts[used.cuts]
                cut.slice, cut.node = index, node
                cut.start, cut.end = max(start, low), min(end, high)
                used.cuts += 1
        run.first = run.end
    return True


@kernel
def _take_out_children(
    slices: _Slices, children: I32, cut_ids: OutI64, cuts: _Cuts, nodes: _Nodes
) -> None:
    """Leaves cut slices their self time in range. Children come by start, and may overlap."""
    for child in children:
        cut = cuts[first_above(cut_ids, 0, len(cut_ids), slices.parent[child]) - 1]
        end = min(slices.start[child] + slices.dur[child], cut.end)
        nodes[cut.node].own -= max(end - max(slices.start[child], cut.start), 0)
        cut.start = max(cut.start, end)
