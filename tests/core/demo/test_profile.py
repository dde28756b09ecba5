"""The default demo, read with nothing but json, csv and Decimal."""

import csv
import json
from collections import defaultdict
from decimal import Decimal
from itertools import pairwise

import pytest

from lanescope.core.demo.writer import write_demo

CORES = ("AI_CORE", "MIX_AIC", "AI_CPU")
SLOW_RANK = 1
STALLED_RANK, STALLED_STEP = 0, "101"


class Profile:
    def __init__(self, folder):
        self.output = folder / "ASCEND_PROFILER_OUTPUT"
        self.events = json.loads((self.output / "trace_view.json").read_text(), parse_float=Decimal)
        self.processes = {e["pid"]: e["args"]["name"] for e in self.named("process_name")}
        threads = {(e["pid"], e["tid"]): e["args"]["name"] for e in self.named("thread_name")}
        self.lanes = defaultdict(list)
        for event in self.events:
            if event["ph"] != "M":
                event["start"] = Decimal(event["ts"])
                event["process"] = self.processes[event["pid"]]
            if event["ph"] == "X":
                event["end"] = event["start"] + event["dur"]
                event["lane"] = threads[event["pid"], event["tid"]]
                is_frame = event.get("cat") == "python_function"
                self.lanes[event["pid"], event["tid"], is_frame].append(event)
        for lane in self.lanes.values():
            lane.sort(key=lambda event: (event["start"], -event["dur"]))
        self.slices = [event for lane in self.lanes.values() for event in lane]
        self.collectives = self.named("hcom_allReduce__")
        self.kernels = [e for e in self.slices if e.get("args", {}).get("Task Type") in CORES]
        self.kernels.sort(key=lambda event: event["start"])

    def named(self, prefix):
        return [event for event in self.events if event["name"].startswith(prefix)]

    def table(self, name):
        with (self.output / name).open(newline="") as file:
            return list(csv.DictReader(file))

    def flows(self, category):
        points = defaultdict(list)
        for event in self.events:
            if event.get("cat") == category:
                points[event["id"]].append(event)
        assert points
        for pair in points.values():
            assert sorted(point["ph"] for point in pair) == ["f", "s"]
            yield sorted(pair, key=lambda point: point["ph"] == "f")

    def around(self, point):
        lane = self.lanes[point["pid"], point["tid"], False]
        return [e for e in lane if e["start"] <= point["start"] < e["end"]]

    def starting_at(self, point):
        [event] = [e for e in self.around(point) if e["start"] == point["start"]]
        return event

    def overlap(self, name):
        lane = (e for e in self.slices if e["process"] == "Overlap Analysis" and e["lane"] == name)
        return [(event["start"], event["end"]) for event in lane]


