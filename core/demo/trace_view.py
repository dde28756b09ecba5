"""Turns step records into the text of trace_view.json.

Events are string templates, several times faster than `json.dumps`. Names go in unescaped:
they all come from this package.
"""

import json
from collections.abc import Iterator
from functools import cache

from lanescope.core.demo.hardware import PLANE_STREAMS, Stream
from lanescope.core.demo.identifiers import NO_ID, timestamp
from lanescope.core.demo.overlap import Overlap
from lanescope.core.demo.program import Copy, Direction, Exchange, Kernel, Operator
from lanescope.core.demo.records import Collective, Launch, PlaneTask, StepRecord, Thread
from lanescope.core.demo.sampling import MemorySample
from lanescope.core.demo.scenario import Scenario
from lanescope.core.demo.trace_lanes import Lanes

CLOSING = "]"

_LIST_SEPARATOR = ";\r\n"
_DRIVER_KB = 3_100_000
# A launch is up to three nested CANN calls, each with a connection id of its own.
_CONNECTIONS_PER_CALL = 3
_STREAM_TASK_NAMES = {
    "Memcpy": "SDMA",
    "Reduce_Inline": "SDMA",
    "RDMASend": "Write Value",
    "Notify_Record": "Write Value",
    "Notify_Wait": "Notify Wait",
}
_CANN_LEVELS = {"AscendCL": "acl", "Node": "node", "Runtime": "runtime"}


