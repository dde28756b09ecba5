"""Each communication group's ops, and when its planes transmit."""

from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.device_time.intervals import Intervals
from lanescope.core.analysis.device_time.work import Tasks, slice_tasks
from lanescope.core.analysis.roles import Role
from lanescope.core.analysis.slice_table import by_start
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.text import natural_key
from lanescope.core.trace.groups import group_roles
from lanescope.core.trace.model import Lane, Trace
from lanescope.core.trace.processes import GROUP_LANE, thread_names

_WAIT, _SEND = "Notify_Wait", "RDMASend"


class CommunicationGroup(NamedTuple):
    name: str
    lane: int
    ops: Tasks
    # When a plane does anything but wait. None if the profile has no planes for it.
    transmitting: Intervals | None


@kept
def groups_of(subject: Subject) -> list[CommunicationGroup]:
    trace, names = subject.trace, thread_names(subject.trace.manifest)
    planes_by_group = _planes_by_group(subject)
    if not planes_by_group:
        return []
    roles, groups = group_roles(subject.indexed), []
    is_wait, is_send = map(subject.texts.equal_to, (_WAIT, _SEND))
    for lane, planes in planes_by_group.items():
        name = names.get((lane.pid, lane.tid), f"{lane.tid}")
        found = GROUP_LANE.fullmatch(name)
        role = found and roles.get(found[1])
        transmitting = None
        if planes:
            ids = np.concatenate([_transfers(trace, each, is_wait, is_send) for each in planes])
            starts = trace.columns.start[ids]
            transmitting = Intervals.union(starts, starts + trace.columns.dur[ids])
        ops = slice_tasks(subject, _slices_on(trace, lane))
        groups.append(
            CommunicationGroup(f"{role}:{name}" if role else name, lane.id, ops, transmitting)
        )
    return groups


def _planes_by_group(subject: Subject) -> dict[Lane, list[Lane]]:
    """A group's planes follow its lane. They do so even if that lane is empty."""
    manifest = subject.trace.manifest
    groups, planes = (
        {(lane.pid, lane.tid): lane for lane in subject.lanes_with(role)}
        for role in (Role.COLLECTIVE, Role.PLANE_TASK)
    )
    heads = {key for key, name in thread_names(manifest).items() if GROUP_LANE.fullmatch(name)}
    places: dict[tuple[str | None, str | None], str] = {
        (pid, tid): value
        for kind, pid, tid, value in manifest.metadata
        if kind == "thread_sort_index"
    }
    in_order = sorted(
        {*groups, *planes, *heads},
        key=lambda key: (key[0], natural_key(f"{places.get(key, key[1])}"), key in planes, key[1]),
    )
    found: dict[Lane, list[Lane]] = {}
    group = None
    for key in in_order:
        if key not in planes:
            if group := groups.get(key):
                found[group] = []
        elif group and group.pid == key[0]:
            found[group].append(planes[key])
    return found


def _slices_on(trace: Trace, lane: Lane) -> Array:
    """The deepest row first."""
    rows = trace.columns.rows[lane.first_row :][: lane.row_count][::-1]
    runs = zip(rows["first"].tolist(), rows["count"].tolist(), strict=True)
    return np.concatenate([np.arange(first, first + count) for first, count in runs])


def _transfers(trace: Trace, plane: Lane, is_wait: Array, is_send: Array) -> Array:
    """The tasks that do not wait. A wait for an RDMA transfer's end is part of the transfer."""
    ids = _slices_on(trace, plane)
    # An empty task lies under the one that starts with it, and ran before it.
    ids = by_start(trace, ids)
    names = trace.columns.name[ids]
    waits, sends = is_wait[names], is_send[names]
    after_sends = _earlier(sends, 1) & _earlier(sends, 2)
    return ids[~waits | after_sends | _earlier(waits & after_sends, 2)]


def _earlier(flags: Array, places: int) -> Array:
    return np.append(np.zeros(places, np.bool_), flags)[: len(flags)]
