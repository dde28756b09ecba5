"""Makes the indexer's records of columns, and drops with a notice what has no usable time."""

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.database.cells import NULL
from lanescope.core.trace.database.lookup import hashed
from lanescope.core.trace.indexer import records as r
from lanescope.core.trace.indexer.builder import IndexBuilder
from lanescope.core.trace.rank_numbers import is_id
from lanescope.core.trace.schema import NO_CORRELATION, TIME_LIMIT

Column = Array | int


def _is_time(values: Array) -> Array:
    return (values >= -TIME_LIMIT) & (values <= TIME_LIMIT)


def _records(times: Array, **fields: Column) -> Array:
    records = np.zeros(len(times), r.RECORD)
    records["ts"] = times
    for name, values in fields.items():
        records[name] = values
    return records


def _chosen(records: Array, which: Array) -> Array:
    """Several times faster than indexing records that have fields."""
    return records.view(f"V{records.itemsize}")[which].view(r.RECORD)


class Sink:
    def __init__(self, builder: IndexBuilder) -> None:
        self._builder = builder

    def slices(
        self, starts: Array, ends: Array, link: Column = NO_CORRELATION, **fields: Column
    ) -> Array:
        """Returns a record for every row, for `flow_ends`. Those dropped have the time NULL."""
        sound = _is_time(starts) & _is_time(ends)
        durations = ends - starts
        self._builder.notices["negative_dur"] += int((sound & (durations < 0)).sum())
        durations = np.maximum(durations, 0)
        records = _records(np.where(sound, starts, NULL), value=durations, link=link, **fields)
        self._add(records, sound, starts, starts + durations)
        return records

    def samples(self, times: Array, values: Array, lanes: Array) -> None:
        given = np.isfinite(values)
        times = times[given]
        bits = values[given].view(np.int64)
        records = _records(times, value=bits, lane=lanes[given], phase=r.SAMPLE)
        self._add(records, _is_time(times), times, times)

    def points(self, times: Array, ids: Array, cat: Array, **fields: Column) -> None:
        """Flow points that bind by their time."""
        records = _records(times, value=hashed(ids, cat), cat=cat, **fields)
        self._add(records, _is_time(times), times, times)

    def flow_ends(self, slices: Array, rows: Array, ids: Array, cat: str, phase: int) -> None:
        """Offers those rows of `slices` as ends of a flow, each under its id."""
        usable = is_id(ids) & (slices["ts"][rows] != NULL)
        points, cat_id = _chosen(slices, rows[usable]), self._builder.catalog.text_id(cat)
        points["value"], points["cat"] = hashed(ids[usable], cat_id), cat_id
        points["phase"], points["flags"] = phase, r.BINDS_OWN | r.MAY_BE_ALONE
        self._builder.spill.append(points)

    def linked_ends(self, slices: Array, which: Array | None, cat: str, phase: int) -> None:
        """`flow_ends` for the slices that a mask picks, or for all, under their correlation."""
        rows = np.arange(len(slices)) if which is None else np.flatnonzero(which)
        self.flow_ends(slices, rows, slices["link"][rows], cat, phase)

    def _add(self, records: Array, sound: Array, starts: Array, ends: Array) -> None:
        if not sound.all():
            self._builder.notices["skipped_event"] += int((~sound).sum())
            records, starts, ends = _chosen(records, sound), starts[sound], ends[sound]
        at_zero = starts == 0
        self._builder.extent.add(
            int(starts.min(initial=TIME_LIMIT, where=~at_zero)),
            int(ends.max(initial=-TIME_LIMIT, where=~at_zero)),
            int(at_zero.sum()),
            int(ends.max(initial=0, where=at_zero)),
        )
        self._builder.spill.append(records)
