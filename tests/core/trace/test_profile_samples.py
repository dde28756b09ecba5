"""The real profile folders, opened as a user opens them."""

import csv
import hashlib
import json
import shutil
from collections import Counter

import pytest

from lanescope.app.cli import run
from lanescope.core.trace.devices import device_side, graph_streams, task_devices
from lanescope.core.trace.discovery import find_ranks
from lanescope.core.trace.groups import communication_groups
from lanescope.core.trace.kernel_table import kernel_columns
from lanescope.core.trace.launch import launch_of
from lanescope.core.trace.outline import outline
from lanescope.core.trace.processes import hardware_processes
from lanescope.core.trace.schema import LaneKind
from tests.ascend import OUTPUT, all_slices, load

TEXT = [
    f"pytorch/text/{each}_ascend_pt" for each in ("level0/rank0", "level2/rank0", "level2/rank1")
]
DATABASES = [f"pytorch/db/level1/rank{rank}_ascend_pt" for rank in (0, 1)]


def opened(samples, folder):
    [indexed] = load(samples / "ascend" / folder)
    return indexed, indexed.open()


def expected_load(samples, name):
    return json.loads((samples / "ascend/expected.json").read_bytes())[name]["load"]


def figures(trace):
    """Under the keys of expected.json."""
    manifest, flows = trace.manifest, trace.columns.flows
    slices = all_slices(trace)[: manifest.slices]
    per_thread = Counter((each.lane.pid, each.lane.tid) for each in slices)
    by_lane = {
        "HCCL" if process.name == "Communication" else process.name: counts
        for process in outline(trace)
        if (
            counts := {
                each.title(): per_thread[each.pid, each.lane.tid]
                for each in process.children
                if each.lane and (each.pid, each.lane.tid) in per_thread
            }
        )
    }
    processes = {process.pid: process.name for process in outline(trace)}
    counters = [lane for lane in trace.lanes if lane.kind == LaneKind.COUNTER]
    samples = Counter()
    for lane in counters:
        samples[processes[lane.pid]] += len(trace.samples(lane)[0])

    def listed(table):
        return [list(row.values()) for row in json.loads(manifest.file_info.get(table, "[{}]"))]

    return {
        "host": [manifest.host],
        "session_ns": listed("SESSION_TIME_INFO")[0],
        "rank_device": listed("RANK_DEVICE_MAP"),
        "slices": manifest.slices,
        "slice_lanes": len(per_thread),
        "slices_by_lane": by_lane,
        "python_slices_by_cat": Counter(e.cat for e in slices if processes[e.lane.pid] == "Python"),
        "first_slice_start_ns": min(each.start_ns for each in slices),
        "last_slice_end_ns": max(each.end_ns for each in slices),
        "first_ns_with_counters": manifest.first_ns,
        "last_ns_with_counters": manifest.last_ns,
        "flow_finish_points": Counter(map(trace.text, flows["cat"])),
        "counter_tracks": len({(lane.pid, lane.name) for lane in counters}),
        "counter_events_by_process": samples,
        "named_processes": sorted(processes.values()),
        "task_devices": task_devices(trace),
    }


def test_each_sample_is_found_once(samples):
    root = samples / "ascend"
    found = {(each.folder or each.path).relative_to(root).as_posix() for each in find_ranks(root)}
    others = ["st/level2/rank_0_ascend_pt", "full_db/msprof_0.db", "ftrace/ftrace_data.db"]
    assert (found, len(find_ranks(root))) == ({*TEXT, *DATABASES, *others}, len(found))


@pytest.mark.parametrize("folder", TEXT + DATABASES)
def test_load_figures(samples, folder):
    indexed, trace = opened(samples, folder)
    expected, found = expected_load(samples, folder), figures(trace)
    rank = int(folder.removesuffix("_ascend_pt")[-1])
    # The model keeps arrows, not ids. Five launches have two tasks each.
    expected.setdefault("flow_finish_points", expected.pop("flow_ids") | {"HostToDevice": 215})
    # These count the file's own events and rows, which the model does not keep.
    for key in ("basis", "table_rows", "events", "events_by_phase", "container_tasks_dropped"):
        expected.pop(key, None)
    assert {key: found.get(key) for key in expected} == expected
    assert (indexed.rank, task_devices(trace), graph_streams(trace)) == (rank, [rank], [])
    assert len(set(device_side(trace).values())) == 1


