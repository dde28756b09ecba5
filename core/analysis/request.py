"""What an analysis is asked: a subject, the part of it that counts, and how to word the answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from lanescope.core.analysis.roles import FRAMEWORK, ON_STREAMS, Role, role_bits
from lanescope.core.analysis.subject import Subject
from lanescope.core.native.compiler import I32, I64, U8, Array, OutI32, OutI64, kernel
from lanescope.core.native.sorting import first_above
from lanescope.core.tables.column import Column, Unit
from lanescope.core.text import Translate, english
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import TIME_LIMIT, within_limit

if TYPE_CHECKING:
    from lanescope.core.roofline.chips import Chip

Span = tuple[int, int]


def span_between(from_ns: int | None, to_ns: int | None) -> Span | None:
    """Either end may be open."""
    if from_ns is None and to_ns is None:
        return None
    ends = -TIME_LIMIT if from_ns is None else from_ns, TIME_LIMIT if to_ns is None else to_ns
    low, high = sorted(within_limit(int(end)) for end in ends)
    return low, high


@dataclass(frozen=True)
class Request:
    """Times are the file's own."""

    subject: Subject
    # None for the whole trace.
    span: Span | None = None
    # For the tables that list lanes; None for all.
    lanes: tuple[int, ...] | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    translate: Translate = english
    # Where the timeline's 0 is.
    zero_ns: int = 0
    # By pid, where the user moved a process: what to add to `span` and `zero_ns` on its lanes.
    offsets: Mapping[str, int] = field(default_factory=dict)
    # The user's choice, for the tables that need one.
    chip: "Chip | None" = None

    @property
    def trace(self) -> Trace:
        return self.subject.trace

    @property
    def whole(self) -> "Request":
        return replace(self, span=None, lanes=None)

    @property
    def device_span(self) -> Span:
        """`span` on the device's clock. Without one, all time."""
        return self._span_with(self._offset_of(*ON_STREAMS))

    @property
    def host_span(self) -> Span:
        return self._span_with(self._offset_of(*FRAMEWORK, Role.RUNTIME))

    def zero(self, on_host: bool = False) -> int:
        roles = (*FRAMEWORK, Role.RUNTIME) if on_host else ON_STREAMS
        return self.zero_ns + self._offset_of(*roles)

    def touching(self, starts: Array, ends: Array, on_host: bool = False) -> Array:
        """A flag for each interval: whether it touches the span, boundaries included."""
        low, high = self.host_span if on_host else self.device_span
        return (ends >= low) & (starts <= high)

    def time_column(
        self, column_id: str, values: Callable[[Array], Array], on_host: bool = False
    ) -> Column:
        """For points in time."""
        return Column(column_id, Unit.MILLISECONDS, values, zero=self.zero(on_host), is_moment=True)

    def runs(self, *roles: Role) -> tuple[Array, Array]:
        """The first and end ids of the slices in scope, on each row that has any of the roles."""
        trace, wanted = self.trace, self.subject.rows_with(*roles)
        if self.lanes is not None:
            wanted &= np.isin(trace.slice_rows["lane"], self.lanes)
        rows = trace.slice_rows[wanted]
        firsts, ends = rows["first"].copy(), rows["first"] + rows["count"]
        low, high = self._span_with(0)
        offsets = np.zeros(len(rows), np.int64)
        if self.span and self.offsets:
            by_lane = [self.offsets.get(f"{lane.pid}", 0) for lane in trace.lanes]
            offsets = np.array(by_lane, np.int64)[rows["lane"]]
        # Times of 0 among epoch times lie before the trace's first, and count nowhere.
        lows = np.maximum(low + offsets, trace.manifest.first_ns)
        _narrow(firsts, ends, lows, high + offsets, trace.columns.start, trace.columns.dur)
        return firsts, ends

    def slices(self, *roles: Role, names: Array | None = None) -> Array:
        """Ascending ids of the slices in scope. `names` is a flag for each text of the trace."""
        firsts, ends = self.runs(*roles)
        ids = np.empty(int((ends - firsts).sum()), np.int32)
        wanted = np.ones(0, np.uint8) if names is None else names.view(np.uint8)
        of_slice, name = self.subject.roles.of_slice, self.trace.columns.name
        count = _collect(firsts, ends, of_slice, role_bits(roles), name, wanted, ids)
        return ids[:count].copy() if count < len(ids) // 2 else ids[:count]

    def _offset_of(self, *roles: Role) -> int:
        lanes = self.subject.lanes_with(*roles) if self.offsets else []
        return self.offsets.get(f"{lanes[0].pid}", 0) if lanes else 0

    def _span_with(self, offset: int) -> Span:
        if self.span is None:
            return -TIME_LIMIT, TIME_LIMIT
        return self.span[0] + offset, self.span[1] + offset


@kernel
def _narrow(firsts: OutI64, ends: OutI64, lows: I64, highs: I64, start: I64, dur: I64) -> None:
    for run in range(len(firsts)):
        first = first_above(start, firsts[run], ends[run], lows[run] - 1)
        while first > firsts[run] and start[first - 1] + dur[first - 1] >= lows[run]:
            first -= 1
        firsts[run], ends[run] = first, first_above(start, first, ends[run], highs[run])


@kernel
def _collect(
    firsts: I64, ends: I64, roles: U8, bits: int, name: I32, wanted: U8, ids: OutI32
) -> int:
    count = 0
    for run in range(len(firsts)):
        for index in range(firsts[run], ends[run]):
            if bits >> roles[index] & 1 and (not len(wanted) or wanted[name[index]]):
                ids[count] = index
                count += 1
    return count
