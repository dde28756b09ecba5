"""A profiler database's calls and markers: the lanes of the host's threads."""

from functools import partial

import numpy as np

from lanescope.core.trace.database.cells import NULL
from lanescope.core.trace.database.lookup import Lookup, Memo
from lanescope.core.trace.database.processes import Process
from lanescope.core.trace.database.profile import (
    BACKWARD_FLOW,
    FRAMEWORK_FLOW,
    LAUNCH_FLOW,
    MARKER_FLOW,
    QUEUE_FLOW,
    SPAN,
    Profile,
)
from lanescope.core.trace.database.rows import Origin
from lanescope.core.trace.indexer import records as r
from lanescope.core.trace.schema import TIME_LIMIT

# Each table of plain calls: its process, its name column, and the flow that its rows start.
_CALLS = {
    Origin.CANN_API: (Process.CANN, "name", LAUNCH_FLOW),
    Origin.MSTX_EVENTS: (Process.MSTX, "message", MARKER_FLOW),
    Origin.OSRT_API: (Process.OS_RUNTIME, "name", None),
    Origin.GC_RECORD: (Process.GC, None, None),
}
SCANNED = ("CONNECTION_IDS", "PYTORCH_API", *(origin.table for origin in _CALLS))
_QUEUE_TYPE = 50002
_CATS = {50003: "python_function", 50004: "mstx"}


def read(profile: Profile, task_devices: Lookup) -> None:
    _read_framework(profile, task_devices)
    for origin, how in _CALLS.items():
        _read_calls(profile, origin, *how)


def _read_calls(
    profile: Profile, origin: Origin, process: Process, name: str | None, flow: str | None
) -> None:
    lanes = Memo.of(partial(profile.processes.thread, process))
    columns = *SPAN, "globalTid", "connectionId", *filter(None, [name])
    for rows in profile.scanner.scan(origin.table, *columns):
        if origin == Origin.MSTX_EVENTS:  # a marker, unlike a range, has no end
            has_end = (rows["endNs"] > 0) & (rows["endNs"] <= TIME_LIMIT)
            rows["endNs"] = np.where(has_end, rows["endNs"], rows["startNs"])
        slices = profile.add_slices(
            origin,
            rows,
            link=rows["connectionId"],
            lane=lanes(rows["globalTid"]),
            name=profile.strings.ids(rows[name]) if name else profile.catalog.text_id("GC"),
        )
        if flow:
            profile.sink.linked_ends(slices, None, flow, r.FLOW_START)


def _read_framework(profile: Profile, task_devices: Lookup) -> None:
    catalog, sink = profile.catalog, profile.sink

    def cat_of(kind: int, name: int) -> int:
        if kind != _QUEUE_TYPE:
            return catalog.text_id(_CATS.get(kind, "cpu_op"))
        return dequeue if catalog.text(name).startswith("Dequeue") else enqueue

    op, enqueue, dequeue = map(catalog.text_id, ("cpu_op", "enqueue", "dequeue"))
    lanes, cats = Memo.of(partial(profile.processes.thread, Process.PYTHON)), Memo.of(cat_of)
    # PYTORCH_API.connectionId is a key into this, and no connection id itself.
    connections = profile.lookup("CONNECTION_IDS", "id", "connectionId")
    columns = *SPAN, "globalTid", "connectionId", "name", "type"
    for rows in profile.scanner.scan("PYTORCH_API", *columns):
        names = profile.strings.ids(rows["name"])
        cat = cats(rows["type"], names)
        queued = np.where(rows["type"] == _QUEUE_TYPE, rows["connectionId"], NULL)
        slices = profile.add_slices(
            Origin.PYTORCH_API,
            rows,
            link=connections.first(queued),
            lane=lanes(rows["globalTid"]),
            name=names,
            cat=cat,
        )
        owners, ids = connections.every(rows["connectionId"])
        cat = cat[owners]
        for which, flow, phase in (
            (cat == enqueue, QUEUE_FLOW, r.FLOW_START),
            (cat == dequeue, QUEUE_FLOW, r.FLOW_END),
            (cat == op, FRAMEWORK_FLOW, r.FLOW_START),
            # Steps link in time order, so neither op needs to know that it is the forward one.
            ((cat == op) & ~task_devices.has(ids), BACKWARD_FLOW, r.FLOW_STEP),
        ):
            sink.flow_ends(slices, owners[which], ids[which], flow, phase)
