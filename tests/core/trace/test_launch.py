import pytest

from lanescope.core.trace.launch import Launch, launch_of
from tests.ascend import CANN, HARDWARE, PYTHON, hardware, named, task
from tests.traces import complete, event

FRAMES = [
    complete(name, start, dur, pid=PYTHON, cat="python_function")
    for name, start, dur in [("main", 0, 90), ("earlier", 1, 3), ("layer", 5, 50), ("in", 11, 1)]
]


def operator(name, ts, dur, tid=1, **args):
    return complete(name, ts, dur, pid=PYTHON, tid=tid, cat="cpu_op", args=args)


def arrow(cat, source, target):
    """Each end is (ts, pid, tid)."""
    return [
        event("s", cat, *source, id=1, cat=cat),
        event("f", cat, *target, id=1, cat=cat, bp="e"),
    ]


def described(trace, name="kernel"):
    found = launch_of(trace, named(trace, name))
    names = [each and each.name for each in (found.operator, found.call)]
    return *names, found.stack, found.delay_ns


def ascend(outer_args, has_cann=True):
    calls = [
        complete("Node@launch", 30, 10, pid=CANN, args={"connection_id": 7}),
        complete("Runtime@KernelLaunch", 32, 5, pid=CANN, args={"connection_id": 8}),
    ]
    return [
        *hardware(),
        *FRAMES,
        operator("aten::mm", 8, 20, **outer_args),
        operator("aclnnMm", 10, 5, **{"Call stack": ""}),
        *calls * has_cann,
        task("kernel", 100, connection_id=7),
        task("replayed", 200),
        *arrow("async_npu", (10, PYTHON, 1), (100, HARDWARE, 2)),
        *arrow("HostToDevice", (35, CANN, 1), (100, HARDWARE, 2)),
    ]


def test_an_ascend_kernel_with_the_stack_of_an_outer_operator(index):
    trace = index(ascend({"Call stack": "a.py(1): f;\r\nb.py(2): <module>"}))
    stack = ["a.py(1): f", "b.py(2): <module>"]
    assert described(trace) == ("aclnnMm", "Node@launch", stack, 70_000)
    assert launch_of(trace, named(trace, "replayed")) == Launch(None, None, [], None)
    assert launch_of(trace, named(trace, "aclnnMm")) is None
    trace.entry.source.unlink()
    assert described(trace)[2] == ["layer", "main"]


def test_at_level_0_the_delay_runs_from_the_operator(index):
    assert described(index(ascend({}, False))) == ("aclnnMm", None, ["layer", "main"], 90_000)


def gpu(tid):
    def call(name, ts, correlation):
        args = {"correlation": correlation}
        return complete(name, ts, 2, pid=PYTHON, tid=tid, cat="cuda_runtime", args=args)

    return [
        *FRAMES,
        operator("aten::linear", 8, 30, tid),
        operator("aten::mm", 10, 20, tid),
        call("hipLaunchKernel", 20, 7),
        call("other", 24, 8),
        complete("kernel", 100, 5, pid=0, tid=7, cat="kernel", args={"correlation": 7}),
        complete("lost", 200, 5, pid=0, tid=7, cat="gpu_memcpy", args={"correlation": 9}),
        complete("step", 100, 200, pid=0, tid=7, cat="gpu_user_annotation"),
    ]


@pytest.mark.parametrize("start", [None, 20, 24], ids=["no arrow", "arrow", "a neighbour's arrow"])
def test_a_gpu_kernel(index, start):
    trace = index(gpu(1) + (arrow("ac2g", (start, PYTHON, 1), (100, 0, 7)) if start else []))
    assert described(trace) == ("aten::mm", "hipLaunchKernel", ["layer", "main"], 80_000)
    assert described(trace, "lost") == (None, None, [], None)
    assert launch_of(trace, named(trace, "step")) is None


def test_a_backward_operator_does_not_borrow_the_main_threads_frames(index):
    assert described(index(gpu(2))) == ("aten::mm", "hipLaunchKernel", [], 80_000)
