"""A grown profile is its source, again and again."""

import csv
import json
import sqlite3
from collections import Counter
from contextlib import closing
from decimal import Decimal

import pytest

from benchmarks.profiles import grow
from lanescope.core.demo.writer import write_demo
from tests.ascend import OUTPUT, all_slices, load
from tests.core.trace.database.generated import write_generated
from tests.databases import torch_call, write_profile, write_tables
from tests.traces import write_trace


def opened(path):
    [indexed] = load(path)
    return indexed.open()


def assert_repeated(source, grown, repeats):
    assert repeats > 2
    once, often = (opened(path).manifest for path in (source, grown))
    for count in ("slices", "flows", "counter_samples"):
        assert getattr(often, count) == getattr(once, count) * repeats
    assert often.notices == {notice: count * repeats for notice, count in once.notices.items()}


def rows_of(folder, name):
    with (folder / OUTPUT / name).open(newline="") as file:
        return list(csv.DictReader(file))


def selected(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(f"SELECT {query}").fetchall()


@pytest.fixture
def source(tmp_path):
    write_demo(tmp_path / "demo", size_mb=0.01, ranks=2)
    return tmp_path / "demo/rank1_ascend_pt"


def test_the_csv_files_follow_the_trace(source, tmp_path):
    (source / OUTPUT / "op_statistic.csv").write_text("OP Type,Count,Max Time(us)\nAdd,2,1.5\n")
    (source / OUTPUT / "communication.json").write_text('{"step100": {"p2p": {}}}')
    grown = tmp_path / "grown"
    repeats = grow(source, grown, 2_000_000)
    assert_repeated(source, grown, repeats)
    slices, kernels = all_slices(opened(grown)), rows_of(grown, "kernel_details.csv")
    starts = {(each.name, each.start_ns) for each in slices}
    steps = {each.name[13:]: each for each in slices if each.name.startswith("ProfilerStep#")}
    for row in kernels:
        start, step = Decimal(row["Start Time(us)"]) * 1000, steps[row["Step Id"]]
        assert (row["Name"], start) in starts
        assert step.start_ns < start < step.start_ns + step.dur_ns
    assert set(Counter(row["Name"] for row in kernels if "hcom" in row["Name"]).values()) == {1}
    assert [row["Step"] for row in rows_of(grown, "step_trace_time.csv")] == sorted(steps)
    for name in ("kernel_details", "memory_record", "operator_memory", "npu_module_mem"):
        once, often = (rows_of(folder, f"{name}.csv") for folder in (source, grown))
        assert len({tuple(row.values()) for row in often}) == len(once) * repeats
    [sums] = rows_of(grown, "op_statistic.csv")
    assert list(sums.values()) == ["Add", str(2 * repeats), "1.5"]
    communication = json.loads((grown / OUTPUT / "communication.json").read_text())
    assert list(communication) == [f"step{step}" for step in sorted(steps)]


def test_allocations_do_not_outlive_their_repeat(source, tmp_path):
    time = rows_of(source, "kernel_details.csv")[0]["Start Time(us)"]
    text = f"Allocation Time(us),Release Time(us),Duration(us)\n{time},,\n,{time},\n"
    (source / OUTPUT / "operator_memory.csv").write_text(text)
    grow(source, tmp_path / "grown", 2_000_000)
    rows = [tuple(row.values()) for row in rows_of(tmp_path / "grown", "operator_memory.csv")]
    open_ended = [index for index, row in enumerate(rows) if "" in row]
    assert open_ended == [1, len(rows) - 2]
    assert all(Decimal(b) - Decimal(a) == Decimal(life) > 0 for a, b, life in rows if life)


def test_several_ranks_are_refused(source, tmp_path):
    # Two ranks, and two devices of a training run.
    with pytest.raises(SystemExit, match="4 timelines"):
        grow(source.parent, tmp_path / "grown", 1)


def test_a_gpu_trace_gains_memory_events_that_balance(tmp_path):
    host, device = {"pid": 9, "tid": 9}, {"pid": 0, "tid": 7}
    events = [
        *(
            {"ph": "X", "cat": "cpu_op", "name": "aten::empty", **host, "ts": ts, "dur": 4}
            for ts in range(100, 400, 10)
        ),
        {"ph": "X", "cat": "kernel", "name": "50%", **device, "ts": 500, "args": {"device": 3}},
        {"ph": "s", "cat": "ac2g", "id": 5, **host, "ts": 100},
        {"ph": "f", "cat": "ac2g", "id": 5, **device, "ts": 500, "bp": "e"},
    ]
    source, grown = write_trace(tmp_path, events), tmp_path / "grown.json"
    assert_repeated(source, grown, repeats := grow(source, grown, 50_000))
    content = json.loads(grown.read_text())
    memory = [event["args"] for event in content if event.get("name") == "[memory]"]
    assert len(memory) == 60 * repeats
    allocated = memory[-1]["Total Allocated"]
    for args in memory:
        allocated += args["Bytes"]
        assert (args["Total Allocated"], args["Device Id"]) == (allocated, 3)


def test_a_database_keeps_its_links(tmp_path):
    source, grown = tmp_path / "source.db", tmp_path / "grown.db"
    write_generated(source, kernels=96)
    assert_repeated(source, grown, repeats := grow(source, grown, 4 * source.stat().st_size))
    names = "count(DISTINCT value) FROM COMMUNICATION_OP JOIN STRING_IDS ON id = opName"
    assert selected(grown, names) == [(2 * repeats,)]


def test_a_database_has_new_steps_in_each_repeat(tmp_path):
    database, analysis = f"{OUTPUT}/ascend_pytorch_profiler.db", f"{OUTPUT}/analysis.db"
    source, grown = tmp_path / "source", tmp_path / "grown"
    write_profile(
        source / database,
        PYTORCH_API=[torch_call("ProfilerStep#7", 1000, 9000)],
        STEP_TIME=[{"id": 7, "startNs": 1000, "endNs": 9000}],
        OP_MEMORY=[{"allocationTime": 2000, "releaseTime": None, "duration": None}],
    )
    write_tables(source / analysis, StepTraceTime=[{"step": "7", "free": 1.5}])
    steps = range(7, 7 + grow(source, grown, 50_000))
    named = [(each.name, each.start_ns) for each in all_slices(opened(grown))]
    assert named == selected(grown / database, "'ProfilerStep#' || id, startNs FROM STEP_TIME")
    assert selected(grown / analysis, "* FROM StepTraceTime") == [(f"{n}", 1.5) for n in steps]
    lives = selected(grown / database, "duration FROM OP_MEMORY")
    assert lives == [(8000,)] * (len(steps) - 1) + [(None,)]
