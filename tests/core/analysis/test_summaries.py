import json
import random
from collections import defaultdict

import pytest

from lanescope.core.analysis.registry import registered
from lanescope.core.analysis.subject import subjects_of
from lanescope.core.errors import RefusedError
from tests.analyses import PROFILES, load, records, subject_in, table
from tests.ascend import (
    CANN,
    HCCL,
    OUTPUT,
    PYTHON,
    all_slices,
    hardware,
    open_profile,
    process,
    task,
)
from tests.traces import complete, event

ASCEND = [
    *hardware(),
    *process(PYTHON, "Python", "CPU"),
    *process(CANN, "CANN", "CPU"),
    *process(HCCL, "HCCL", threads={1: "Group 0 Communication", 2: "Plane 0"}),
    complete("aten::mm", 10, 30, pid=PYTHON, cat="cpu_op"),
    complete("Enqueue", 20, 10, pid=PYTHON, cat="enqueue"),
    complete("f.py(1): f", 10, 60, pid=PYTHON, cat="python_function"),
    complete("Node@launch", 40, 2, pid=CANN),
    task("MatMul", 50, 30),
    task("EVENT_WAIT", 80, 10),
    complete("hcom_allReduce__1_0_1", 100, 40, pid=HCCL, tid=1),
    complete("Notify_Wait", 100, 30, pid=HCCL, tid=2),
    complete("Memcpy", 130, 10, pid=HCCL, tid=2),
]
GPU = [
    complete("PyTorch Profiler", 1, 500, pid="Spans", cat="Trace"),
    complete("ProfilerStep#1", 5, 100, pid=9, cat="user_annotation"),
    complete("aten::mm", 10, 30, pid=9, cat="cpu_op"),
    complete("cudaLaunchKernel", 20, 10, pid=9, cat="cuda_runtime"),
    complete("ProfilerStep#1", 40, 90, pid=0, cat="gpu_user_annotation"),
    complete("gemm", 50, 30, pid=0, cat="kernel"),
    complete("ncclKernel", 90, 10, pid=0, cat="kernel"),
    complete("Memset", 100, 10, pid=0, cat="gpu_memset"),
]


def shares(subject, table_id, **request):
    return {row["name"]: row["percent"] for row in records(table(subject, table_id, **request))}


@pytest.mark.parametrize("profile", PROFILES)
def test_the_samples_give_the_expected_summaries(samples, profile):
    expected = json.loads((samples / "ascend/expected.json").read_bytes())[profile]["summaries"]
    [indexed] = load(samples / "ascend" / profile)
    [subject] = subjects_of(indexed, indexed.open())
    for key, table_id, options, kind in (
        ("python", "python-summary", {}, None),
        ("python_without_stack", "python-summary", {"stacks": "without"}, None),
        ("cann", "cann-summary", {}, None),
        ("hardware", "hardware-summary", {}, None),
        ("communication_ops", "communication-summary", {}, "Op"),
        ("communication_tasks", "communication-summary", {}, "Task"),
    ):
        wanted, applies = expected[key], registered()[table_id].applies(subject)
        rows = records(table(subject, table_id, options=options)) if applies else []
        rows = [row for row in rows if row.get("kind") == kind]
        assert len(rows) == wanted["names"]
        for total in ("calls", "total_ns"):
            assert sum(row[total] for row in rows) == wanted[total]
        for row, top in zip(rows, wanted["top"], strict=False):
            assert {key: row[key] for key in top} == top


@pytest.mark.parametrize("profile", [*PROFILES[1:3], "st/level2/rank_0_ascend_pt"])
def test_the_cann_summary_equals_the_profilers_own(samples, profile):
    expected = json.loads((samples / "ascend/expected.json").read_bytes())[profile]
    [indexed] = load(samples / "ascend" / profile)
    rows = records(table(subjects_of(indexed, indexed.open())[0], "cann-summary"))
    assert len(rows) == expected["api_statistic.csv"]["rows"]
    for row, top in zip(rows, expected["api_statistic.csv"]["top"], strict=False):
        assert (row["name"].split("@")[-1], row["calls"]) == (top["API Name"], top["Count"])
        for ours, theirs in (("total", "Time"), ("mean", "Avg"), ("min", "Min"), ("max", "Max")):
            assert row[f"{ours}_ns"] == pytest.approx(top[f"{theirs}(us)"] * 1000, abs=1)


def test_each_layer_of_an_ascend_profile_has_its_own_summary(tmp_path):
    subject = subject_in(tmp_path, ASCEND)
    assert shares(subject, "python-summary") == {"f.py(1): f": 60, "aten::mm": 30, "Enqueue": 10}
    without = shares(subject, "python-summary", options={"stacks": "without"})
    assert without == {"aten::mm": 75, "Enqueue": 25}
    assert shares(subject, "cann-summary") == {"Node@launch": 100}
    assert shares(subject, "hardware-summary") == {"MatMul": 75, "EVENT_WAIT": 25}
    communication = {"hcom_allReduce__1_0_1": 100, "Notify_Wait": 75, "Memcpy": 25}
    assert shares(subject, "communication-summary") == communication


