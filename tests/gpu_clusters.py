"""The demo's simulated job as the PyTorch profiler (Kineto) writes it on GPUs, a file a rank.

    scenario = planted_scenario(seed, SlowRank, ranks=8)
    folder = write_gpu_cluster(tmp_path, scenario, pg_config=False)

These traces show neither links nor core clocks: a slow link only lengthens its group's
collectives, and a throttled device looks like a slow rank.
"""

import json
from itertools import islice

from lanescope.core.demo.identifiers import device_id, python_pid
from lanescope.core.demo.parallel import GroupRole
from lanescope.core.demo.planting import PLANTED_STEPS
from lanescope.core.demo.program import Copy, DataType, Direction, Exchange, Kernel, Operation
from lanescope.core.demo.rank import START_NS
from lanescope.core.demo.records import Thread
from lanescope.core.demo.simulation import simulate

BASE_NS = START_NS - 86_400 * 10**9
COMPUTE_STREAM, COPY_STREAM, FIRST_NCCL_STREAM = 7, 13, 20

DATA_TYPES = {DataType.BFLOAT16: "BFloat16", DataType.FLOAT: "Float"}
COPIES = {
    Direction.TO_DEVICE: "Memcpy HtoD (Pinned -> Device)",
    Direction.ON_DEVICE: "Memcpy DtoD (Device -> Device)",
    Direction.TO_HOST: "Memcpy DtoH (Device -> Pinned)",
}
# The collective's name, its annotation's and its kernel's.
NCCL_NAMES = {
    Operation.ALL_REDUCE: ("allreduce", "all_reduce", "AllReduce_Sum_bf16_RING_LL"),
    Operation.SEND: ("send", "send", "SendRecv"),
    Operation.RECEIVE: ("recv", "recv", "SendRecv"),
}
DESCRIPTIONS = {
    GroupRole.DATA: "DATA_PARALLEL_GROUP",
    GroupRole.TENSOR: "TENSOR_MODEL_PARALLEL_GROUP",
    GroupRole.PIPELINE: "PIPELINE_MODEL_PARALLEL_GROUP",
}


def write_gpu_cluster(
    folder, scenario, steps=PLANTED_STEPS, pg_config=True, collective_args=True, flows=True
):
    """Writes `rank-<n>.pt.trace.json` and returns `folder`.

    Older versions of PyTorch have no `pg_config`, and no `collective_args` to tell a kernel's
    group and size.
    """
    folder.mkdir(parents=True, exist_ok=True)
    for rank, records in enumerate(zip(*islice(simulate(scenario), steps), strict=True)):
        trace = _Trace(scenario, rank, collective_args, flows)
        for record in records:
            trace.add_step(record)
        info = {"backend": "nccl", "rank": rank, "world_size": scenario.ranks}
        if pg_config:
            info |= {"pg_count": len(trace.groups), "pg_config": list(trace.groups.values())}
        content = {
            "schemaVersion": 1,
            "deviceProperties": [{"id": device_id(rank), "name": "NVIDIA A100", "numSms": 108}],
            "distributedInfo": info,
            "traceEvents": trace.events + trace.framing(records[0].start, records[-1].end),
            "baseTimeNanoseconds": BASE_NS,
        }
        (folder / f"rank-{rank}.pt.trace.json").write_text(json.dumps(content))
    return folder


def kernel_name(demo_name):
    """What a kernel of the demo, such as that of a `RegressedKernel`, is called here."""
    return f"void at::native::{demo_name.removeprefix('aclnn')}_kernel<c10::BFloat16>(int)"


def _describe(group, world_size):
    is_default = len(group.ranks) == world_size
    return {
        "pg_name": "0" if is_default else str(group.number + 1),
        "pg_desc": "default_pg" if is_default else DESCRIPTIONS[group.role],
        "backend_config": "cuda:nccl",
        "pg_size": len(group.ranks),
        "ranks": group.ranks,
    }


def _microseconds(epoch_ns):
    return (epoch_ns - BASE_NS) / 1000