def test_load_figures_of_the_hand_edited_database(samples):
    _, trace = opened(samples, "full_db")
    expected, found = expected_load(samples, "full_db/msprof_0.db"), figures(trace)
    tasks = [
        each for each in all_slices(trace) if each.lane.pid in hardware_processes(trace.manifest)
    ]
    assert found["task_devices"] == expected["task_devices"]
    assert found["slices_by_lane"]["Ascend Hardware"] == expected["hardware_slices_by_lane"]
    assert min(each.start_ns for each in tasks) == expected["first_task_start_ns"]
    assert max(each.end_ns for each in tasks) == expected["last_task_end_ns"]


@pytest.mark.parametrize("name", ["ftrace", "ftrace/ftrace_data.json"])
def test_load_figures_of_ftrace(samples, name):
    expected = expected_load(samples, "ftrace/ftrace_data.json")
    found = figures(opened(samples, name)[1])
    assert found["slices"] == expected["events_by_phase"]["X"]
    for key in ("slice_lanes", "first_slice_start_ns", "last_slice_end_ns"):
        assert found[key] == expected[key]


def test_info_shows_host_and_devices(samples, capsys):
    assert run(["info", str(samples / "ascend" / DATABASES[1])]) == 0
    shown = capsys.readouterr().out.split("\n", 1)[1].split()[:6]
    assert shown == ["Rank", "1", "Host", "ubuntu", "Devices", "1"]


@pytest.mark.parametrize("folder", TEXT)
def test_each_kernel_row_joins_one_slice(samples, folder):
    indexed, trace = opened(samples, folder)
    with (indexed.source.folder / OUTPUT / "kernel_details.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    joined = {each: kernel_columns(indexed, trace, each) for each in all_slices(trace)}
    kernels = sorted(filter(joined.get, joined), key=lambda each: each.start_ns)
    assert [each.name for each in kernels] == [row["Name"] for row in rows]
    for each, row in zip(kernels, rows, strict=True):
        for column in ("Wait Time(us)", "Input Shapes", "Accelerator Core"):
            assert joined[each].values.get(column, "N/A") == row.get(column, "N/A").strip('"\t')


@pytest.mark.parametrize("run_folder", ["pytorch/text/level2", "pytorch/db/level1"])
def test_ranks_agree_on_their_group_and_kernels_know_their_launch(samples, run_folder):
    ranks = load(samples / "ascend" / run_folder)
    [first], [second] = (communication_groups(each, each.open()).values() for each in ranks)
    assert first == second
    trace = ranks[1].open()
    launches = {each: launch_of(trace, each) for each in all_slices(trace)}
    kernels = [launch for each, launch in launches.items() if launch and "aclnn" in each.name]
    assert {each.call.name.removeprefix("Node@") for each in kernels} == {"launch"}
    assert {each.operator.cat for each in kernels} == {"cpu_op"}
    # Some are negative: the clocks of host and device differ a little.
    assert all(-200_000 < each.delay_ns < 10**8 for each in kernels)
    forward_thread = min(each.operator.lane.tid for each in kernels)
    assert all(bool(each.stack) == (each.operator.lane.tid == forward_thread) for each in kernels)


@pytest.mark.parametrize("folder", ["amd_trace", "critical_path"])
def test_gpu_kernels_know_their_launch(samples, folder):
    [indexed] = load(samples / "pytorch" / folder)
    trace = indexed.open()
    kernels = [each for each in all_slices(trace) if each.cat == "kernel"]
    for kernel in kernels:
        launch = launch_of(trace, kernel)
        assert (launch.operator.cat, launch.call.cat) == ("cpu_op", "cuda_runtime")
    assert {pid.removeprefix("overlap:") for pid in device_side(trace)} == {kernels[0].lane.pid}


def test_opening_changes_nothing_and_adds_nothing(samples, tmp_path, capsys):
    # A writable copy: the samples' own permissions would hide an attempt to write.
    copy = shutil.copytree(samples / "ascend", tmp_path / "copy", copy_function=shutil.copyfile)
    for path in (copy, *copy.rglob("*")):
        path.chmod(0o700)

    def state():
        return {
            path: (
                path.stat().st_mtime_ns,
                path.is_file() and hashlib.sha256(path.read_bytes()).digest(),
            )
            for path in copy.rglob("*")
        }

    before = state()
    assert run(["info", str(copy), "--json"]) == 0
    assert "refused" not in json.loads(capsys.readouterr().out)
    assert run(["sql", str(copy), "SELECT count(*) FROM slices"]) == 0
    for indexed in load(copy):
        trace = indexed.open()
        communication_groups(indexed, trace), graph_streams(trace)
        for each in all_slices(trace)[::50]:
            kernel_columns(indexed, trace, each), launch_of(trace, each)
    assert state() == before
