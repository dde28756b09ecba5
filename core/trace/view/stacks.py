"""The rows that a lane is drawn from: those of the index, or a new layout of chosen slices."""

from dataclasses import dataclass

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NONE, ROW, SLICE_BUCKET, within_limit
from lanescope.core.trace.view.rows import RowData


@dataclass(frozen=True, slots=True)
class Stack:
    data: RowData
    first_row: int
    row_count: int
    # For a new layout: the trace's slice at each place, those ids in order, and their places.
    ids: Array | None = None
    sorted_ids: Array | None = None
    places: Array | None = None

    @property
    def rows(self) -> Array:
        return self.data.rows[self.first_row : self.first_row + self.row_count]

    def check(self, is_counter: bool) -> None:
        """Kernels trust their rows, so those of a damaged index must not reach them."""
        rows, size = self.rows, len(self.data.sample_time if is_counter else self.data.start)
        if not 0 <= rows["first"][0] <= rows["first"][-1] + rows["count"][-1] <= size:
            raise IndexError("a row lies outside its column")

    def ids_at(self, places: Array) -> Array:
        return places if self.ids is None else self.ids[places]

    def places_of(self, ids: Array) -> Array:
        """NONE for a slice that a new layout leaves out."""
        if self.sorted_ids is None or self.places is None:
            return ids
        if not len(self.places):
            return np.full(len(ids), NONE)
        at = self.sorted_ids.searchsorted(ids.astype(np.int32)).clip(max=len(self.places) - 1)
        return np.where(self.sorted_ids[at] == ids, self.places[at], NONE)

    def depths_of(self, ids: Array) -> Array:
        return self.rows["first"].searchsorted(self.places_of(ids), "right") - 1

    def depth_of(self, slice_id: int) -> int:
        return int(self.depths_of(np.array([slice_id]))[0])

    def between(self, depth: int, start_ns: int, end_ns: int) -> range:
        """The places of a row's slices that touch the range, boundaries included."""
        first, count = self.rows[["first", "count"]][depth].item()
        starts, durs = self.data.start[first : first + count], self.data.dur[first : first + count]
        start_ns, end_ns = within_limit(start_ns), within_limit(end_ns)
        low, high = int(starts.searchsorted(start_ns)), int(starts.searchsorted(end_ns, "right"))
        if low and starts[low - 1] + durs[low - 1] >= start_ns:
            low -= 1
        return range(first + low, first + high)


def restack(trace: Trace, ids: Array) -> Stack:
    """Lays slices out as if they were one lane. `ids` ascend."""
    from lanescope.core.trace.indexer import levels, nesting, ordering
    from lanescope.core.trace.indexer.records import RECORD

    columns, records = trace.columns, np.zeros(len(ids), RECORD)
    records["ts"], records["value"], records["offset"] = columns.start[ids], columns.dur[ids], ids
    records.flags.writeable = False
    ordered = ordering.by_lane(records, 1, NONE, np.empty)
    layout = nesting.nest(ordered, np.zeros(1, np.uint8), np.empty)
    order = ordered.order[layout.slices.row_order]
    placed, places = ids[order], np.empty(len(ids), np.int32)
    places[order] = np.arange(len(ids))

    rows = layout.rows if len(ids) else np.zeros(1, ROW)
    start, dur, name = columns.start[placed], columns.dur[placed], columns.name[placed]
    planned = levels.plan(rows, start)
    buckets = np.empty(planned["count"].sum(), SLICE_BUCKET)
    levels.fill_slice_levels(rows, planned, start, dur, name, buckets)
    own = {"rows": rows, "levels": planned, "start": start, "dur": dur, "name": name}
    own["slice_buckets"] = buckets
    for array in own.values():
        array.flags.writeable = False
    return Stack(RowData.of(trace)._replace(**own), 0, len(rows), placed, ids, places)
