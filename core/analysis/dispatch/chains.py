"""Ascend dispatch chains: the slices from a Python call to the task that it launched."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.dispatch.containment import around, inside
from lanescope.core.analysis.dispatch.partners import causes, looked_up
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import FRAMEWORK, ON_STREAMS, Role
from lanescope.core.analysis.slice_table import by_start
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import Texts
from lanescope.core.trace.schema import NONE


class Path(IntEnum):
    """Bits, since one Python call may take both."""

    ACLOP = 1
    ACLNN = 2


class Parts(NamedTuple):
    """For each chain a slice, or NONE."""

    call: Array
    op: Array
    enqueue: Array
    dequeue: Array
    api: Array
    launch: Array
    task: Array


@dataclass(frozen=True)
class Chains:
    path: Array
    parts: Parts

    def __len__(self) -> int:
        return len(self.path)

    def where(self, wanted: Array) -> "Chains":
        if wanted.all():
            return self
        rows = np.flatnonzero(wanted)
        return Chains(self.path[rows], Parts(*(part[rows] for part in self.parts)))


def chains_in_scope(request: Request, paths: int) -> Chains:
    """A chain is in range if any of its host slices is. Its task decides only if it has none."""
    trace, subject = request.trace, request.subject
    chains = _chains(replace(subject, device=None))
    wanted, (*on_host, tasks) = chains.path & paths != 0, chains.parts

    def touching(ids: Array, on_host: bool) -> Array:
        starts = trace.columns.start[ids]
        return (ids != NONE) & request.touching(starts, starts + trace.columns.dur[ids], on_host)

    if subject.device is not None:
        wanted &= (tasks == NONE) | subject.owns_lane[trace.lanes_of(tasks)]
    if request.span is not None:
        touches = touching(tasks, on_host=False) & np.all(np.equal(on_host, NONE), axis=0)
        for ids in on_host:
            touches |= touching(ids, on_host=True)
        wanted &= touches
    return chains.where(wanted)


@kept
def _chains(subject: Subject) -> Chains:
    request, trace, texts = Request(subject), subject.trace, subject.texts
    is_aclnn = texts.starting_with("aclnn")

    def cann(names: Array) -> Array:
        return request.slices(Role.RUNTIME, names=names)

    launches = cann(texts.equal_to("launch") | texts.ending_with("@launch"))
    tasks = by_start(trace, request.slices(*ON_STREAMS))
    launch_of_task = causes(trace, launches, tasks)

    aclops = cann(texts.containing("aclopCompileAndExecute", match_case=True))
    aclop_apis, aclop_launches = inside(trace, aclops, launches)
    idle = aclops[looked_up(trace, aclop_apis, aclop_launches, aclops) == NONE]
    # Backwards, so that a launch with several tasks gets its first.
    aclop_tasks = looked_up(trace, launch_of_task[::-1], tasks[::-1], aclop_launches)

    rows = np.flatnonzero(is_aclnn[trace.columns.name[tasks]])
    aclnns = cann(is_aclnn | texts.containing("@aclnn", match_case=True))
    aclnn_apis = around(trace, aclnns, launch_of_task[rows])

    nothing = np.full(len(idle), NONE, np.int32)
    api = np.concatenate([aclop_apis, idle, aclnn_apis])
    launch = np.concatenate([aclop_launches, nothing, launch_of_task[rows]])
    task = np.concatenate([aclop_tasks, nothing, tasks[rows]])
    path = np.repeat(np.array(list(Path), np.uint8), [len(api) - len(rows), len(rows)])
    return Chains(path, Parts(*_python_side(request, texts, api), api, launch, task))


def _python_side(request: Request, texts: Texts, api: Array) -> tuple[Array, Array, Array, Array]:
    trace = request.trace

    def named(*prefixes: str, roles: tuple[Role, ...] = FRAMEWORK) -> Array:
        return request.slices(*roles, names=np.any(list(map(texts.starting_with, prefixes)), 0))

    dequeue = around(trace, named("Dequeue"), api)
    enqueue = causes(trace, named("Enqueue"), dequeue)
    op = around(trace, named("aten::", "npu::", "vllm::"), enqueue)
    calls = named("<built-in", roles=(*FRAMEWORK, Role.STACK_FRAME))
    return around(trace, calls, np.where(op == NONE, enqueue, op)), op, enqueue, dequeue
