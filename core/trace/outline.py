"""A trace's lanes as the tree that the user sees: processes, then threads and counters."""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from typing import Any

from lanescope.core.text import Translate, english, natural_key
from lanescope.core.trace.model import Lane, Trace
from lanescope.core.trace.schema import DERIVED_PID_PREFIX, LaneKind

_KIND_TITLES = {
    LaneKind.PYTHON_STACK: "lane.python_stack",
    LaneKind.ASYNC: "lane.async",
    LaneKind.UNCLOSED_ASYNC: "lane.unclosed_async",
    LaneKind.THREAD_INSTANTS: "lane.instants",
    LaneKind.PROCESS_INSTANTS: "lane.instants",
    LaneKind.GLOBAL_INSTANTS: "lane.global_instants",
}


@dataclass(eq=False, slots=True)
class Branch:
    """`name` is the file's own text. `template`, if any, is the text key that wraps it."""

    name: str
    template: str | None = None
    lane: Lane | None = None
    pid: str | None = None
    label: str = ""
    children: list["Branch"] = field(default_factory=list)

    def title(self, translate: Translate = english) -> str:
        return translate(self.template, name=self.name).strip() if self.template else self.name


class _Metadata:
    def __init__(self, rows: list[list[str]]) -> None:
        self._values = {
            (name, pid, tid if name.startswith("thread") else None): value
            for name, pid, tid, value in rows
        }

    def get(self, name: str, pid: str, tid: str | None = None) -> str:
        return self._values.get((name, pid, tid), "")

    def order(self, owner: str, pid: str, tid: str | None = None) -> Any:
        try:
            index = Decimal(self.get(f"{owner}_sort_index", pid, tid) or 0)
        except InvalidOperation:
            index = Decimal(0)
        name, identity = self.get(f"{owner}_name", pid, tid), pid if tid is None else tid
        return index if index.is_finite() else 0, natural_key(name), natural_key(identity)

    def branch(self, owner: str, pid: str, tid: str | None = None) -> Branch:
        name, identity = self.get(f"{owner}_name", pid, tid), pid if tid is None else tid
        speaks_for_itself = name or (identity and not identity.lstrip("-").isdigit())
        return Branch(name or identity, None if speaks_for_itself else f"lane.{owner}", pid=pid)


def outline(trace: Trace) -> list[Branch]:
    metadata = _Metadata(trace.manifest.metadata)
    by_process: defaultdict[str, list[Lane]] = defaultdict(list)
    top = []
    for lane in trace.lanes:
        if lane.pid is None:
            top.append(_leaf(lane))
        else:
            by_process[lane.pid].append(lane)
    # What is derived from a process follows it, under the same label.
    owners = {
        pid: pid.removeprefix(DERIVED_PID_PREFIX) if lanes[0].kind == LaneKind.DERIVED else pid
        for pid, lanes in by_process.items()
    }
    for pid in sorted(owners, key=lambda pid: (metadata.order("process", owners[pid]), len(pid))):
        lanes, process = by_process[pid], metadata.branch("process", pid)
        process.label = metadata.get("process_labels", owners[pid])
        shared = [lane for lane in lanes if lane.tid is None and lane.kind != LaneKind.COUNTER]
        shared.sort(key=lambda lane: (lane.kind, natural_key(lane.name or "")))
        process.children = [*_threads(pid, lanes, metadata), *map(_leaf, shared), *_counters(lanes)]
        top.append(process)
    return top


def _leaf(lane: Lane) -> Branch:
    return Branch(lane.name or "", _KIND_TITLES[lane.kind], lane, lane.pid)


def _threads(pid: str, lanes: list[Lane], metadata: _Metadata) -> list[Branch]:
    by_thread: defaultdict[str, list[Lane]] = defaultdict(list)
    for lane in lanes:
        if lane.tid is not None:
            by_thread[lane.tid].append(lane)
    threads = []
    for tid in sorted(by_thread, key=lambda tid: metadata.order("thread", pid, tid)):
        thread = metadata.branch("thread", pid, tid)
        thread.lane, *others = sorted(by_thread[tid], key=lambda lane: lane.kind)
        thread.children = list(map(_leaf, others))
        threads.append(thread)
    return threads


def series_name(lane: Lane) -> str:
    return f"{lane.series}" if lane.accelerator is None else f"{lane.series} [{lane.accelerator}]"


def _counters(lanes: list[Lane]) -> list[Branch]:
    tracks: defaultdict[str, list[Branch]] = defaultdict(list)
    for lane in lanes:
        if lane.kind == LaneKind.COUNTER:
            name = f"{lane.name}" if lane.counter_id is None else f"{lane.name} [{lane.counter_id}]"
            tracks[name].append(Branch(series_name(lane), lane=lane, pid=lane.pid))
    branches = []
    for name in sorted(tracks, key=natural_key):
        series = sorted(tracks[name], key=lambda branch: natural_key(branch.name))
        only = series[0]
        if len(series) > 1:
            branches.append(Branch(name, pid=only.pid, children=series))
        else:
            unit = "" if only.name in (name, "value") else only.name
            branches.append(Branch(name, lane=only.lane, pid=only.pid, label=unit))
    return branches