class _Trace:
    def __init__(self, scenario, rank, collective_args, flows):
        groups = scenario.layout.groups[rank]
        self.groups = {role: _describe(group, scenario.ranks) for role, group in groups.items()}
        self.events = []
        self._rank, self._pid, self._device = rank, python_pid(rank), device_id(rank)
        self._collective_args, self._flows = collective_args, flows
        # A group gets its stream when it is first used, so the numbers differ between ranks.
        self._nccl_streams = {}

    def add_step(self, record):
        main = self._thread(Thread.MAIN)
        self._slice("user_annotation", f"ProfilerStep#{record.number}", main, record)
        for frame in record.frames:
            ids = {"Python id": frame.id, "Python parent id": frame.parent_id or None}
            self._slice("python_function", frame.name, main, frame, ids)
        for pause in record.garbage_collections:
            self._span("python_function", "Python GC", main, *pause)
        launches = {launch.called: launch for launch in record.launches}
        for call in record.operators:
            operator = call.operator
            if operator.task:
                self._launch(launches[call.start], call)
                continue
            category = "user_annotation" if set("#.") & set(operator.name) else "cpu_op"
            args = {"Input Dims": [tensor.shape for tensor in operator.inputs]}
            name = operator.name.replace("npu::npu_", "aten::").replace("Npu", "")
            self._slice(category, name, self._thread(call.thread), call, args)
        for call in record.synchronizations:
            args = {"correlation": call.number}
            self._slice("cuda_runtime", "cudaStreamSynchronize", main, call, args)

    def framing(self, start, end):
        """The names of processes and lanes, and the slice that covers the capture."""
        streams = (COMPUTE_STREAM, COPY_STREAM, *self._nccl_streams.values())
        threads = {Thread.MAIN: "python3", Thread.BACKWARD: "pt_autograd_0"}
        names = {(self._device, stream): f"stream {stream} " for stream in streams}
        names |= {self._thread(x): f"thread {self._pid + x} ({threads[x]})" for x in threads}
        rows = [("thread_name", *lane, {"name": name}) for lane, name in names.items()]
        for pid, label in ((self._pid, "CPU"), (self._device, f"GPU {self._device}")):
            rows += [
                ("process_name", pid, 0, {"name": "python3"}),
                ("process_labels", pid, 0, {"labels": label}),
                ("process_sort_index", pid, 0, {"sort_index": pid or 5_000_000}),
            ]
        time = _microseconds(start)
        capture = {"ph": "X", "cat": "Trace", "name": "PyTorch Profiler (0)", "pid": "Spans"}
        return [
            *(
                {"name": name, "ph": "M", "ts": time, "pid": pid, "tid": tid, "args": args}
                for name, pid, tid, args in rows
            ),
            capture | {"tid": "PyTorch Profiler", "ts": time, "dur": (end - start) / 1000},
        ]

    def _launch(self, launch, call):
        task, thread = launch.task, self._thread(launch.thread)
        ids = {"External id": launch.number, "correlation": launch.number}
        if isinstance(task, Kernel):
            api, category, stream = "cudaLaunchKernel", "kernel", COMPUTE_STREAM
            name, args = kernel_name(task.name), {"grid": [864, 1, 1], "block": [128, 1, 1]}
        elif isinstance(task, Copy):
            api, category, stream = "cudaMemcpyAsync", "gpu_memcpy", COPY_STREAM
            name, args = COPIES[task.direction], {"bytes": task.tensor.size}
        elif isinstance(task, Exchange):
            api, category = "cudaLaunchKernelExC", "kernel"
            stream, name, args = self._exchange(launch, call)
        else:
            self._span("cuda_runtime", "cudaStreamWaitEvent", thread, *launch.enqueue, ids)
            return
        lane = (self._device, stream)
        self._span("cuda_runtime", api, thread, *launch.enqueue, ids)
        where = {"device": self._device, "context": 1, "stream": stream}
        self._slice(category, name, lane, launch, ids | where | args)
        if self._flows:
            link = {"id": launch.number, "cat": "ac2g", "name": "ac2g"}
            self._event("s", thread, launch.enqueue[0], link)
            self._event("f", lane, launch.start, link | {"bp": "e"})

    def _exchange(self, launch, call):
        """Adds the host's record of it. Returns its kernel's stream, name and args."""
        task, thread, streams = launch.task, self._thread(launch.thread), self._nccl_streams
        stream = streams.setdefault(task.role, FIRST_NCCL_STREAM + 4 * len(streams))
        collective, annotation, kernel = NCCL_NAMES[task.operation]
        group, args = self.groups[task.role], {}
        position = group["ranks"].index(self._rank)
        if task.towards:
            arrow = "->" if task.operation is Operation.SEND else "<-"
            annotation += f" {position}{arrow}{position + task.towards}"
        if self._collective_args:
            args = {
                "Collective name": collective,
                "In msg nelems": task.tensor.count,
                "Out msg nelems": task.tensor.count,
                "Group size": group["pg_size"],
                "dtype": DATA_TYPES[task.tensor.data_type],
                "In split size": "[]",
                "Out split size": "[]",
                "Process Group Name": group["pg_name"],
                "Process Group Description": group["pg_desc"],
                "Process Group Ranks": str(list(group["ranks"])),
            }
        self._slice("cpu_op", "record_param_comms", thread, call, args)
        inner, dimensions = (call.start + 2_000, call.end - 2_000), [[task.tensor.count]]
        name = f"nccl:{annotation}"
        self._span("user_annotation", name, thread, *inner, {"Input Dims": dimensions})
        name = f"ncclDevKernel_{kernel}(ncclDevComm*, unsigned long, ncclWork*)"
        return stream, name, args | {"grid": [16, 1, 1], "block": [640, 1, 1]}

    def _thread(self, thread):
        return self._pid, self._pid + thread

    def _slice(self, category, name, lane, timed, args=None):
        self._span(category, name, lane, timed.start, timed.end, args)

    def _span(self, category, name, lane, start, end, args=None):
        fields = {"cat": category, "name": name, "dur": (end - start) / 1000, "args": args or {}}
        self._event("X", lane, start, fields)

    def _event(self, phase, lane, time, fields):
        pid, tid = lane
        self.events.append(
            {"ph": phase, "pid": pid, "tid": tid, "ts": _microseconds(time)} | fields
        )
