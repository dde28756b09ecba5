"""What each slice is to an analysis. Only here do vendors differ in that."""

import re
from enum import Enum, IntEnum, auto
from functools import cached_property

import numpy as np

from lanescope.core.native.compiler import I32, I64, U8, Array, OutI64, OutU8, kernel
from lanescope.core.tables.texts import Texts
from lanescope.core.trace.kernel_table import OTHER_TASK
from lanescope.core.trace.model import Lane, Trace
from lanescope.core.trace.processes import GROUP_LANE, HARDWARE, process_values, thread_names
from lanescope.core.trace.schema import COLLECTIVE_PREFIXES, OVERLAP_PROCESS, LaneKind


class Platform(Enum):
    ASCEND = auto()
    # PyTorch's own profiler, on CUDA, on ROCm or on no device at all.
    GPU = auto()
    OTHER = auto()


class Role(IntEnum):
    OTHER = 0
    OPERATOR = 1
    ANNOTATION = 2
    STACK_FRAME = 3
    ENQUEUE = 4
    DEQUEUE = 5
    # A call into CANN, CUDA or HIP.
    RUNTIME = 6
    # These five lie on streams.
    KERNEL = 7
    COLLECTIVE_KERNEL = 8
    COPY = 9
    FILL = 10
    OTHER_TASK = 11
    # On Ascend, a group's op and the tasks of its planes.
    COLLECTIVE = 12
    PLANE_TASK = 13
    OVERLAP = 14


FRAMEWORK = (Role.OPERATOR, Role.ANNOTATION, Role.ENQUEUE, Role.DEQUEUE)
ON_STREAMS = (Role.KERNEL, Role.COLLECTIVE_KERNEL, Role.COPY, Role.FILL, Role.OTHER_TASK)
COLLECTIVES = (Role.COLLECTIVE, Role.COLLECTIVE_KERNEL)
ANY_ROLE = tuple(Role)

_HOST_CATS = {"cpu_op": Role.OPERATOR, "python_function": Role.STACK_FRAME}
_ASCEND_CATS = _HOST_CATS | {"enqueue": Role.ENQUEUE, "dequeue": Role.DEQUEUE}
_KINETO_CATS = _HOST_CATS | {
    "user_annotation": Role.ANNOTATION,
    "cuda_runtime": Role.RUNTIME,
    "cuda_driver": Role.RUNTIME,
    "kernel": Role.KERNEL,
    "gpu_memcpy": Role.COPY,
    "gpu_memset": Role.FILL,
}
_ASCEND_PROCESSES = {"CANN": Role.RUNTIME, HARDWARE: Role.KERNEL}
_COMMUNICATION_PROCESSES = ("HCCL", "Communication")
_PLANE_LANE = re.compile(r"Plane \d+")
# A lane with this role leaves it to each slice's category, where that says anything.
_BY_CATEGORY = 128


def role_bits(roles: tuple[Role, ...]) -> int:
    return sum(1 << role for role in set(roles))