@pytest.fixture(scope="module")
def profiles(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    write_demo(folder)
    return [Profile(path) for path in sorted(folder.glob("rank*"))]


@pytest.fixture(params=[0, 1])
def profile(profiles, request):
    return profiles[request.param]


def spans(events):
    return sorted((event["start"], event["end"]) for event in events)


def test_times_and_pids_have_the_profilers_form(profiles):
    for device, profile in enumerate(profiles):
        timed = [event for event in profile.events if event["ph"] != "M"]
        assert {(len(e["ts"]), e["ts"].index(".")) for e in timed} == {(20, 16)}
        assert {event["ph"] for event in timed} == set("XCisf")
        order = {e["pid"]: e["args"]["sort_index"] for e in profile.named("process_sort_index")}
        [python] = [pid for pid, name in profile.processes.items() if name == "Python"]
        del order[python]
        assert all(pid == python << 10 | index << 5 | device for pid, index in order.items())
        assert {event["process"] for event in timed} == set(profile.processes.values())


def test_slices_nest_on_the_host_and_never_overlap_on_the_device(profile):
    for lane in profile.lanes.values():
        open_ends = []
        for event in lane:
            while open_ends and open_ends[-1] <= event["start"]:
                open_ends.pop()
            assert event["dur"] > 0
            if open_ends:
                assert event["process"] in ("Python", "CANN")
                assert event["end"] <= open_ends[-1]
            open_ends.append(event["end"])


def test_frames_lie_inside_their_parents(profile):
    frames = {e["args"]["Python id"]: e for e in profile.slices if "Python id" in e.get("args", ())}
    for frame in frames.values():
        if parent_id := frame["args"]["Python parent id"]:
            parent = frames[parent_id]
            assert parent["start"] < frame["start"] < frame["end"] < parent["end"]


def test_operators_carry_shapes_and_stacks(profile):
    args = profile.named("aten::linear")[0]["args"]
    assert args["Input Dims"] == "4096,1536;\r\n1536,4608"
    assert args["Input type"] == "c10::BFloat16;\r\nc10::BFloat16"
    stack = args["Call stack"].split(";\r\n")
    assert "linear.py" in stack[0]
    assert stack[-1].endswith("train_step")


def test_queue_flows_join_enqueue_and_dequeue(profile):
    for start, finish in profile.flows("async_task_queue"):
        enqueue, dequeue = profile.starting_at(start), profile.starting_at(finish)
        assert (enqueue["cat"], dequeue["cat"]) == ("enqueue", "dequeue")
        assert enqueue["args"] == dequeue["args"] == {"correlation_id": start["id"]}
        assert enqueue["end"] < dequeue["start"]


def test_gradient_flows_join_an_operator_and_its_own_backward(profile):
    pairs = set()
    for start, finish in profile.flows("fwdbwd"):
        forward, backward = profile.starting_at(start), profile.starting_at(finish)
        assert forward["args"]["Sequence number"] == backward["args"]["Sequence number"] > 0
        assert forward["tid"] != backward["tid"]
        pairs.add((forward["name"], backward["name"]))
    assert {("aten::linear", "MmBackward0"), ("aten::gelu", "GeluBackward0")} <= pairs
    assert len(pairs) == len(dict(pairs))


def test_every_kernel_and_collective_has_a_flow_from_its_operator(profile):
    reached = []
    for start, finish in profile.flows("async_npu"):
        operator, task = profile.starting_at(start), profile.starting_at(finish)
        assert len(str(start["id"])) == 19
        assert operator["cat"] == "cpu_op"
        assert operator["start"] < task["start"]
        if operator["name"].startswith("aclnn"):
            assert task["name"].startswith(operator["name"] + "_")
        reached.append(task)
    assert set(spans(profile.kernels + profile.collectives)) <= set(spans(reached))


def test_launch_flows_bind_by_connection_id(profile):
    for start, finish in profile.flows("HostToDevice"):
        task = profile.starting_at(finish)
        connection = task["args"]["connection_id"]
        [call] = [e for e in profile.around(start) if e["args"]["connection_id"] == connection]
        assert call["end"] < task["start"]
        if task["name"].startswith(("aclnn", "hcom")):
            assert call["name"] == "Node@launch"
    connections = [e["args"]["connection_id"] for e in profile.slices if e["process"] == "CANN"]
    assert len(connections) == len(set(connections))


def test_collectives_end_together_after_the_last_rank_arrives(profiles):
    assert profiles[0].collectives
    for same in zip(*(profile.collectives for profile in profiles), strict=True):
        assert len({(event["name"], event["end"]) for event in same}) == 1
        last_arrival = max(event["start"] for event in same)
        for profile, collective in zip(profiles, same, strict=True):
            reductions = [
                event["start"]
                for event in profile.named("Reduce_Inline")
                if collective["start"] <= event["start"] < collective["end"]
            ]
            assert min(reductions) > last_arrival


def test_weights_change_only_after_the_gradients_are_reduced(profile):
    for step in profile.named("ProfilerStep#"):
        inside = [e for e in profile.slices if step["start"] <= e["start"] < step["end"]]
        reduced = max(e["end"] for e in inside if e["name"].startswith("hcom"))
        assert reduced < min(e["start"] for e in inside if e["name"].endswith("_Addcdiv"))
        assert max(e["end"] for e in inside if e["name"] != "Free") == step["end"]


def test_kernel_details_agree_with_the_trace(profile):
    rows = profile.table("kernel_details.csv")
    events = sorted(profile.kernels + profile.collectives, key=lambda event: event["start"])
    steps = {event["name"]: event for event in profile.named("ProfilerStep#")}
    previous_end = events[0]["start"]
    for row, event in zip(rows, events, strict=True):
        assert None not in (*row, *row.values())
        assert (row["Name"], row["Start Time(us)"]) == (event["name"], event["ts"] + "\t")
        assert Decimal(row["Duration(us)"]) == event["dur"]
        assert Decimal(row["Wait Time(us)"]) == max(0, event["start"] - previous_end)
        step = steps[f"ProfilerStep#{row['Step Id']}"]
        assert step["start"] < event["start"] < step["end"]
        previous_end = event["end"]


def test_overlap_lanes_divide_the_device_time(profile):
    computing, communication = profile.overlap("Computing"), profile.overlap("Communication")
    exposed, free = profile.overlap("Communication(Not Overlapped)"), profile.overlap("Free")
    assert (computing, communication) == (spans(profile.kernels), spans(profile.collectives))
    assert all(a[1] == b[0] for a, b in pairwise(sorted(computing + exposed + free)))
    assert all(any(a <= start and end <= b for a, b in communication) for start, end in exposed)
    assert all(end <= a or b <= start for a, b in communication for start, end in free)


def test_step_trace_agrees_with_the_overlap_lanes(profile):
    rows = profile.table("step_trace_time.csv")
    assert len(rows) == 3
    for text, step in zip(rows, profile.named("ProfilerStep#"), strict=True):
        row = {column: Decimal(cell) for column, cell in text.items()}
        first = min(e["start"] for e in profile.kernels if e["start"] > step["start"])
        assert step["name"] == f"ProfilerStep#{text['Step']}"
        assert row["Preparing"] == first - step["start"]
        for lane in ("Computing", "Communication", "Communication(Not Overlapped)", "Free"):
            inside = (b - a for a, b in profile.overlap(lane) if first <= a and b <= step["end"])
            assert row[lane] == sum(inside)
        exposed = row["Communication(Not Overlapped)"]
        assert row["Communication"] == exposed + row["Overlapped"]
        assert row["Stage"] + row["Bubble"] == row["Computing"] + exposed + row["Free"]


def test_counters_move(profile):
    series = defaultdict(list)
    for event in profile.events:
        if event["ph"] == "C":
            series[event["name"]].append((event["start"], *event["args"].values()))
    assert len(series) == 5
    for samples in series.values():
        times, values = zip(*samples, strict=True)
        assert all(earlier < later for earlier, later in pairwise(times))
        assert 0 <= min(values) < max(values)


def test_no_pipe_is_busy_for_longer_than_its_kernel(profile):
    for row in profile.table("kernel_details.csv"):
        times = [cell for column, cell in row.items() if column.endswith("_time(us)")]
        if row["Accelerator Core"] in ("HCCL", "AI_CPU"):
            assert set(times) == {"N/A"}
        else:
            assert 0 < max(map(Decimal, times)) < Decimal(row["Duration(us)"])
            is_cube = Decimal(row["aicore_time(us)"]) > 0
            assert is_cube == (row["Accelerator Core"] != "AI_VECTOR_CORE")


def test_allocations_lie_in_their_operators_and_add_up_to_the_memory_record(profile):
    levels = {
        Decimal(row["Timestamp(us)"]): float(row["Total Allocated(MB)"])
        for row in profile.table("memory_record.csv")
        if row["Component"] == "PTA"
    }
    changes, operators = {}, defaultdict(list)
    for event in profile.slices:
        operators[event["name"]].append((event["start"], event["end"]))
    for row in profile.table("operator_memory.csv"):
        made, freed = (Decimal(row[f"{each} Time(us)"]) for each in ("Allocation", "Release"))
        assert any(start < made < end for start, end in operators[row["Name"]])
        assert Decimal(row["Duration(us)"]) == freed - made > 0
        assert float(row["Allocation Total Allocated(MB)"]) == levels[made]
        assert float(row["Release Total Allocated(MB)"]) == levels[freed]
        changes |= {made: float(row["Size(KB)"]), freed: -float(row["Size(KB)"])}
    assert changes
    for (earlier, before), (time, after) in pairwise(levels.items()):
        assert earlier < time
        assert (after - before) * 1024 == changes.pop(time, 0)
    assert not changes


def test_the_process_holds_what_its_modules_reserve(profile):
    record, modules = profile.table("memory_record.csv"), defaultdict(dict)
    process, allocator = (
        {row["Timestamp(us)"]: float(row["Total Reserved(MB)"]) for row in rows}
        for rows in ([row for row in record if row["Component"] == name] for name in ("APP", "PTA"))
    )
    assert process == {e["ts"] + "\t": e["args"]["KB"] / 1024 for e in profile.named("APP/HBM")}
    for row in profile.table("npu_module_mem.csv"):
        modules[row["Timestamp(us)"]][row["Component"]] = float(row["Total Reserved(MB)"])
    for time, reserved in modules.items():
        assert sum(reserved.values()) == process[time]
        assert reserved["APP"] == allocator[max(each for each in allocator if each <= time)]
    assert max(each["APP"] for each in modules.values()) == max(allocator.values())


def test_the_others_wait_for_the_slow_rank(profiles):
    computing = [sum(kernel["dur"] for kernel in profile.kernels) for profile in profiles]
    communicating = [sum(event["dur"] for event in profile.collectives) for profile in profiles]
    for rank in set(range(len(profiles))) - {SLOW_RANK}:
        assert computing[SLOW_RANK] > computing[rank] * Decimal("1.15")
        assert communicating[SLOW_RANK] < communicating[rank]


def test_one_host_stalls_once(profiles):
    stalls = [
        (rank, row["Step"])
        for rank, profile in enumerate(profiles)
        for row in profile.table("step_trace_time.csv")
        if Decimal(row["Preparing"]) > 5_000
    ]
    assert stalls == [(STALLED_RANK, STALLED_STEP)]


def test_the_device_is_mostly_busy(profile):
    extent = profile.kernels[-1]["end"] - profile.kernels[0]["start"]
    assert sum(kernel["dur"] for kernel in profile.kernels) / extent > Decimal("0.6")