class TraceView:
    """One rank's file is `opening()`, then `step()` for each step, then `CLOSING`."""

    def __init__(self, rank: int, scenario: Scenario) -> None:
        self._lanes = Lanes(rank, scenario)
        self._last_device_end: int | None = None

    def opening(self) -> str:
        return "[" + ", ".join(self._lanes.metadata_events)

    def step(self, record: StepRecord, overlap: Overlap, samples: list[MemorySample]) -> str:
        events = ["", *self._python(record), *self._overlap(overlap)]
        events += self._counters(record, samples)
        for launch in record.launches:
            events += self._queue(launch)
            events += self._launch(launch)
        for collective in record.collectives:
            events += self._collective(collective)
        for call in record.synchronizations:
            names = ("AscendCL@aclrtSynchronizeStream", "Runtime@StreamSynchronize")
            events += self._cann(Thread.MAIN, names, "0", call.number, call.start, call.end)
        return ", ".join(events)

    def _python(self, record: StepRecord) -> Iterator[str]:
        lanes = self._lanes.python
        main = lanes[Thread.MAIN]
        yield (
            f"{_slice(f'ProfilerStep#{record.number}', main, record.start, record.end)}, "
            '"cat": "cpu_op", "args": {"Sequence number": -1, "Fwd thread id": 0}}'
        )
        for call in record.operators:
            forward_thread = int(call.thread is Thread.BACKWARD and call.sequence > 0)
            yield (
                f"{_slice(call.operator.name, lanes[call.thread], call.start, call.end)}, "
                f'"cat": "cpu_op", "args": {{"Sequence number": {call.sequence}, '
                f'"Fwd thread id": {forward_thread}{_operator_args(call.operator, call.stack)}}}}}'
            )
        for frame in record.frames:
            yield (
                f'{_slice(frame.name, main, frame.start, frame.end)}, "cat": "python_function", '
                f'"args": {{"Python id": {frame.id}, "Python parent id": {frame.parent_id}}}}}'
            )
        for pause in record.garbage_collections:
            yield f'{_slice("GC", self._lanes.garbage, *pause)}, "cat": "GC", "args": {{}}}}'
        for name, time in record.marks:
            yield f'{{"ph": "i", "name": "{name}", {main}, "ts": "{timestamp(time)}", "s": "t"}}'
        for sequence, forward, backward in record.gradient_links:
            link = f'"name": "fwdbwd", "id": {sequence}, "cat": "fwdbwd"'
            yield _flow(link, main, forward, lanes[Thread.BACKWARD], backward)

    def _queue(self, launch: Launch) -> tuple[str, ...]:
        caller, queue = self._lanes.python[launch.thread], self._lanes.python[Thread.QUEUE]
        args = f'"args": {{"correlation_id": {launch.number}}}}}'
        link = f'"name": "enqueue_to_dequeue", "id": {launch.number}, "cat": "async_task_queue"'
        return (
            f'{_slice("Enqueue", caller, *launch.enqueue)}, "cat": "enqueue", {args}',
            f'{_slice(f"Dequeue@{launch.api}", queue, *launch.dequeue)}, "cat": "dequeue", {args}',
            _flow(link, caller, launch.enqueue[0], queue, launch.dequeue[0]),
        )

    def _launch(self, launch: Launch) -> list[str]:
        """The CANN calls, the device task and the flows that lead to it."""
        task, lane, item = launch.task, self._lanes.streams[launch.stream], "0"
        names: tuple[str, ...]
        if isinstance(task, Kernel):
            api = launch.api if launch.api.startswith("aclnn") else "aclopCompileAndExecute"
            names = (f"AscendCL@{api}", "Node@launch", "Runtime@KernelLaunchWithHandle")
            item = task.name
            # Vector kernels are AI_CORE here, unlike in kernel_details.csv.
            events = [self._task(launch, task.name, task.core.replace("_VECTOR", ""))]
        elif isinstance(task, Exchange):
            item, (lane, _) = f"hcom_{task.operation}_", self._lanes.groups[task.role]
            names = (f"AscendCL@{item}", "Node@launch", "Runtime@FftsPlusTaskLaunch")
            events = []
        elif isinstance(task, Copy):
            names = ("AscendCL@aclrtMemcpyAsync", "Runtime@MemcpyAsync")
            size, direction = task.tensor.size, task.direction
            copy = f', "data size(Byte)": {size}, "memcpy direction": "{direction.value}"'
            engine = "SDMA_SQE" if direction is Direction.ON_DEVICE else "PCIE_DMA_SQE"
            events = [self._task(launch, "MEMCPY_ASYNC", engine, copy)]
        else:
            names = ("AscendCL@aclrtStreamWaitEvent", "Runtime@StreamWaitEvent")
            events = [self._task(launch, "EVENT_WAIT", "EVENT_WAIT_SQE")]
        start, end = launch.dequeue
        margin = (end - start) // 10
        events += self._cann(Thread.QUEUE, names, item, launch.number, start + margin, end - margin)

        link = f'"name": "torch_to_npu", "id": {launch.start}, "cat": "async_npu"'
        caller = self._lanes.python[launch.thread]
        events.append(_flow(link, caller, launch.called, lane, launch.start))
        flow_id = launch.stream << 64 | _connection(launch.number) << 32 | NO_ID
        link = f'"name": "HostToDevice{flow_id}", "id": "{flow_id}", "cat": "HostToDevice"'
        queue = self._lanes.cann[Thread.QUEUE]
        events.append(_flow(link, queue, (start + end) // 2, lane, launch.start))
        return events

    def _cann(
        self, thread: Thread, names: tuple[str, ...], item: str, number: int, start: int, end: int
    ) -> Iterator[str]:
        """Nested calls. The last but one has the connection id of the device task."""
        lane, thread_id = self._lanes.cann[thread], self._lanes.thread_ids[thread]
        connection = _connection(number) - (len(names) - 2)
        margin = min((end - start) // 8, 5_000)
        for name in names:
            yield (
                f'{_slice(name, lane, start, end)}, "args": {{"Thread Id": {thread_id}, '
                f'{_cann_args(name, item)}, "connection_id": {connection}}}}}'
            )
            start, end, connection = start + margin, end - margin, connection + 1

    def _task(self, launch: Launch, name: str, task_type: str, more_args: str = "") -> str:
        lane = self._lanes.streams[launch.stream]
        args = _task_args(task_type, launch.stream, launch.number, NO_ID)
        return f'{_slice(name, lane, launch.start, launch.end)}, "args": {{{args}{more_args}}}}}'

    def _collective(self, collective: Collective) -> Iterator[str]:
        launch, count = collective.launch, collective.exchange.tensor.count
        lane, planes = self._lanes.groups[collective.exchange.role]
        yield (
            f"{_slice(collective.name, lane, launch.start, launch.end)}, "
            f'"args": {{"connection_id": {_connection(launch.number)}, "model id": {NO_ID}, '
            f'"data_type": "BFP16", "alg_type": "RING", "count": {count}}}}}'
        )
        for context, task in enumerate(collective.tasks):
            stream, name = PLANE_STREAMS[task.plane], _STREAM_TASK_NAMES[task.name]
            transfer = _transfer_args(task, collective.group.ranks)
            yield (
                f"{_slice(task.name, planes[task.plane], task.start, task.end)}, "
                f'"args": {{"stream id": {stream}, "task id": {launch.number}, '
                f'"context id": {context}, {transfer}, "model id": {NO_ID}}}}}'
            )
            yield (
                f"{_slice(name, self._lanes.streams[stream], task.start, task.end)}, "
                f'"args": {{{_task_args(name, stream, launch.number, context)}}}}}'
            )

    def _overlap(self, overlap: Overlap) -> Iterator[str]:
        free = overlap.free
        if self._last_device_end is not None:
            free = [(self._last_device_end, overlap.start), *free]
        self._last_device_end = overlap.end
        rows = (overlap.computing, overlap.communication, overlap.not_overlapped, free)
        for (name, lane), intervals in zip(self._lanes.overlap.items(), rows, strict=True):
            for start, end in intervals:
                yield _slice(name, lane, start, end) + "}"

    def _counters(self, record: StepRecord, samples: list[MemorySample]) -> Iterator[str]:
        lanes = self._lanes
        for time, mhz in record.core_mhz:
            yield _counter("AI Core Freq", lanes.frequency, time, "MHz", mhz)
        for sample in samples:
            time, _, read, written = sample
            process_kb = sample.process_bytes // 1024
            yield _counter("APP/HBM", lanes.memory, time, "KB", process_kb)
            yield _counter("Device/HBM", lanes.memory, time, "KB", process_kb + _DRIVER_KB)
            yield _counter("HBM 0/Read", lanes.hbm, time, "Read(MB/s)", round(read))
            yield _counter("HBM 0/Write", lanes.hbm, time, "Write(MB/s)", round(written))


def _slice(name: str, lane: str, start: int, end: int) -> str:
    """Left open, for the caller's own fields."""
    return (
        f'{{"ph": "X", "name": "{name}", {lane}, '
        f'"ts": "{timestamp(start)}", "dur": {(end - start) / 1000}'
    )


def _flow(link: str, from_lane: str, from_time: int, to_lane: str, to_time: int) -> str:
    return (
        f'{{"ph": "s", {link}, {from_lane}, "ts": "{timestamp(from_time)}"}}, '
        f'{{"ph": "f", "bp": "e", {link}, {to_lane}, "ts": "{timestamp(to_time)}"}}'
    )


def _counter(name: str, lane: str, time: int, series: str, value: int) -> str:
    return (
        f'{{"ph": "C", "name": "{name}", {lane}, '
        f'"ts": "{timestamp(time)}", "args": {{"{series}": {value}}}}}'
    )


def _connection(call_number: int) -> int:
    return call_number * _CONNECTIONS_PER_CALL


@cache
def _operator_args(operator: Operator, stack: tuple[str, ...]) -> str:
    lists = {
        "Input Dims": [tensor.dimensions for tensor in operator.inputs],
        "Input type": [tensor.data_type.torch_name for tensor in operator.inputs],
        "Call stack": list(stack),
    }
    return "".join(
        f', "{key}": {json.dumps(_LIST_SEPARATOR.join(items))}'
        for key, items in lists.items()
        if items
    )


@cache
def _cann_args(name: str, item: str) -> str:
    layer, call = name.split("@")
    args = {
        "Mode": "ACL_OP" if layer == "AscendCL" else call,
        "level": _CANN_LEVELS[layer],
        "id": call if layer == "AscendCL" else "0",
        "item_id": item if layer == "Node" else "0",
    }
    return json.dumps(args)[1:-1]


def _task_args(task_type: str, stream: Stream, number: int, subtask: int) -> str:
    return (
        f'"Model Id": {NO_ID}, "Task Type": "{task_type}", "Physic Stream Id": {stream}, '
        f'"Task Id": {number}, "Batch Id": 0, "Subtask Id": {subtask}, '
        f'"connection_id": {_connection(number)}'
    )


def _transfer_args(task: PlaneTask, members: tuple[int, ...]) -> str:
    """Ranks are positions in the group."""
    source, destination = members.index(task.source), members.index(task.destination)
    transport, link = "LOCAL", "INVALID_TYPE"
    if task.link:
        transport, link = task.link.transport, task.link.name
    data_type = "BFP16" if task.name == "Reduce_Inline" else "INVALID_TYPE"
    return (
        f'"task type": "{task.name}", "src rank": {source}, "dst rank": {destination}, '
        f'"transport type": "{transport}", "size(Byte)": {task.size}, "data type": "{data_type}", '
        f'"link type": "{link}", "bandwidth(GB/s)": {task.size / (task.end - task.start):.3f}'
    )
