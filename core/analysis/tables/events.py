"""Events View: the slices of some lanes, one to a row."""

import numpy as np

from lanescope.core.analysis.analysis import Analysis, Group
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import ANY_ROLE, ON_STREAMS, Role, role_bits
from lanescope.core.analysis.slice_table import (
    by_start,
    lane_column,
    lane_name_column,
    rank_column,
    slice_table,
    thread_columns,
)
from lanescope.core.tables.table import Table
from lanescope.core.trace.processes import process_values

# Where the lanes hold only these roles, one column names the lane.
_LANE_COLUMNS = {
    "stream": ON_STREAMS,
    "group": (Role.COLLECTIVE,),
    "plane": (Role.PLANE_TASK,),
    "analysis_type": (Role.OVERLAP,),
}


def _events(request: Request) -> Table:
    trace, subject = request.trace, request.subject
    is_listed = subject.rows_with(*ANY_ROLE)
    if request.lanes is not None:
        is_listed &= np.isin(trace.slice_rows["lane"], request.lanes)
    present, roles = int(np.bitwise_or.reduce(subject.roles.in_row[is_listed])), ANY_ROLE
    if present == role_bits((Role.COLLECTIVE, Role.PLANE_TASK)):  # planes only repeat the ops
        present, roles = role_bits((Role.COLLECTIVE,)), (Role.COLLECTIVE,)
    ids = by_start(trace, request.slices(*roles))
    for column_id, own in _LANE_COLUMNS.items():
        if present and not present & ~role_bits(own):
            lanes = lane_name_column(column_id, trace, ids)
            return slice_table(request, ids, [lanes, rank_column(trace)])
    names = process_values(trace.manifest, "process_name")
    process = lane_column("process", trace, ids, lambda lane: names.get(f"{lane.pid}"))
    pid, tid = thread_columns(trace, ids)
    return slice_table(request, ids, [tid, pid, process])


ANALYSES = (
    Analysis(
        "events",
        Group.STATISTICS,
        90,
        _events,
        lambda subject: len(subject.trace.columns.start) > 0,
        is_per_device=False,
    ),
)
