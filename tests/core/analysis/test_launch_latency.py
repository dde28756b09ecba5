import random

import pytest

from lanescope.core.analysis.dispatch.launches import WORK
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import subjects_of
from lanescope.core.errors import RefusedError
from lanescope.core.trace.launch import launch_of
from tests.analyses import load, records, subject_in, table
from tests.ascend import CANN, HARDWARE, PYTHON, hardware, open_profile, process, task
from tests.traces import complete, event

HOST = 9


def call(ts, dur, correlation=None, name="cudaLaunchKernel", cat="cuda_runtime"):
    args = {} if correlation is None else {"correlation": correlation}
    return complete(name, ts, dur, pid=HOST, cat=cat, args=args)


def work(name, ts, dur, correlation=None, stream=7, cat="kernel", device=0):
    args = {} if correlation is None else {"correlation": correlation}
    return complete(name, ts, dur, pid=device, tid=stream, cat=cat, args=args)


def arrow(start, end, source=(HOST, 1), target=(0, 7), cat="ac2g"):
    return [
        event("s", cat, start, *source, id=end, cat=cat),
        event("f", cat, end, *target, id=end, cat=cat, bp="e"),
    ]


def latencies(folder, events, *keys, **request):
    rows = records(table(subject_in(folder, events), "launch-latency", **request))
    return [(row["name"], *(row[key] for key in keys)) for row in rows]


@pytest.mark.parametrize(
    "path",
    [
        "ascend/pytorch/text/level2/rank0_ascend_pt",
        "ascend/pytorch/db/level1/rank1_ascend_pt",
        "pytorch/amd_trace",
        "pytorch/critical_path",
        "pytorch/ns_resolution_trace",
        "pytorch/trace_diff/control",
        "pytorch/trace_filter/sampled_rank-0.json.gz",
    ],
)
def test_the_samples_agree_with_slice_detail(samples, path):
    [indexed] = load(samples / path)
    [subject] = subjects_of(indexed, indexed.open())
    found, trace = table(subject, "launch-latency"), subject.trace
    links = [found.link(row).slices for row in range(found.row_count)]
    by_work = {ids[0]: (ids, row) for ids, row in zip(links, records(found), strict=True)}
    every = Request(subject).slices(*WORK).tolist()
    for own in map(trace.slice, random.Random(1).sample(every, min(len(every), 250))):
        launch = launch_of(trace, own)
        assert (own.id in by_work) == bool(launch.call)
        if launch.call:
            ids, row = by_work[own.id]
            assert ids == tuple(each.id for each in (own, launch.call, launch.operator) if each)
            assert row["latency_ns"] == launch.delay_ns - launch.call.dur_ns


def test_a_row_has_its_operator_its_call_and_its_stream(tmp_path):
    events = [
        event("M", "thread_name", 0, 0, 7, args={"name": "stream 7"}),
        complete("aten::linear", 5, 40, pid=HOST, cat="cpu_op"),
        complete("aten::mm", 6, 30, pid=HOST, cat="cpu_op"),
        complete("mine", 8, 20, pid=HOST, cat="user_annotation"),
        call(10, 4, 1),
        work("unlaunched", 2, 3),
        work("gemm", 20, 9, 1),
    ]
    found = table(subject_in(tmp_path, events), "launch-latency")
    assert list(found.cells()) == [
        ("gemm", 6000, 15_000, "aten::mm", "cudaLaunchKernel", 10_000, 4000, 9000, "stream 7")
    ]
    link = found.link(0)
    names = [link.trace.slice(each).name for each in link.slices]
    assert names == ["gemm", "cudaLaunchKernel", "aten::mm"]


def test_a_graph_launches_many_and_early_starts_stay_negative(tmp_path):
    events = [
        call(10, 10, 1, "cudaGraphLaunch"),
        work("early", 15, 30, 1),
        work("within", 25, 5, 1, cat="gpu_memset"),
        work("queued", 45, 5, 1, cat="gpu_memcpy"),
        work("late", 60, 5, 1),
        work("beside", 70, 5, 1, stream=8),
    ]
    assert latencies(tmp_path, events, "latency_ns", "stream_idle_ns") == [
        ("beside", 50_000, None),
        ("late", 40_000, 10_000),
        ("queued", 25_000, 0),
        ("within", 5000, 0),
        ("early", -5000, None),
    ]
    subject = subject_in(tmp_path, events)
    caption = "Launched 5 · Median latency 25.000 µs · p95 48.000 µs"
    assert table(subject, "launch-latency").caption == caption
    in_range = latencies(tmp_path, events, "stream_idle_ns", span=(51_000, 60_000))
    assert in_range == [("late", 10_000)]
    assert records(table(subject, "launch-latency", span=(1, 2))) == []


def test_the_id_goes_before_the_arrow(tmp_path):
    events = [
        *(call(10, 2, 1, "first"), call(20, 2, 2, "second"), call(30, 2, name="bare")),
        *(call(40, 8, 5, "outer"), call(42, 2, 5, "inner", "cuda_driver")),
        *(work("misled", 100, 1, 1), *arrow(20, 100)),
        *(work("by arrow", 110, 1), *arrow(20, 110)),
        *(work("from bare", 130, 1, 3), *arrow(30, 130)),
        *(work("contradicted", 140, 1, 4), *arrow(20, 140)),
        *(work("shared id", 150, 1, 5), *arrow(40, 150)),
        work("alone", 160, 1),
    ]
    assert dict(latencies(tmp_path, events, "launch_call")) == {
        "misled": "first",
        "by arrow": "second",
        "from bare": "bare",
        "shared id": "outer",
    }


def test_on_ascend_an_arrow_gives_the_operator_and_a_wait_is_not_idle(tmp_path):
    events = [
        *(*hardware(), *process(PYTHON, "Python", "CPU"), *process(CANN, "CANN", "CPU")),
        complete("aten::mm", 5, 4, pid=PYTHON, cat="cpu_op"),
        complete("AscendCL@wait", 10, 2, pid=CANN, tid=2, args={"connection_id": 1}),
        complete("Node@launch", 14, 2, pid=CANN, tid=2, args={"connection_id": 2}),
        complete("AscendCL@other", 17, 1, pid=CANN, tid=2, args={"connection_id": 2**32 - 1}),
        task("EVENT_WAIT", 13, 30, connection_id=1),
        task("MatMul", 44, connection_id=2),
        task("Unconnected", 60, connection_id=2**32 - 1),
        *arrow(5, 44, (PYTHON, 1), (HARDWARE, 2), "async_npu"),
    ]
    found = latencies(tmp_path, events, "operator", "latency_ns", "stream_idle_ns")
    assert found == [("MatMul", "aten::mm", 28_000, 1000)]


def test_each_device_has_its_own_work(tmp_path):
    events = [call(1, 1, 1), call(3, 1, 2), work("a", 9, 1, 1), work("b", 9, 1, 2, device=1)]
    subjects = subjects_of(*open_profile(tmp_path, events, "trace.json"))
    found = [[row["name"] for row in records(table(each, "launch-latency"))] for each in subjects]
    assert found == [["a"], ["b"]]


def test_without_calls_it_is_refused(tmp_path):
    with pytest.raises(RefusedError):
        latencies(tmp_path, [work("gemm", 1, 1, 1)])
