"""Real databases and ftrace files against the values that were computed without this reader."""

import json
from collections import Counter

import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.trace.details import args_texts, slice_args
from lanescope.core.trace.outline import outline
from tests.core.trace.contents import contents, derived_of, slices_of
from tests.databases import files_under
from tests.traces import index_here

RANKS = [f"pytorch/db/level1/rank{rank}_ascend_pt" for rank in (0, 1)]
OLD = "full_db/msprof_0.db"


@pytest.fixture
def opened(samples):
    """The trace and its expected values. Afterwards the samples must be as they were."""
    root = samples / "ascend"
    before = files_under(root)

    def open_sample(name):
        path = root / name if (root / name).is_file() else next((root / name).glob("*/ascend*.db"))
        return index_here(path), json.loads((root / "expected.json").read_bytes()).get(name)

    yield open_sample
    assert files_under(root) == before


@pytest.mark.parametrize("name", RANKS)
def test_profiler_databases(opened, name):
    trace, expected = opened(name)
    load, manifest = expected["load"], trace.manifest
    [session] = json.loads(manifest.file_info["SESSION_TIME_INFO"])
    assert (manifest.slices, [manifest.host]) == (load["slices"], load["host"])
    assert (manifest.rank, list(session.values())) == (
        load["rank_device"][0][0],
        load["session_ns"],
    )
    assert list(manifest.notices) == ["overlap"]
    flows, correlation = trace.columns.flows, trace.columns.correlation
    ids = {
        (cat, to if cat == "fwdbwd" else correlation[to])
        for cat, to in zip(map(trace.text, flows["cat"]), flows["to_slice"], strict=True)
    }
    assert Counter(cat for cat, _ in ids) == load["flow_ids"]
    for flow in flows[flows["cat"] == trace.text_id("HostToDevice")]:
        assert correlation[flow["from_slice"]] == correlation[flow["to_slice"]]
    args = {index: slice_args(trace, index) for index, _ in args_texts(trace)}.values()
    cores = Counter(each["Accelerator Core"] for each in args if "Accelerator Core" in each)
    assert cores | Counter(HCCL=4) == expected["kernel_details"]["by_core"]
    assert not any(char.isalpha() for each in args for char in each.get("Input Dims", ""))


@pytest.mark.parametrize("name", [*RANKS, OLD])
def test_overlap(opened, name):
    trace, expected = opened(name)
    found = {
        lane: {"intervals": len(spans), "total_ns": sum(end - start for start, end in spans)}
        for (_, lane), spans in derived_of(trace).items()
    }
    wanted = expected["overlap_derived"].items()
    assert found == {lane: sums for lane, sums in wanted if lane != "basis" and sums["intervals"]}


def test_an_old_schema(opened):
    trace, expected = opened(OLD)
    [hardware] = (top for top in outline(trace) if top.name == "Ascend Hardware")
    tasks, load = [e for e in slices_of(trace) if e.lane.pid == hardware.pid], expected["load"]
    assert Counter(f"Stream {each.lane.tid}" for each in tasks) == load["hardware_slices_by_lane"]
    assert [int(hardware.pid) & 31] == load["task_devices"]
    assert tasks[0].start_ns == load["first_task_start_ns"]
    assert max(each.end_ns for each in tasks) == load["last_task_end_ns"]
    assert trace.manifest.notices == {}


def test_both_forms_of_ftrace_agree(opened):
    traces = [opened(f"ftrace/ftrace_data.{form}")[0] for form in ("json", "db")]
    text, database = map(contents, traces)
    for key in ("slices", "counts", "bounds", "notices"):
        assert text[key] == database[key]
    for trace in traces:
        assert {top.title(): [c.title() for c in top.children] for top in outline(trace)} == {
            "CPU Scheduling": ["CPU 000", "CPU 001"],
            "Process Scheduling": ["bash:456", "python:125"],
        }


def test_analysis_db_has_no_timeline(opened):
    with pytest.raises(RefusedError, match="holds no timeline"):
        opened(f"{RANKS[0]}/ASCEND_PROFILER_OUTPUT/analysis.db")
