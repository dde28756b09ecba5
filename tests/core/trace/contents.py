"""All that an index holds, as plain values that do not depend on how it is laid out."""

from collections import Counter

from lanescope.core.errors import RefusedError
from lanescope.core.trace.details import slice_args
from lanescope.core.trace.schema import DERIVED_PID_PREFIX, NONE, LaneKind
from lanescope.core.trace.summary import COUNTS
from lanescope.core.trace.trace_event.repair import decode_value
from tests.core.trace.reference.reader import plain
from tests.traces import index_here


def slices_of(trace):
    """The counted slices: by start, and outermost first."""
    found = map(trace.slice, range(trace.manifest.slices))
    return sorted(found, key=lambda each: (each.start_ns, each.depth))


def names_of(trace):
    return [each.name for each in slices_of(trace)]


def links_of(trace):
    """Each link as the names of its two slices; None for an end without one."""
    ends = trace.columns.flows[["from_slice", "to_slice"]].tolist()
    links = [tuple(None if at == NONE else trace.slice(at).name for at in pair) for pair in ends]
    return sorted(links, key=repr)


def counters_of(trace):
    return {
        (lane.pid, lane.name, lane.counter_id, lane.series, lane.accelerator): list(
            zip(*(column.tolist() for column in trace.samples(lane)), strict=True)
        )
        for lane in trace.lanes
        if lane.kind == LaneKind.COUNTER
    }


def derived_of(trace):
    """The (start, end) of the slices of each derived lane, by pid and lane name."""
    found, columns = {}, trace.columns
    for lane in trace.lanes:
        if lane.kind == LaneKind.DERIVED:
            [row] = columns.rows[lane.first_row :][: lane.row_count]
            slices = map(trace.slice, range(row["first"], row["first"] + row["count"]))
            for each in slices:
                assert (each.name, each.self_ns, each.parent) == (lane.tid, each.dur_ns, None)
                found.setdefault((lane.pid, lane.tid), []).append((each.start_ns, each.end_ns))
    return found


def _lane(each):
    lane = each.lane
    return lane.kind.name.lower(), lane.pid, lane.name if lane.tid is None else lane.tid


def _identity(each):
    return each.name, each.cat, each.start_ns, each.dur_ns, each.depth


def _header_value(text):
    try:
        return plain(decode_value(text.encode()))
    except ValueError:
        return text


def contents(trace):
    manifest = trace.manifest
    everything = [trace.slice(index) for index in range(len(trace.columns.start))]
    slices, instants = Counter(), Counter()
    for each in everything:
        args, lane = plain(slice_args(trace, each.id)), each.lane
        if lane.kind == LaneKind.DERIVED:
            continue
        if lane.holds_instants:
            instants[each.name, each.cat, lane.pid, lane.tid, each.start_ns, args] += 1
        else:
            parent = None if each.parent is None else _identity(everything[each.parent])
            slices[_lane(each), _identity(each), each.self_ns, parent, args] += 1

    def end(flow, side):
        index = flow[f"{side}_slice"]
        bound = None if index == NONE else (_lane(everything[index]), _identity(everything[index]))
        return int(flow[f"{side}_time"]), bound

    return {
        "slices": slices,
        "instants": instants,
        "links": Counter(
            (trace.text(flow["cat"]), end(flow, "from"), end(flow, "to"))
            for flow in trace.columns.flows
        ),
        "counters": counters_of(trace),
        "counts": {name: getattr(manifest, name) for name in COUNTS},
        "metadata": {
            (name, pid, tid if name.startswith("thread") else None): value
            for name, pid, tid, value in manifest.metadata
            if not pid.startswith(DERIVED_PID_PREFIX)
        },
        "bounds": (manifest.first_ns, manifest.last_ns),
        "notices": manifest.notices,
        "undrawn": manifest.undrawn_phases,
        "rank": manifest.rank,
        "base_time_ns": manifest.base_time_ns,
        "file_info": {key: _header_value(text) for key, text in manifest.file_info.items()},
    }


def contents_or_refusal(path, **tuning):
    try:
        return contents(index_here(path, **tuning))
    except RefusedError as refusal:
        return refusal.code
