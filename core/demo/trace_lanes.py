"""The processes and lanes of one rank's trace_view.json."""

import json

from lanescope.core.demo.hardware import PLANE_STREAMS, Stream
from lanescope.core.demo.identifiers import derived_pid, python_pid
from lanescope.core.demo.records import Thread
from lanescope.core.demo.scenario import GarbageCollection, Scenario

_OVERLAP_LANES = ("Computing", "Communication", "Communication(Not Overlapped)", "Free")


class Lanes:
    """Each lane is the `"pid": p, "tid": t` text of its events."""

    def __init__(self, rank: int, scenario: Scenario) -> None:
        self._rank = rank
        self.metadata_events: list[str] = []
        self.thread_ids = {thread: python_pid(rank) + thread for thread in Thread}
        threads = {tid: f"Thread {tid}" for tid in self.thread_ids.values()}
        streams = {stream.value: f"Stream {stream.value}" for stream in Stream}
        planes = [f"Plane {plane}" for plane in range(len(PLANE_STREAMS))]
        groups = scenario.layout.groups[rank]
        heads = [f"Group {group.id} Communication" for group in groups.values()]
        communication = dict(enumerate(name for head in heads for name in (head, *planes)))

        self.python = dict(zip(Thread, self._process("Python", 0, threads, "CPU"), strict=True))
        self.cann = dict(zip(Thread, self._process("CANN", 7, threads, "CPU"), strict=True))
        self.streams = dict(zip(Stream, self._process("Ascend Hardware", 13, streams), strict=True))
        self.frequency = self._counters("AI Core Freq", 14)
        lanes = iter(self._process("Communication", 15, communication))
        self.groups = {role: (next(lanes), [next(lanes) for _ in planes]) for role in groups}
        self.hbm = self._counters("HBM", 17)
        self.memory = self._counters("NPU MEM", 19)
        overlap = self._process("Overlap Analysis", 23, dict(enumerate(_OVERLAP_LANES)))
        self.overlap = dict(zip(_OVERLAP_LANES, overlap, strict=True))
        if scenario.planted(GarbageCollection, rank):
            main = self.thread_ids[Thread.MAIN]
            [self.garbage] = self._process("Python GC", 1, {main: threads[main]}, "CPU")

    def _process(
        self, name: str, sort_index: int, lanes: dict[int, str], label: str = "NPU"
    ) -> list[str]:
        pid = derived_pid(self._rank, sort_index) if sort_index else python_pid(self._rank)
        self._describe(pid, 0, "process_name", name=name)
        self._describe(pid, 0, "process_labels", labels=label)
        self._describe(pid, 0, "process_sort_index", sort_index=sort_index)
        for tid, lane_name in lanes.items():
            self._describe(pid, tid, "thread_name", name=lane_name)
            self._describe(pid, tid, "thread_sort_index", sort_index=tid)
        return [f'"pid": {pid}, "tid": {tid}' for tid in lanes]

    def _counters(self, name: str, sort_index: int) -> str:
        self._process(name, sort_index, {})
        return f'"pid": {derived_pid(self._rank, sort_index)}, "tid": 0'

    def _describe(self, pid: int, tid: int, kind: str, **args: object) -> None:
        event = {"ph": "M", "name": kind, "pid": pid, "tid": tid, "args": args}
        self.metadata_events.append(json.dumps(event))