def test_a_gpu_trace_has_the_same_summaries_without_annotations_as_work(tmp_path):
    subject = subject_in(tmp_path, GPU)
    assert list(shares(subject, "python-summary")) == ["ProfilerStep#1", "aten::mm"]
    assert shares(subject, "cann-summary") == {"cudaLaunchKernel": 100}
    assert shares(subject, "hardware-summary") == {"gemm": 60, "ncclKernel": 20, "Memset": 20}
    assert shares(subject, "communication-summary") == {"ncclKernel": 100}
    assert "Computing" not in shares(subject, "slice-summary")


def test_each_device_of_a_rank_is_summed_apart(tmp_path):
    events = [*GPU, complete("other", 50, 5, pid=1, cat="kernel")]
    first, second = subjects_of(*open_profile(tmp_path, events, "trace.json"))
    assert (first.device, second.device) == ("0", "1")
    assert "other" not in shares(first, "hardware-summary")
    assert shares(second, "hardware-summary") == {"other": 100}


def test_a_missing_layer_says_how_to_collect_it(tmp_path):
    subject = subject_in(tmp_path, [*hardware(), task("k", 1)])
    with pytest.raises(RefusedError, match="profiler_level Level1"):
        table(subject, "cann-summary")


def test_without_a_timeline_cann_calls_come_from_the_csv_file(tmp_path):
    (tmp_path / OUTPUT).mkdir()
    file = tmp_path / OUTPUT / "api_statistic.csv"
    file.write_text("Calls\ncount;API NAME;Time(us);Min(us);Max(us)\n1;a;1;1;1\n\n2;b;3,0;1;2\n")
    [indexed] = load(tmp_path)
    [subject] = subjects_of(indexed, indexed.open())
    assert shares(subject, "cann-summary") == {"b": 75, "a": 25}
    assert table(subject, "cann-summary", span=(0, 1)).notices
    for time in ("soon", "1e99"):
        file.write_text(f"Count,API Name,Time(us),Min(us),Max(us)\n1,a,{time},1,1\n")
        with pytest.raises(RefusedError, match=rf'api_statistic.csv: .*Time\(us\) holds "{time}"'):
            table(subject, "cann-summary")


def test_times_of_zero_and_instants_are_not_summed(tmp_path):
    epoch = 1_700_000_000_000_000
    events = [complete("a", epoch, 5), complete("a", 0, 7), event("i", "tick", epoch + 1)]
    for span in (None, (-1, 2000 * epoch)):
        [row] = records(table(subject_in(tmp_path, events), "slice-summary", span=span))
        assert (row["name"], row["total_ns"]) == ("a", 5000)


@pytest.mark.parametrize("seed", range(3))
def test_any_range_agrees_with_a_plain_computation(tmp_path, seed):
    rng = random.Random(seed)
    events = [
        complete(rng.choice("abc"), rng.randint(1, 99), rng.choice([0, 0, 1, 5, 30]), pid=n % 2)
        for n in range(80)
    ]
    subject, offsets = subject_in(tmp_path, events), {"0": 0, "1": 3000}
    for _ in range(25):
        low, high = sorted(rng.randint(-5, 135) * 1000 for _ in range(2))
        by_name = defaultdict(list)
        for each in all_slices(subject.trace):
            offset = offsets[each.lane.pid]
            if each.end_ns >= low + offset and each.start_ns <= high + offset:
                by_name[each.name].append(each)
        found = table(subject, "slice-summary", span=(low, high), offsets=offsets)
        assert found.row_count == len(by_name)
        for number, row in enumerate(records(found)):
            own = by_name[row["name"]]
            durs = [each.dur_ns for each in own]
            figures = [row[key] for key in ("calls", "total_ns", "min_ns", "max_ns", "self_ns")]
            assert figures == [
                len(own),
                sum(durs),
                min(durs),
                max(durs),
                sum(s.self_ns for s in own),
            ]
            details = found.details(number)
            linked = [details.link(at).slices[0] for at in range(details.row_count)]
            assert sorted(linked) == [each.id for each in own]
        starts = [row["start_ns"] for row in records(table(subject, "events", span=(low, high)))]
        every = all_slices(subject.trace)
        assert starts == sorted(s.start_ns for s in every if s.end_ns >= low and s.start_ns <= high)


def test_events_have_the_columns_of_their_lanes(tmp_path):
    subject = subject_in(tmp_path, ASCEND)

    def events_of(pid):
        lanes = tuple(lane.id for lane in subject.trace.lanes if lane.pid == str(pid))
        return records(table(subject, "events", lanes=lanes))

    [op] = events_of(HCCL)
    assert (op["name"], op["group"]) == ("hcom_allReduce__1_0_1", "Group 0 Communication")
    assert [row["stream"] for row in events_of(task("", 0)["pid"])] == ["Stream 2"] * 2
    assert [(row["pid"], row["tid"]) for row in events_of(CANN)] == [(str(CANN), "1")]
