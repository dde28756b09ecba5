"""A profiler database's tasks and communication: the lanes of the devices."""

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.database.cells import NULL
from lanescope.core.trace.database.lookup import Lookup, Memo, hashed
from lanescope.core.trace.database.profile import (
    FRAMEWORK_FLOW,
    LAUNCH_FLOW,
    MARKER_FLOW,
    SPAN,
    Profile,
)
from lanescope.core.trace.database.rows import Origin
from lanescope.core.trace.database.scanner import Batch
from lanescope.core.trace.indexer import records as r
from lanescope.core.trace.rank_numbers import NO_ID, is_id

_KERNELS, _SCHEDULED = "COMPUTE_TASK_INFO", "COMMUNICATION_SCHEDULE_TASK_INFO"
_PLANE_TASKS = "COMMUNICATION_TASK_INFO"
SCANNED = (_KERNELS, _SCHEDULED, _PLANE_TASKS, "TASK", "TASK", "COMMUNICATION_OP", "MSTX_EVENTS")
# A container shares these with the subtasks that it wraps.
_FAMILY = ("deviceId", "streamId", "taskId", "connectionId")


def read(profile: Profile) -> Lookup:
    """Returns the device of each connection id that a task has."""
    tasks = _Tasks(profile)
    columns = *SPAN, *_FAMILY, "globalTaskId", "taskType", "contextId"
    for rows in profile.scanner.scan("TASK", *columns):
        tasks.add(rows)
    _read_ops(profile, tasks.devices)
    profile.processes.order_communication()
    return tasks.devices


def _pick(rows: Batch, which: Array) -> Batch:
    return {name: column[which] for name, column in rows.items()}


def _family(rows: Batch) -> Array:
    return hashed(*(rows[column] for column in _FAMILY))


class _Tasks:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.devices = Lookup(profile.scratch)
        self._kernel_names = self._names(_KERNELS)
        self._scheduled_names = self._names(_SCHEDULED)
        self._markers = profile.lookup("MSTX_EVENTS", "connectionId", "rowid")
        self._memcpy = profile.catalog.text_id("MEMCPY_ASYNC")
        self._streams = Memo.of(profile.processes.stream)
        self._plane_lanes = Memo.of(self._plane_lane)
        # Each distinct group and plane, and for each task its number here and its name.
        self._planes: list[tuple[str, int]] = []
        self._plane_tasks = self._read_plane_tasks()
        self._subtasks = Lookup(profile.scratch)
        if profile.scanner.file.has("TASK", "contextId"):
            for rows in profile.scanner.scan("TASK", *_FAMILY, where=f"contextId != {NO_ID}"):
                self._subtasks.add(_family(rows), 0)

    def add(self, rows: Batch) -> None:
        profile, sink = self._profile, self._profile.sink
        connections = rows["connectionId"]
        self.devices.add(
            np.where(is_id(connections), connections, NULL),
            np.where(rows["deviceId"] == NULL, profile.processes.device, rows["deviceId"]),
        )
        rows["kernel"] = self._kernel_names.first(rows["globalTaskId"])
        is_container = (rows["contextId"] == NO_ID) & (rows["kernel"] == NULL)
        rows = _pick(rows, ~(is_container & self._subtasks.has(_family(rows))))

        is_kernel, types = rows["kernel"] != NULL, profile.strings.ids(rows["taskType"])
        scheduled = self._scheduled_names.first(rows["globalTaskId"])
        slices = profile.add_slices(
            Origin.TASK,
            rows,
            link=rows["connectionId"],
            lane=self._streams(rows["deviceId"], rows["streamId"]),
            name=np.select([is_kernel, scheduled != NULL], [rows["kernel"], scheduled], types),
            flags=is_kernel * r.COMPUTES,
        )
        rows["plane"] = self._plane_tasks.first(rows["globalTaskId"])
        on_plane = rows["plane"] != NULL
        is_launched = is_kernel | ((types == self._memcpy) & ~on_plane)
        sink.linked_ends(slices, is_launched, LAUNCH_FLOW, r.FLOW_END)
        sink.linked_ends(slices, is_kernel, FRAMEWORK_FLOW, r.FLOW_END)
        sink.linked_ends(slices, self._markers.has(rows["connectionId"]), MARKER_FLOW, r.FLOW_END)

        rows = _pick(rows, on_plane)
        planes, names = np.divmod(rows["plane"], 2**32)
        lanes = self._plane_lanes(rows["deviceId"], planes)
        profile.add_slices(Origin.PLANE_TASK, rows, lane=lanes, name=names)

    def _names(self, table: str) -> Lookup:
        profile = self._profile
        batches = profile.scanner.scan(table, "globalTaskId", "name")
        named = ((rows["globalTaskId"], profile.strings.ids(rows["name"])) for rows in batches)
        return Lookup(profile.scratch, named)

    def _read_plane_tasks(self) -> Lookup:
        profile = self._profile

        def number(group: int, plane: int) -> int:
            self._planes.append((profile.strings.text(group), plane))
            return len(self._planes) - 1

        tasks, numbers = Lookup(profile.scratch), Memo.of(number)
        columns = "globalTaskId", "taskType", "groupName", "planeId"
        for rows in profile.scanner.scan(_PLANE_TASKS, *columns):
            planes = numbers(rows["groupName"], rows["planeId"])
            tasks.add(rows["globalTaskId"], planes << 32 | profile.strings.ids(rows["taskType"]))
        return tasks

    def _plane_lane(self, device: int, plane: int) -> int:
        return self._profile.processes.communication(device, *self._planes[plane])


def _read_ops(profile: Profile, task_devices: Lookup) -> None:
    lanes = Memo.of(
        lambda device, group: profile.processes.communication(device, profile.strings.text(group))
    )
    columns = *SPAN, "opName", "groupName", "connectionId", "deviceId"
    for rows in profile.scanner.scan("COMMUNICATION_OP", *columns):
        devices, connections = rows["deviceId"], rows["connectionId"]
        devices = np.where(is_id(devices), devices, task_devices.first(connections))
        slices = profile.add_slices(
            Origin.COMMUNICATION_OP,
            rows,
            link=connections,
            lane=lanes(devices, rows["groupName"]),
            name=profile.strings.ids(rows["opName"]),
            flags=r.COMMUNICATES,
        )
        for cat in (LAUNCH_FLOW, FRAMEWORK_FLOW):
            profile.sink.linked_ends(slices, None, cat, r.FLOW_END)