class Roles:
    def __init__(self, trace: Trace, is_ascend_profile: bool) -> None:
        self._trace, self._texts = trace, Texts(trace.columns.text, trace.columns.text_starts)
        self._processes = process_values(trace.manifest, "process_name")
        names = {*self._processes.values(), *(lane.pid for lane in trace.lanes)}
        self._framework = "Python" if "Python" in names else "MindSpore"
        rows, columns = trace.slice_rows, trace.columns
        self._is_ascend = bool(names & _ASCEND_PROCESSES.keys()) or (
            is_ascend_profile
            and not self._texts.equal_to("kernel")[columns.cat[rows["first"]]].any()
        )
        threads = thread_names(trace.manifest)
        of_lane = np.array([self._of_lane(lane, threads) for lane in trace.lanes], np.uint8)
        self.of_slice = np.empty(len(columns.start), np.uint8)
        # For each of `Trace.slice_rows`, a bit for each role in it.
        self.in_row = np.zeros(len(rows), np.int64)
        runs = np.ascontiguousarray(rows["first"]), np.ascontiguousarray(rows["count"])
        by_cat, by_name = (
            (columns.cat, self._of_cat()),
            (columns.name, self._of_kernel_name(of_lane)),
        )
        _classify(*runs, of_lane[rows["lane"]], *by_cat, *by_name, self.of_slice, self.in_row)

    @cached_property
    def platform(self) -> Platform:
        if self._is_ascend:
            return Platform.ASCEND
        is_pytorch = self.in_row & role_bits((Role.OPERATOR, Role.RUNTIME, *ON_STREAMS))
        return Platform.GPU if is_pytorch.any() else Platform.OTHER

    def _of_lane(self, lane: Lane, threads: dict[tuple[str | None, str | None], str]) -> int:
        process = self._processes.get(f"{lane.pid}", lane.pid)
        if lane.kind == LaneKind.DERIVED or process == OVERLAP_PROCESS:
            return Role.OVERLAP
        if lane.kind > LaneKind.PYTHON_STACK:
            return Role.OTHER
        if not self._is_ascend:
            return _BY_CATEGORY | Role.OTHER
        if process in _COMMUNICATION_PROCESSES:
            thread = threads.get((lane.pid, lane.tid), f"{lane.tid}")
            is_plane = _PLANE_LANE.fullmatch(thread) and not GROUP_LANE.fullmatch(thread)
            return Role.PLANE_TASK if is_plane else Role.COLLECTIVE
        if process == self._framework:
            return _BY_CATEGORY | Role.ANNOTATION
        return _ASCEND_PROCESSES.get(f"{process}", Role.OTHER)

    def _of_cat(self) -> Array:
        roles = np.zeros(len(self._texts) + 1, np.uint8)
        for cat, role in (_ASCEND_CATS if self._is_ascend else _KINETO_CATS).items():
            roles[self._texts.equal_to(cat)] = role
        return roles

    def _of_kernel_name(self, of_lane: Array) -> Array:
        texts, trace = self._texts, self._trace
        roles = np.full(len(texts) + 1, Role.KERNEL, np.uint8)
        if not self._is_ascend:
            for prefix in COLLECTIVE_PREFIXES:
                roles[texts.starting_with(prefix)] = Role.COLLECTIVE_KERNEL
            return roles
        is_used = np.zeros(len(texts) + 1, np.bool_)
        rows = trace.slice_rows[of_lane[trace.slice_rows["lane"]] == Role.KERNEL]
        for first, count in zip(rows["first"].tolist(), rows["count"].tolist(), strict=True):
            is_used[trace.columns.name[first : first + count]] = True
        # Spares a million kernel names the pattern: other tasks have short ones.
        is_used[:-1] &= np.diff(texts.starts) <= 40
        for name in np.flatnonzero(is_used & ~texts.starting_with("aclnn")).tolist():
            if OTHER_TASK.fullmatch(texts[name]):
                roles[name] = Role.OTHER_TASK
        roles[texts.equal_to("MEMCPY_ASYNC")] = Role.COPY
        # A stream may repeat a group's op under its name.
        is_repeat = Role.COLLECTIVE in of_lane
        roles[texts.starting_with("hcom_")] = (
            Role.OTHER_TASK if is_repeat else Role.COLLECTIVE_KERNEL
        )
        return roles


@kernel
def _classify(
    firsts: I64,
    counts: I64,
    of_row: U8,
    cats: I32,
    of_cat: U8,
    names: I32,
    of_kernel_name: U8,
    of_slice: OutU8,
    in_row: OutI64,
) -> None:
    for row in range(len(firsts)):
        usual, found = of_row[row] & ~_BY_CATEGORY, 0
        for index in range(firsts[row], firsts[row] + counts[row]):
            role = usual
            if of_row[row] & _BY_CATEGORY and of_cat[cats[index]]:
                role = of_cat[cats[index]]
            if role == Role.KERNEL.value:
                role = of_kernel_name[names[index]]
            of_slice[index] = role
            found |= 1 << role
        in_row[row] = found
